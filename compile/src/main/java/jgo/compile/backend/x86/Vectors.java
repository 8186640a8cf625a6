package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.defineEarly;
import static jgo.compile.backend.machine.Binding.use;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jgo.arch.Label;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.x86.Op;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Writes a vector loop with SSE2. The whole loop is one step to the register allocator, so no
 * vector is ever spilled or moved.
 */
final class Vectors {
  private final Scalar lane;
  private final List<Kernel.Step> steps;
  private final Binding[] operands;

  /** For each step but a store, its register. */
  private final @Nullable Binding[] vectors;

  private final Binding index;
  private final @Nullable Binding result;

  private Vectors(Selector selector, Value.VectorLoop loop) {
    lane = loop.kernel.lane();
    steps = loop.kernel.steps();
    operands = new Binding[loop.operandCount()];
    Arrays.setAll(operands, i -> use(selector.virtual(loop.operand(i))));
    vectors = new Binding[steps.size()];
    Arrays.setAll(
        vectors,
        i ->
            steps.get(i) instanceof Kernel.Store
                ? null
                : defineEarly(selector.temporary(Scalar.F64)));
    index = defineEarly(selector.temporary(Scalar.I64));
    result = loop.type() == Scalar.VOID ? null : Binding.define(selector.virtual(loop));
  }

  static void select(Selector selector, Value.VectorLoop loop) {
    Vectors code = new Vectors(selector, loop);
    List<Argument> arguments = new ArrayList<>(List.of(code.operands));
    Collections.addAll(arguments, code.vectors);
    Collections.addAll(arguments, code.index, code.result);
    arguments.removeIf(Objects::isNull);
    selector.expand(code::write, arguments.toArray(new Argument[0]));
  }

  /** Returns the instruction that applies an operation to each lane, if there is one. */
  static @Nullable Op instruction(jgo.compile.ssa.Op op, Scalar lane) {
    return switch (op) {
      case ADD -> bySize(lane, Op.PADDB, Op.PADDW, Op.PADDL, Op.PADDQ);
      case SUBTRACT -> bySize(lane, Op.PSUBB, Op.PSUBW, Op.PSUBL, Op.PSUBQ);
      case MULTIPLY -> bySize(lane, null, Op.PMULLW, null, null);
      case AND -> Op.PAND;
      case OR -> Op.POR;
      case XOR -> Op.PXOR;
      case SHIFT_LEFT -> bySize(lane, null, Op.PSLLW, Op.PSLLL, Op.PSLLQ);
      case SHIFT_RIGHT_UNSIGNED -> bySize(lane, null, Op.PSRLW, Op.PSRLL, Op.PSRLQ);
      case SHIFT_RIGHT_SIGNED -> bySize(lane, null, Op.PSRAW, Op.PSRAL, null);
      case FLOAT_ADD -> bySize(lane, null, null, Op.ADDPS, Op.ADDPD);
      case FLOAT_SUBTRACT -> bySize(lane, null, null, Op.SUBPS, Op.SUBPD);
      case FLOAT_MULTIPLY -> bySize(lane, null, null, Op.MULPS, Op.MULPD);
      case FLOAT_DIVIDE -> bySize(lane, null, null, Op.DIVPS, Op.DIVPD);
      case FLOAT_SQUARE_ROOT -> bySize(lane, null, null, Op.SQRTPS, Op.SQRTPD);
      default -> null;
    };
  }

  private static @Nullable Op bySize(Scalar lane, @Nullable Op... forms) {
    return forms[Integer.numberOfTrailingZeros(lane.size(Long.BYTES))];
  }

  private void write(Output out) {
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Kernel.Splat(int operand)) {
        splat(out, out.register(operands[operand]), vector(out, i));
      } else if (steps.get(i) instanceof Kernel.Reduce) {
        out.emit(Op.PXOR, vector(out, i), vector(out, i));
      }
    }
    Label again = new Label();
    out.emit(Op.XORL, out.register(index), out.register(index));
    out.emit(Pseudo.PCALIGN, new Immediate(32));
    out.body().bind(again);
    for (int i = 0; i < steps.size(); i++) {
      writeStep(out, i);
    }
    out.emit(Op.ADDQ, new Immediate(Kernel.BYTES), out.register(index));
    out.emit(Op.CMPQ, out.register(index), out.register(operands[0]));
    out.emit(Op.JCS, again);
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Kernel.Reduce reduce) {
        fold(out, instruction(reduce.op(), lane), vector(out, i), vector(out, reduce.step()));
      }
    }
  }

  private void writeStep(Output out, int at) {
    switch (steps.get(at)) {
      case Kernel.Splat _ -> {}
      case Kernel.Load(int operand, long offset) ->
          out.emit(Op.MOVUPS, element(out, operand, offset), vector(out, at));
      case Kernel.Store(int operand, long offset, int step) ->
          out.emit(Op.MOVUPS, vector(out, step), element(out, operand, offset));
      case Kernel.Binary(var op, int left, int right) -> {
        out.emit(Op.MOVAPS, vector(out, left), vector(out, at));
        out.emit(instruction(op, lane), vector(out, right), vector(out, at));
      }
      case Kernel.Shift(var op, int step, int distance) -> {
        out.emit(Op.MOVAPS, vector(out, step), vector(out, at));
        out.emit(instruction(op, lane), new Immediate(distance), vector(out, at));
      }
      case Kernel.SquareRoot(int step) ->
          out.emit(lane == Scalar.F32 ? Op.SQRTPS : Op.SQRTPD, vector(out, step), vector(out, at));
      case Kernel.Reduce(var op, int step) ->
          out.emit(instruction(op, lane), vector(out, step), vector(out, at));
    }
  }

  private void splat(Output out, Register scalar, Register vector) {
    out.emit(lane.isFloat() ? Op.MOVAPS : Op.MOVQ, scalar, vector);
    if (lane == Scalar.I8) {
      out.emit(Op.PUNPCKLBW, vector, vector);
    }
    if (lane.bits() <= Short.SIZE) {
      out.emit(Op.PSHUFLW, new Immediate(0), vector, vector);
    }
    if (lane.bits() == Integer.SIZE) {
      out.emit(Op.PSHUFL, new Immediate(0), vector, vector);
    } else {
      out.emit(Op.PUNPCKLQDQ, vector, vector);
    }
  }

  /** Combines the upper half with the lower until one lane is left. */
  private void fold(Output out, Op op, Register total, Register spare) {
    for (int bytes = Kernel.BYTES / 2; bytes >= lane.size(Long.BYTES); bytes /= 2) {
      out.emit(Op.MOVAPS, total, spare);
      out.emit(Op.PSRLO, new Immediate(bytes), spare);
      out.emit(op, spare, total);
    }
    out.emit(Op.MOVQ, total, out.register(result));
  }

  private Register vector(Output out, int step) {
    return out.register(vectors[step]);
  }

  private Memory element(Output out, int operand, long offset) {
    return Memory.indexed(out.register(operands[operand]), out.register(index), 1, offset);
  }
}
