package jgo.compile.lower;

import java.util.List;
import jgo.compile.ssa.Callee;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Signature;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;

/**
 * Gives each harmless initializer of a package variable a function of its own, which only the
 * variable keeps in the program. The linker turns the call of one that it removed into a call that
 * does nothing.
 */
final class OptionalInitializers {
  private static final Signature NO_ARGUMENTS = new Signature(List.of(), List.of(), false);

  private final Functions functions;
  private final StaticData data;
  private final Harmlessness harmlessness;
  private int count;

  OptionalInitializers(Functions functions, StaticData data) {
    this.functions = functions;
    this.data = data;
    this.harmlessness = new Harmlessness(functions::knownBody);
  }

  /**
   * Returns what the package's initializer does for one of its statements.
   *
   * @param rest the part of the statement that is not data
   */
  List<Statement> outline(Statement statement, List<Statement> rest) {
    if (rest.isEmpty()
        || !(statement instanceof Statement.Assign(int position, var targets, var values))
        || targets.size() != 1
        || !(targets.getFirst() instanceof Expression.PackageVariable(_, Variable variable))
        || !(data.symbolOf(variable) instanceof Symbol symbol)
        || !isWorthAFunction(variable)
        || !harmlessness.holdsFor(values.getFirst())) {
      return rest;
    }
    Routine routine =
        new Routine(
            Routine.Kind.LITERAL,
            // gc's linker drops a weak call only if the name of its target says this.
            ".map.init." + count++,
            position,
            position,
            List.of(),
            List.of(),
            List.of(),
            false,
            rest);
    GoFunction function =
        functions
            .literal(functions.initializerInstance(), routine)
            .with(Callee.Trait.NO_INLINE, Callee.Trait.OPTIONAL_INIT);
    symbol.addMarker(RelocationType.KEEP, function.symbol(), 0);
    Expression literal = new Expression.FunctionLiteral(position, NO_ARGUMENTS, routine);
    return List.of(
        new Statement.Evaluate(
            new Expression.Call(position, NO_ARGUMENTS.resultType(), literal, List.of(), false)));
  }

  /** Only pointers keep other things in a program. The linker may replace a string variable. */
  private boolean isWorthAFunction(Variable variable) {
    Shape shape = functions.symbols().shapes().of(variable.type());
    return shape.hasPointers() && !shape.basic().isString();
  }
}
