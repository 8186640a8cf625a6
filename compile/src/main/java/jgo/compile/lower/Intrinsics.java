package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Array;
import jgo.compile.types.Function;
import jgo.compile.types.Struct;
import org.jspecify.annotations.Nullable;

/** The library functions whose calls become operations of their own. */
final class Intrinsics {
  private static final Pattern ATOMIC =
      Pattern.compile("(?:runtime_)?(Load|Store|Xchg|Swap|Xadd|Add|Cas|CompareAndSwap|And|Or).*");

  private final Emitter emitter;
  private final Callee callee;
  private final List<Operand> arguments;

  private Intrinsics(Emitter emitter, Callee callee, List<Operand> arguments) {
    this.emitter = emitter;
    this.callee = callee;
    this.arguments = arguments;
  }

  /** Returns the results of a call, or null, having emitted nothing, if it must be made. */
  static @Nullable List<Operand> expand(
      Emitter emitter, Function function, Callee callee, List<Operand> arguments) {
    Intrinsics call = new Intrinsics(emitter, callee, arguments);
    String name = function.name();
    Value[] values =
        switch (function.pkg().path()) {
          case "runtime", "internal/abi", "crypto/internal/constanttime" -> call.system(name);
          case "internal/runtime/sys" ->
              name.startsWith("Get") || name.startsWith("Prefetch")
                  ? call.system(name)
                  : call.bits(name);
          case "math/bits", "internal/runtime/math" -> call.bits(name);
          case "math" -> call.math(name);
          case "internal/runtime/atomic", "sync/atomic" -> call.atomic(name);
          case "sync" -> name.startsWith("runtime_") ? call.atomic(name) : null;
          default -> null;
        };
    if (values == null) {
      return null;
    }
    List<Operand> results = new ArrayList<>();
    for (CallSignature.Item result : callee.signature().results()) {
      results.add(Operand.of((Shape) result.type(), values[results.size()]));
    }
    return results;
  }

  private Value @Nullable [] system(String name) {
    return switch (name) {
      case "getg" -> one(emitter.emit(Op.CURRENT_GOROUTINE, Scalar.POINTER));
      case "GetCallerPC" -> one(emitter.emit(Op.CALLER_PC, emitter.word()));
      case "GetCallerSP" -> one(emitter.emit(Op.CALLER_SP, emitter.word()));
      case "GetClosurePtr" -> {
        Value closure = emitter.procedure().adopt(new Value(Op.CLOSURE_POINTER, Scalar.POINTER));
        closure.setBlock(emitter.procedure().entry());
        emitter.procedure().entry().values().addFirst(closure);
        yield one(emitter.asAddress(emitter.word(), closure));
      }
      case "KeepAlive" -> effect(Op.KEEP_ALIVE, arguments.getFirst().part(1));
      case "publicationBarrier" -> hint(Op.PUBLICATION_BARRIER);
      case "Prefetch" -> hint(Op.PREFETCH);
      case "PrefetchStreamed" -> hint(Op.PREFETCH_STREAMED);
      case "boolToUint8" -> one(argument(0));
      case "EscapeNonString" -> {
        if (hasPointersOutsideStrings(arguments.getFirst().shape())) {
          Channels.leak(emitter, arguments.getFirst());
        }
        yield new Value[0];
      }
      default -> null;
    };
  }

  private static boolean hasPointersOutsideStrings(Shape shape) {
    return switch (shape.underlying()) {
      case Struct _ -> shape.fields().stream().anyMatch(Intrinsics::hasPointersOutsideStrings);
      case Array _ -> shape.hasPointers() && hasPointersOutsideStrings(shape.element());
      default -> shape.hasPointers() && !shape.basic().isString();
    };
  }

  private Value @Nullable [] bits(String name) {
    if (arguments.isEmpty() || !arguments.getFirst().shape().basic().isInteger()) {
      return null;
    }
    Value x = argument(0);
    boolean narrow = x.type().bits() < Integer.SIZE;
    boolean word = x.type() == emitter.word();
    Scalar wide = narrow ? Scalar.I32 : x.type();
    return switch (name.replaceFirst("\\d+$", "")) {
      case "TrailingZeros" ->
          optional(
              Op.TRAILING_ZEROS,
              wide,
              op -> {
                Value limit = emitter.literal(wide, 1L << x.type().bits());
                return count(op, narrow ? emitter.apply(Op.OR, widened(x), limit) : x);
              });
      case "Len" -> optional(Op.BIT_LENGTH, wide, op -> count(op, widened(x)));
      case "OnesCount" -> optional(Op.POPULATION_COUNT, wide, op -> count(op, widened(x)));
      case "Reverse" ->
          optional(
              Op.REVERSE_BITS,
              wide,
              op -> {
                Value excess = emitter.word(wide.bits() - x.type().bits());
                Value low =
                    emitter.apply(Op.SHIFT_RIGHT_UNSIGNED, emitter.apply(op, widened(x)), excess);
                return emitter.resize(low, x.type(), false);
              });
      case "ReverseBytes", "Bswap" ->
          narrow
              ? one(emitter.apply(Op.ROTATE_LEFT, x, emitter.word(Byte.SIZE)))
              : plain(Op.BYTE_SWAP);
      case "RotateLeft" -> plain(Op.ROTATE_LEFT);
      case "Add" -> word ? pair(Op.ADD_WITH_CARRY) : null;
      case "Sub" -> word ? pair(Op.SUBTRACT_WITH_BORROW) : null;
      case "Mul" -> word ? pair(Op.MULTIPLY_WIDE) : null;
      case "MulUintptr" -> {
        Value[] product = pair(Op.MULTIPLY_WIDE);
        yield product == null ? null : new Value[] {product[1], emitter.isNotZero(product[0])};
      }
      case "Div" -> word && emitter.has(Op.DIVIDE_WIDE, x.type()) ? divideWide() : null;
      default -> null;
    };
  }

