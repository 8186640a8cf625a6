package jgo.compile.tree;

import java.util.List;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Named;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A whole package as a typed tree.
 *
 * @param functions every function and method in source order, but for those named {@code _}
 * @param variables every package-level variable in source order, but for those named {@code _}
 * @param initializer one Assign for each initializer of package-level variables, in the order in
 *     which they must run. Its literals are named as those of a function {@code init} would be.
 * @param types every type that the package defines at its top level, generic or not
 * @param cgoDirectives the words of each {@code go:cgo_*} directive for the linker
 */
public record PackageCode(
    GoPackage pkg,
    List<FunctionCode> functions,
    List<VariableCode> variables,
    Routine initializer,
    List<Named> types,
    List<List<String>> cgoDirectives) {

  /** A declared function or method. It has a body unless it is external. */
  public record FunctionCode(Function function, Linkage linkage, @Nullable Routine body) {}

  /** A package-level variable, with the patterns of its {@code go:embed} directives. */
  public record VariableCode(Variable variable, @Nullable String linkname, List<String> embeds) {}

  public PackageCode withInitializer(Routine routine) {
    return new PackageCode(pkg, functions, variables, routine, types, cgoDirectives);
  }
}
