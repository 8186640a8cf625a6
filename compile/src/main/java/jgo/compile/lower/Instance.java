package jgo.compile.lower;

import java.util.Map;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Substitution;
import org.jspecify.annotations.Nullable;

/**
 * A declared function with its type arguments, if any: what its body and its literals share.
 *
 * @param symbol what the names of its literals start with
 * @param summaries the summaries by suffix if an import has compiled it, else null
 */
record Instance(
    GoPackage pkg,
    String symbol,
    String displayName,
    Substitution substitution,
    @Nullable Map<String, FunctionSummary> summaries) {

  boolean isGeneric() {
    return !substitution.parameters().isEmpty();
  }
}
