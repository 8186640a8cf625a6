package jgo.compile.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.constant.IntConstant;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.tree.Trees;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Finds the expressions that end, cannot panic, and change only memory that they made themselves.
 * So nothing but their value shows that they ran. Calls are followed into the bodies that are at
 * hand.
 */
final class Harmlessness {
  /** A larger constant size might be too much for make. */
  private static final int LARGEST_SIZE_BITS = 14;

  /** Gives the body of a function, or null if it is not known. */
  @FunctionalInterface
  interface Bodies {
    @Nullable Routine of(Function function);
  }

  private final Bodies bodies;
  private final Map<Function, Boolean> verdicts = new IdentityHashMap<>();

  /** The variables that point to memory which their own function has made. */
  private final Set<Local> fresh = new HashSet<>();

  Harmlessness(Bodies bodies) {
    this.bodies = bodies;
  }

  boolean holdsFor(Expression expression) {
    List<Expression> operands = new ArrayList<>();
    Trees.forEachOperand(expression, operands::add);
    return holdsForItself(expression) && operands.stream().allMatch(this::holdsFor);
  }

  private boolean holdsForItself(Expression expression) {
    return switch (expression) {
      case Expression.Literal _,
          Expression.Zero _,
          Expression.PackageVariable _,
          Expression.LocalVariable _,
          Expression.FunctionName _,
          Expression.MethodName _,
          Expression.FunctionLiteral _,
          Expression.Composite _,
          Expression.AddressOf _,
          Expression.Field _,
          Expression.Unary _ ->
          true;
      case Expression.Dereference(_, _, Expression pointer) -> isFresh(pointer);
      case Expression.Method(_, _, Expression receiver, _, _) ->
          !(receiver.type().underlying() instanceof Interface) && isConcrete(receiver.type());
      case Expression.Binary binary -> cannotFail(binary);
      case Expression.Convert(_, Type to, Expression operand) -> cannotFail(operand.type(), to);
      case Expression.MapLiteral map ->
          map.type().underlying() instanceof MapType(Type key, _)
              && (map.keys().isEmpty() || isConcrete(key) && Types.isStrictlyComparable(key));
      case Expression.Reslice whole ->
          whole.operand() instanceof Expression.AddressOf
              && whole.low() == null
              && whole.high() == null;
      case Expression.BuiltinCall call ->
          switch (call.builtin()) {
            case NEW -> true;
            case MAKE -> call.arguments().stream().allMatch(Harmlessness::isSmallSize);
            default -> false;
          };
      case Expression.Call call ->
          call.function() instanceof Expression.FunctionName name && holdsFor(name.function());
      default -> false;
    };
  }

  private static boolean cannotFail(Expression.Binary binary) {
    return switch (binary.operator()) {
      case DIVIDE, REMAINDER, SHIFT_LEFT, SHIFT_RIGHT ->
          binary.right() instanceof Expression.Literal(_, _, IntConstant number)
              && number.signum() > 0;
      case EQUAL, NOT_EQUAL -> isPlain(binary.left().type()) && isPlain(binary.right().type());
      default -> true;
    };
  }

  /** Only a slice can be too short for what it is converted to. */
  private static boolean cannotFail(Type from, Type to) {
    boolean maybeSlice = from.underlying() instanceof Slice || !isConcrete(from);
    boolean maybeArray =
        to.underlying() instanceof Array || to.underlying() instanceof Pointer || !isConcrete(to);
    return !maybeSlice || !maybeArray;
  }

  private static boolean isPlain(Type type) {
    return type.underlying() instanceof Basic || type.underlying() instanceof Pointer;
  }

  private static boolean isConcrete(Type type) {
    return !(type instanceof TypeParameter);
  }

  private static boolean isSmallSize(Expression size) {
    return size instanceof Expression.Literal(_, _, IntConstant number)
        && number.bitLength() <= LARGEST_SIZE_BITS;
  }

  private boolean isFresh(Expression pointer) {
    return switch (pointer) {
      case Expression.LocalVariable(_, Local local) -> fresh.contains(local);
      case Expression.AddressOf(_, _, Expression.Composite _) -> true;
      case Expression.BuiltinCall call -> call.builtin() == Builtin.Kind.NEW;
      default -> false;
    };
  }

  private boolean holdsFor(Function function) {
    if (!verdicts.containsKey(function)) {
      verdicts.put(function, false); // Recursion may not end.
      verdicts.put(
          function, bodies.of(function) instanceof Routine known && holdsFor(known.body()));
    }
    return verdicts.get(function);
  }

  private boolean holdsFor(List<Statement> statements) {
    return statements.stream().allMatch(this::holdsFor);
  }

  private boolean holdsFor(Statement statement) {
    return switch (statement) {
      case Statement.Declare _ -> true;
      case Statement.Return exit -> exit.values().stream().allMatch(this::holdsFor);
      case Statement.If choice ->
          holdsFor(choice.condition()) && holdsFor(choice.then()) && holdsFor(choice.otherwise());
      case Statement.Assign(_, List<Expression> targets, List<Expression> values) -> {
        if (targets.size() == 1
            && targets.getFirst() instanceof Expression.Define(_, Local local)
            && isFresh(values.getFirst())) {
          fresh.add(local);
        }
        yield targets.stream().allMatch(this::isOwn) && values.stream().allMatch(this::holdsFor);
      }
      default -> false;
    };
  }

  /** Tells whether a function may assign to something. A fresh pointer must stay as it is. */
  private boolean isOwn(Expression target) {
    return switch (target) {
      case Expression.Define _, Expression.Blank _ -> true;
      case Expression.LocalVariable(_, Local local) -> !fresh.contains(local);
      case Expression.Field field -> isOwn(field.operand());
      case Expression.Dereference(_, _, Expression pointer) ->
          isFresh(pointer) && holdsFor(pointer);
      default -> false;
    };
  }
}
