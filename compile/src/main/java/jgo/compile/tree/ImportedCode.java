package jgo.compile.tree;

import java.util.Map;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.types.Function;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * What export data says of imported declarations beyond their types. It covers every function and
 * variable that the imports' types and bodies lead to. A method of an instantiated type is asked
 * about by its origin.
 */
public interface ImportedCode {
  Linkage linkage(Function function);

  /** Returns the variable's linkname, or null if it has none. */
  @Nullable String linkname(Variable variable);

  /**
   * Returns the summaries of a function and, if its body was exported, of its literals, by their
   * {@link Routine#suffix}. A generic or external function has none.
   */
  Map<String, FunctionSummary> summaries(Function function);

  /** Returns the body of a function that is generic or inlinable: the same object every time. */
  Routine body(Function function);

  /** Tells whether a direct import is known to have emitted the instance with this symbol name. */
  boolean hasInstance(String symbol);
}
