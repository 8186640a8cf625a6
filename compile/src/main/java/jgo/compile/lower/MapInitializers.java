package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Callee;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.tree.Trees;
import jgo.compile.types.MapType;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;

/**
 * Gives the literal of each package-level map a function of its own, which only the map keeps in
 * the program. The linker turns the call of one that it removed into a call that does nothing.
 */
final class MapInitializers {
  private static final Signature NO_ARGUMENTS = new Signature(List.of(), List.of(), false);

  private MapInitializers() {}

  /** Returns what the package's initializer does in place of one of its statements. */
  static Statement outline(Functions functions, StaticData data, Statement statement, int number) {
    if (!(statement instanceof Statement.Assign(int position, var targets, var values))
        || targets.size() != 1
        || !(targets.getFirst() instanceof Expression.PackageVariable(_, Variable variable))
        || !(values.getFirst() instanceof Expression.MapLiteral map)
        || map.keys().isEmpty()
        || !(data.symbolOf(variable) instanceof Symbol symbol)
        || !isHarmless(map)) {
      return statement;
    }
    Routine routine =
        new Routine(
            Routine.Kind.LITERAL,
            // gc's linker drops a weak call only if the name of its target says this.
            ".map.init." + number,
            position,
            position,
            List.of(),
            List.of(),
            List.of(),
            false,
            List.of(statement));
    GoFunction function =
        functions
            .literal(functions.initializerInstance(), routine)
            .with(Callee.Trait.NO_INLINE, Callee.Trait.FILLS_MAP);
    symbol.addMarker(RelocationType.KEEP, function.symbol(), 0);
    Expression literal = new Expression.FunctionLiteral(position, NO_ARGUMENTS, routine);
    return new Statement.Evaluate(
        new Expression.Call(position, NO_ARGUMENTS.resultType(), literal, List.of(), false));
  }

  /** Tells whether evaluating a literal can neither panic nor change anything. */
  private static boolean isHarmless(Expression literal) {
    List<Expression> parts = new ArrayList<>();
    Trees.forEachExpression(literal, parts::add);
    return parts.stream().allMatch(MapInitializers::isHarmlessItself);
  }

  private static boolean isHarmlessItself(Expression part) {
    return switch (part) {
      case Expression.Literal _, Expression.Zero _, Expression.PackageVariable _ -> true;
      case Expression.Composite _,
          Expression.AddressOf _,
          Expression.FunctionName _,
          Expression.MethodName _ ->
          true;
      case Expression.FunctionLiteral literal -> literal.routine().captures().isEmpty();
      case Expression.MapLiteral map ->
          Types.isStrictlyComparable(((MapType) map.type().underlying()).key());
      case Expression.Convert convert -> !(convert.operand().type().underlying() instanceof Slice);
      default -> false;
    };
  }
}
