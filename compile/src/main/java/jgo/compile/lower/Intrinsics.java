package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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
      case "publicationBarrier" -> effect(Op.PUBLICATION_BARRIER);
      case "Prefetch" -> effect(Op.PREFETCH, argument(0));
      case "PrefetchStreamed" -> effect(Op.PREFETCH_STREAMED, argument(0));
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
    return switch (name.replaceFirst("\\d+$", "")) {
      case "TrailingZeros" -> {
        Value wide = widened(x);
        Value limit = emitter.literal(wide.type(), 1L << x.type().bits());
        yield count(Op.TRAILING_ZEROS, narrow ? emitter.apply(Op.OR, wide, limit) : wide);
      }
      case "Len" -> count(Op.BIT_LENGTH, widened(x));
      case "OnesCount" -> guarded("x86HasPOPCNT", () -> count(Op.POPULATION_COUNT, widened(x))[0]);
      case "ReverseBytes", "Bswap" ->
          one(
              narrow
                  ? emitter.apply(Op.ROTATE_LEFT, x, emitter.word(Byte.SIZE))
                  : emitter.apply(Op.BYTE_SWAP, x));
      case "RotateLeft" -> one(emitter.apply(Op.ROTATE_LEFT, x, argument(1)));
      case "Add" -> word ? pair(Op.ADD_WITH_CARRY) : null;
      case "Sub" -> word ? pair(Op.SUBTRACT_WITH_BORROW) : null;
      case "Mul" -> word ? pair(Op.MULTIPLY_WIDE) : null;
      case "MulUintptr" -> {
        Value[] product = pair(Op.MULTIPLY_WIDE);
        yield new Value[] {product[1], emitter.isNotZero(product[0])};
      }
      case "Div" -> word ? divideWide() : null;
      default -> null;
    };
  }

  private Value[] divideWide() {
    emitter.panicIf(emitter.isZero(argument(2)), "panicdivide");
    emitter.panicIf(emitter.compare(Op.BELOW_OR_EQUAL, argument(2), argument(0)), "panicoverflow");
    return pair(Op.DIVIDE_WIDE);
  }

  private Value @Nullable [] math(String name) {
    return switch (name) {
      case "sqrt" -> one(emitter.apply(Op.FLOAT_SQUARE_ROOT, argument(0)));
      case "Floor" -> guarded("x86HasSSE41", () -> emitter.apply(Op.FLOAT_FLOOR, scalars()));
      case "Ceil" -> guarded("x86HasSSE41", () -> emitter.apply(Op.FLOAT_CEILING, scalars()));
      case "Trunc" -> guarded("x86HasSSE41", () -> emitter.apply(Op.FLOAT_TRUNCATE, scalars()));
      case "RoundToEven" ->
          guarded("x86HasSSE41", () -> emitter.apply(Op.FLOAT_ROUND_TO_EVEN, scalars()));
      case "FMA" -> guarded("x86HasFMA", () -> emitter.apply(Op.FLOAT_MULTIPLY_ADD, scalars()));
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
    boolean returns = !callee.signature().results().isEmpty();
    return switch (matcher.group(1)) {
      case "Load" -> one(emitter.emit(Op.ATOMIC_LOAD, resultType(), scalars()));
      case "Store" -> effect(Op.ATOMIC_STORE, scalars());
      case "Xchg", "Swap" -> one(emitter.emit(Op.ATOMIC_EXCHANGE, resultType(), scalars()));
      case "Xadd", "Add" -> {
        Value old = emitter.emit(Op.ATOMIC_ADD, resultType(), scalars());
        yield one(emitter.apply(Op.ADD, old, argument(1)));
      }
      case "And" -> returns ? null : effect(Op.ATOMIC_AND, scalars());
      case "Or" -> returns ? null : effect(Op.ATOMIC_OR, scalars());
      default -> one(emitter.emit(Op.ATOMIC_COMPARE_AND_SWAP, Scalar.I8, scalars()));
    };
  }

  /** Uses an instruction if the runtime found it in this processor, and else makes the call. */
  private Value[] guarded(String feature, Supplier<Value> instruction) {
    Value flag = emitter.pointerTo(emitter.functions.runtimeVariable(feature));
    return one(
        emitter.choose(
            emitter.load(Scalar.I8, flag, 0),
            resultType(),
            instruction,
            () -> {
              emitter.block().setCold(true);
              return emitter.call(callee, scalars())[0];
            }));
  }

  private Value widened(Value x) {
    return x.type() == Scalar.I64 ? x : emitter.resize(x, Scalar.I32, false);
  }

  private Value[] count(Op op, Value x) {
    return one(emitter.resize(emitter.apply(op, x), emitter.word(), false));
  }

  private Value[] pair(Op op) {
    Value both = emitter.emit(op, Scalar.VOID, scalars());
    return new Value[] {
      emitter.result(both, 0, emitter.word()), emitter.result(both, 1, emitter.word())
    };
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
}