  private Value @Nullable [] divideWide() {
    emitter.panicIf(emitter.isZero(argument(2)), "panicdivide");
    emitter.panicIf(emitter.compare(Op.BELOW_OR_EQUAL, argument(2), argument(0)), "panicoverflow");
    return pair(Op.DIVIDE_WIDE);
  }

  private Value @Nullable [] math(String name) {
    return switch (name) {
      case "sqrt" -> plain(Op.FLOAT_SQUARE_ROOT);
      case "Floor" -> plain(Op.FLOAT_FLOOR);
      case "Ceil" -> plain(Op.FLOAT_CEILING);
      case "Trunc" -> plain(Op.FLOAT_TRUNCATE);
      case "Round" -> plain(Op.FLOAT_ROUND);
      case "RoundToEven" -> plain(Op.FLOAT_ROUND_TO_EVEN);
      case "FMA" -> plain(Op.FLOAT_MULTIPLY_ADD);
      case "Float32bits", "Float64bits", "Float32frombits", "Float64frombits" ->
          one(emitter.emit(Op.BIT_CAST, resultType(), argument(0)));
      default -> null;
    };
  }

  private Value @Nullable [] atomic(String name) {
    Matcher matcher = ATOMIC.matcher(name);
    // Package sync/atomic stores pointers through the runtime, which adds the write barrier.
    if (!matcher.matches() || name.endsWith("Pointer") && !name.startsWith("Load")) {
      return null;
    }
    Op op =
        switch (matcher.group(1)) {
          case "Load" -> Op.ATOMIC_LOAD;
          case "Store" -> Op.ATOMIC_STORE;
          case "Xchg", "Swap" -> Op.ATOMIC_EXCHANGE;
          case "Xadd", "Add" -> Op.ATOMIC_ADD;
          case "And" -> Op.ATOMIC_AND;
          case "Or" -> Op.ATOMIC_OR;
          default -> Op.ATOMIC_COMPARE_AND_SWAP;
        };
    if (!emitter.has(op, op == Op.ATOMIC_LOAD ? resultType() : argument(1).type())) {
      return null;
    }
    if (callee.signature().results().isEmpty()) {
      return effect(op, scalars());
    }
    if (op == Op.ATOMIC_AND || op == Op.ATOMIC_OR) {
      return null;
    }
    Value result = emitter.emit(op, resultType(), scalars());
    return one(op == Op.ATOMIC_ADD ? emitter.apply(Op.ADD, result, argument(1)) : result);
  }

  /** Applies an operation to the arguments as they are. */
  private Value @Nullable [] plain(Op op) {
    return optional(op, argument(0).type(), _ -> emitter.apply(op, scalars()));
  }

  /** Writes the code around an operation. */
  @FunctionalInterface
  private interface Use {
    Value of(Op op);
  }

  /** Uses an operation if the target has it, and the runtime found it in this processor. */
  private Value @Nullable [] optional(Op op, Scalar type, Use use) {
    if (!emitter.has(op, type)) {
      return null;
    }
    String feature = emitter.functions.instructions().featureFlag(op);
    if (feature == null) {
      return one(use.of(op));
    }
    Value flag = emitter.pointerTo(emitter.functions.runtimeVariable(feature));
    return one(
        emitter.choose(
            emitter.load(Scalar.I8, flag, 0),
            resultType(),
            () -> use.of(op),
            () -> {
              emitter.block().setCold(true);
              return emitter.call(callee, scalars())[0];
            }));
  }

  private Value widened(Value x) {
    return x.type() == Scalar.I64 ? x : emitter.resize(x, Scalar.I32, false);
  }

  private Value count(Op op, Value x) {
    return emitter.resize(emitter.apply(op, x), emitter.word(), false);
  }

  private Value @Nullable [] pair(Op op) {
    if (!emitter.has(op, emitter.word())) {
      return null;
    }
    Value both = emitter.emit(op, Scalar.VOID, scalars());
    return new Value[] {
      emitter.result(both, 0, emitter.word()), emitter.result(both, 1, emitter.word())
    };
  }

  private Value @Nullable [] hint(Op op) {
    return emitter.has(op, Scalar.VOID) ? effect(op, scalars()) : null;
  }

  private Value[] effect(Op op, Value... operands) {
    emitter.emit(op, Scalar.VOID, operands);
    return new Value[0];
  }

  private Scalar resultType() {
    return callee.signature().results().getFirst().parts().getFirst().type();
  }

  private Value argument(int index) {
    return arguments.get(index).scalar();
  }

  private Value[] scalars() {
    return arguments.stream().map(Operand::scalar).toArray(Value[]::new);
  }

  private static Value[] one(Value value) {
    return new Value[] {value};
  }

  /** Tells whether a function promises to copy its one argument before any other code runs. */
  static boolean copiesString(Function function) {
    return function.name().equals("Make") && function.pkg().path().equals("unique");
  }
}
