package jgo.compile.pairs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Replaces every I64 value by two of I32, and every I64 part of a signature or a closure by two
 * parts. It runs last, so the optimizer sees whole numbers and the back end sees none. The back end
 * must select the word operations with a carry, a borrow and a wide product.
 */
public final class PairSplitter {
  private static final int HIGH_OFFSET = Integer.BYTES;

  private final Procedure procedure;
  private final PairArithmetic code;
  private final @Nullable Pair[] pairs;

  /** For each call that was made anew: the new numbers of its results. */
  private final Map<Value, int[]> resultNumbers = new IdentityHashMap<>();

  private final List<Value> phis = new ArrayList<>();
  private final int[] parameterNumbers;
  private final int[] captureNumbers;

  private PairSplitter(Procedure procedure) {
    this.procedure = procedure;
    this.code = new PairArithmetic(procedure);
    this.pairs = new Pair[procedure.valueCount()];
    this.parameterNumbers = renumber(procedure.signature().parameters());
    this.captureNumbers = renumberParts(procedure.captures());
  }

  /** Does nothing where a word has 64 bits. It never leaves work for the simplifier. */
  public static boolean run(Procedure procedure) {
    if (procedure.word() == Scalar.I32) {
      new PairSplitter(procedure).splitAll();
    }
    return false;
  }

  private void splitAll() {
    procedure.removeUnreachableBlocks();
    for (Block block : procedure.blocks()) {
      code.enter(block);
      for (Value value : block.takeValues()) {
        code.at(value);
        split(value);
      }
      if (block.terminator().op() == Op.RETURN) {
        block.terminator().setOperands(flatten(block.terminator()));
      }
    }
    for (Value phi : phis) {
      Pair halves = pairOf(phi);
      for (int i = 0; i < phi.operandCount(); i++) {
        halves.low().setOperand(i, pairOf(phi.operand(i)).low());
        halves.high().setOperand(i, pairOf(phi.operand(i)).high());
      }
    }
    procedure.setInterface(halve(procedure.signature()), halve(procedure.captures()));
  }

  private void split(Value value) {
    boolean involved = value.type() == Scalar.I64;
    for (int i = 0; i < value.operandCount(); i++) {
      involved |= value.operand(i).type() == Scalar.I64;
    }
    if (value instanceof Value.Indexed indexed) {
      select(indexed);
    } else if (value instanceof Value.Call call) {
      call(call);
    } else if (!involved) {
      code.keep(value);
    } else if (value.type() == Scalar.I64) {
      pairs[value.id()] = produce(value);
    } else if (consume(value) instanceof Value replacement) {
      value.replaceWith(replacement);
    }
  }

  /** Renumbers a parameter, a capture or a result. */
  private void select(Value.Indexed value) {
    int[] numbers =
        switch (value.op()) {
          case PARAMETER -> parameterNumbers;
          case CAPTURE -> captureNumbers;
          default -> resultNumbers.get(value.operand(0));
        };
    int index = numbers == null ? value.index : numbers[value.index];
    if (value.type() == Scalar.I64) {
      Value low = code.add(new Value.Indexed(value.op(), Scalar.I32, index, value.operands()));
      pairs[value.id()] =
          new Pair(
              low,
              code.add(new Value.Indexed(value.op(), Scalar.I32, index + 1, value.operands())));
    } else if (index == value.index) {
      code.block().add(value);
    } else {
      value.replaceWith(
          code.add(new Value.Indexed(value.op(), value.type(), index, value.operands())));
    }
  }

  private void call(Value.Call call) {
    CallSignature signature = halve(call.signature);
    Value.Call replacement =
        code.add(new Value.Call(call.op(), signature, call.callee, flatten(call)));
    resultNumbers.put(replacement, renumber(call.signature.results()));
    call.replaceWith(replacement);
  }

  /** Computes a value of type I64. */
  private Pair produce(Value value) {
    Op op = value.op();
    return switch (op) {
      case PHI -> {
        phis.add(value);
        yield new Pair(
            code.emit(op, Scalar.I32, value.operands()),
            code.emit(op, Scalar.I32, value.operands()));
      }
      case LOAD -> load(value.operand(0), ((Value.Access) value).offset);
      case SIGN_EXTEND -> code.signExtend(value.operand(0));
      case ZERO_EXTEND -> code.zeroExtend(value.operand(0));
      case BIT_CAST -> {
        Value slot = conversionSlot();
        code.store(slot, 0, value.operand(0));
        yield load(slot, 0);
      }
      case SELECT -> code.choose(value.operand(0), operand(value, 1), operand(value, 2));
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT ->
          code.shift(op, operand(value, 0), count(value));
      case DIVIDE_SIGNED -> divide(value, "int64div");
      case DIVIDE_UNSIGNED -> divide(value, "uint64div");
      case REMAINDER_SIGNED -> divide(value, "int64mod");
      case REMAINDER_UNSIGNED -> divide(value, "uint64mod");
      default ->
          value.operandCount() == 1
              ? code.unary(op, operand(value, 0))
              : code.binary(op, operand(value, 0), operand(value, 1));
    };
  }

