package jgo.compile.optimize;

import java.util.Arrays;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Makes calls of known functions direct, and does small jobs of the runtime in line. */
final class CallRules {
  /** The most loads that replace a call, for each operand. */
  private static final int MOST_PIECES = 4;

  private final Simplifier simplifier;
  private final int wordSize;

  CallRules(Simplifier simplifier) {
    this.simplifier = simplifier;
    this.wordSize = simplifier.procedure().environment().wordSize();
  }

  /** Returns the result, or any value if there is none, when the call is not needed. */
  @Nullable Value simplify(Value.Call call) {
    if (call.op() != Op.CALL) {
      devirtualize(call);
    }
    if (simplifier.stage() == Stage.BEFORE_ESCAPE
        && call.callee != null
        && call.operandCount() == 2
        && call.operand(0) instanceof Value.Address first
        && call.operand(1) instanceof Value.Address second
        && call.callee.resultFor(first.global, second.global) instanceof Global result) {
      return simplifier.procedure().address(simplifier.word(), result);
    }
    int last = call.operandCount() - 1;
    if (call.callee == null
        || last < 1
        || !(call.operand(last) instanceof Value.Literal size)
        || size.bits < 0
        || size.bits > (long) MOST_PIECES * wordSize) {
      return null;
    }
    return switch (call.callee.symbol().name()) {
      case "runtime.memmove" -> copy(call.operand(0), call.operand(1), (int) size.bits);
      case "runtime.memclrNoHeapPointers" -> copy(call.operand(0), null, (int) size.bits);
      case "runtime.memequal" -> compare(call.operand(0), call.operand(1), (int) size.bits);
      default -> null;
    };
  }

  private static void devirtualize(Value.Call call) {
    if (call.operand(0) instanceof Value.Address address
        && (call.op() == Op.CALL_CLOSURE ? address.global.addressAt(0) : address.global)
            instanceof Callee callee
        && callee.captures() == null
        && Signatures.agree(call.signature, callee.signature())) {
      call.reset(Op.CALL, Arrays.copyOfRange(call.operands(), 1, call.operandCount()));
      call.callee = callee;
    }
  }

  /** Everything is read before anything is written, as the two may overlap. */
  private Value copy(Value to, @Nullable Value from, int size) {
    Value[] pieces = pieces(from, size);
    for (int i = 0; i < pieces.length; i++) {
      simplifier.place(new Value.Access(Op.STORE, Scalar.VOID, offset(i, size), to, pieces[i]));
    }
    return simplifier.truth(true);
  }

  private Value compare(Value first, Value second, int size) {
    Value[] left = pieces(first, size);
    Value[] right = pieces(second, size);
    Value difference = simplifier.literal(size == 0 ? Scalar.I8 : left[0].type(), 0);
    for (int i = 0; i < left.length; i++) {
      difference = simplifier.make(Op.OR, difference, simplifier.make(Op.XOR, left[i], right[i]));
    }
    return simplifier.make(
        Op.EQUAL, Scalar.I8, difference, simplifier.literal(difference.type(), 0));
  }

  /** Reads memory, or zeros, in pieces of one width; the last may overlap the one before. */
  private Value[] pieces(@Nullable Value address, int size) {
    Value[] pieces = new Value[size == 0 ? 0 : Math.ceilDiv(size, width(size))];
    for (int i = 0; i < pieces.length; i++) {
      Scalar type = Scalar.integer(width(size));
      pieces[i] =
          address == null
              ? simplifier.literal(type, 0)
              : simplifier.place(new Value.Access(Op.LOAD, type, offset(i, size), address));
    }
    return pieces;
  }

  private int width(int size) {
    return Math.min(wordSize, Integer.highestOneBit(size));
  }

  private int offset(int piece, int size) {
    return Math.min(piece * width(size), size - width(size));
  }
}