  /** Performs a value of another type that has an operand of type I64, and returns any result. */
  private @Nullable Value consume(Value value) {
    return switch (value.op()) {
      case TRUNCATE -> code.resize(operand(value, 0).low(), value.type());
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT ->
          code.make(value.op(), value.operand(0), count(value));
      case BIT_CAST -> {
        Value slot = conversionSlot();
        store(slot, 0, value.operand(0));
        yield code.load(Scalar.F64, slot, 0);
      }
      case STORE -> {
        store(value.operand(0), ((Value.Access) value).offset, value.operand(1));
        yield null;
      }
      case KEEP_ALIVE -> {
        code.emit(Op.KEEP_ALIVE, Scalar.VOID, operand(value, 0).low());
        code.emit(Op.KEEP_ALIVE, Scalar.VOID, operand(value, 0).high());
        yield null;
      }
      default -> code.compare(value.op(), operand(value, 0), operand(value, 1));
    };
  }

  private Pair load(Value address, long offset) {
    return new Pair(
        code.load(Scalar.I32, address, offset),
        code.load(Scalar.I32, address, offset + HIGH_OFFSET));
  }

  private void store(Value address, long offset, Value value) {
    if (value.op() == Op.BIT_CAST) {
      code.store(address, offset, value.operand(0));
    } else {
      code.store(address, offset, pairOf(value).low());
      code.store(address, offset + HIGH_OFFSET, pairOf(value).high());
    }
  }

  /** Returns memory through which bits pass between a float and two words. */
  private Value conversionSlot() {
    MemoryType eightBytes =
        procedure
            .environment()
            .runtimeFunction("uint64div")
            .signature()
            .results()
            .getFirst()
            .type();
    Value slot = procedure.newSlot(eightBytes, false);
    code.emit(Op.SLOT_BEGIN, Scalar.VOID, slot);
    return slot;
  }

  private Pair divide(Value value, String routine) {
    Pair x = operand(value, 0);
    Pair y = operand(value, 1);
    boolean quotient = value.op() == Op.DIVIDE_SIGNED || value.op() == Op.DIVIDE_UNSIGNED;
    if (x.high().isLiteral(0) && y.high().isLiteral(0)) {
      return code.zeroExtend(
          code.apply(quotient ? Op.DIVIDE_UNSIGNED : Op.REMAINDER_UNSIGNED, x.low(), y.low()));
    }
    Callee callee = procedure.environment().runtimeFunction(routine);
    Value[] results =
        code.call(
            new Value.Call(
                Op.CALL, halve(callee.signature()), callee, x.low(), x.high(), y.low(), y.high()));
    return new Pair(results[0], results[1]);
  }

  private Value count(Value shift) {
    return shift.operand(1).type() == Scalar.I64
        ? operand(shift, 1).low()
        : code.resize(shift.operand(1), Scalar.I32);
  }

  private Pair operand(Value value, int index) {
    return pairOf(value.operand(index));
  }

  private Pair pairOf(Value value) {
    return value instanceof Value.Literal literal
        ? new Pair(code.word(literal.bits), code.word(literal.bits >> Integer.SIZE))
        : Objects.requireNonNull(pairs[value.id()]);
  }

  private Value[] flatten(Value user) {
    List<Value> words = new ArrayList<>();
    for (Value operand : user.operands()) {
      if (operand.type() == Scalar.I64) {
        Collections.addAll(words, pairOf(operand).low(), pairOf(operand).high());
      } else {
        words.add(operand);
      }
    }
    return words.toArray(new Value[0]);
  }

  private static CallSignature halve(CallSignature signature) {
    return new CallSignature(halveItems(signature.parameters()), halveItems(signature.results()));
  }

  private static List<CallSignature.Item> halveItems(List<CallSignature.Item> items) {
    List<CallSignature.Item> halved = new ArrayList<>(items.size());
    for (CallSignature.Item item : items) {
      halved.add(
          item.parts() == null ? item : new CallSignature.Item(item.type(), halve(item.parts())));
    }
    return halved;
  }

  private static List<CallSignature.Part> halve(List<CallSignature.Part> parts) {
    List<CallSignature.Part> halved = new ArrayList<>(parts.size());
    for (CallSignature.Part part : parts) {
      if (part.type() == Scalar.I64) {
        halved.add(new CallSignature.Part(part.offset(), Scalar.I32));
        halved.add(new CallSignature.Part(part.offset() + HIGH_OFFSET, Scalar.I32));
      } else {
        halved.add(part);
      }
    }
    return halved;
  }

  /** Returns the new number of each input or result; an item in memory is one address. */
  private static int[] renumber(List<CallSignature.Item> items) {
    List<CallSignature.Part> parts = new ArrayList<>();
    for (CallSignature.Item item : items) {
      parts.addAll(
          item.parts() == null ? List.of(new CallSignature.Part(0, Scalar.POINTER)) : item.parts());
    }
    return renumberParts(parts);
  }

  private static int[] renumberParts(List<CallSignature.Part> parts) {
    int[] numbers = new int[parts.size()];
    for (int i = 1; i < numbers.length; i++) {
      numbers[i] = numbers[i - 1] + (parts.get(i - 1).type() == Scalar.I64 ? 2 : 1);
    }
    return numbers;
  }
}
