package jgo.compile.backend.x86;

import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.x86.Avx;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.KernelWriter;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Writes a vector loop with SSE, and before it one with AVX2 if the processor is sure to have that.
 */
final class Vectors extends KernelWriter {
  static final int WIDE_BYTES = 2 * Kernel.BYTES;

  private static final Immediate LOOP_ALIGNMENT = new Immediate(32);
  private static final Immediate UPPER_HALF = new Immediate(1);

  private final boolean hasWide;

  Vectors(Selector selector, Value.VectorLoop loop) {
    super(selector, loop);
    hasWide = loop.kernel.widestBytes() == WIDE_BYTES;
  }

  /** Returns the instruction that applies an operation to each lane, if there is one. */
  static @Nullable Op instruction(jgo.compile.ssa.Op op, Scalar lane) {
    return switch (op) {
      case ADD -> bySize(lane, Op.PADDB, Op.PADDW, Op.PADDL, Op.PADDQ);
      case SUBTRACT -> bySize(lane, Op.PSUBB, Op.PSUBW, Op.PSUBL, Op.PSUBQ);
      case MULTIPLY -> bySize(lane, null, Op.PMULLW, Op.PMULLD, null);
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

  @Override
  protected void splat(Output out, Register scalar, Register vector) {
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

  @Override
  protected void clear(Output out, Register vector) {
    out.emit(Op.PXOR, vector, vector);
  }

  @Override
  protected void loop(Output out) {
    Label again = new Label();
    Label done = new Label();
    if (hasWide) {
      wideLoop(out);
      out.emit(Op.CMPQ, out.register(index), out.register(operands[0]));
      out.emit(Op.JCC, done);
    } else {
      out.emit(Op.XORL, out.register(index), out.register(index));
      out.emit(Pseudo.PCALIGN, LOOP_ALIGNMENT);
    }
    out.body().bind(again);
    new Round(out, false).write();
    out.emit(Op.ADDQ, new Immediate(Kernel.BYTES), out.register(index));
    out.emit(Op.CMPQ, out.register(index), out.register(operands[0]));
    out.emit(Op.JCS, again);
    out.body().bind(done);
  }

  /** Combines the upper half with the lower until one lane is left. */
  @Override
  protected void fold(Output out, Kernel.Reduce reduce, Register total) {
    Register spare = vector(out, reduce.step());
    for (int bytes = Kernel.BYTES / 2; bytes >= lane.size(Long.BYTES); bytes /= 2) {
      out.emit(Op.MOVAPS, total, spare);
      out.emit(Op.PSRLO, new Immediate(bytes), spare);
      out.emit(instruction(reduce.op(), lane), spare, total);
    }
    out.emit(Op.MOVQ, total, out.register(result));
  }

  /**
   * The runtime saves only the lower halves of the registers, so it must not preempt this loop.
   * Instead each round looks at the stack guard, where it asks a goroutine to yield, and if it has
   * asked leaves the rest to the narrow loop. The index runs a round ahead.
   */
  private void wideLoop(Output out) {
    Label again = new Label();
    Label test = new Label();
    Label done = new Label();
    Immediate width = new Immediate(WIDE_BYTES);
    long guard = (long) RuntimeLayout.stackGuardWord(out.body()) * Long.BYTES;
    out.body().beginUnsafe();
    widen(out);
    out.emit(Op.MOVL, width, out.register(index));
    out.emit(Pseudo.JMP, test);
    out.emit(Pseudo.PCALIGN, LOOP_ALIGNMENT);
    out.body().bind(again);
    new Round(out, true).write();
    out.emit(Op.ADDQ, width, out.register(index));
    out.emit(Op.CMPQ, Registers.SP, Memory.at(Registers.R14, guard));
    out.emit(Op.JLS, done);
    out.body().bind(test);
    out.emit(Op.CMPQ, out.register(index), out.register(operands[0]));
    out.emit(Op.JLS, again);
    out.body().bind(done);
    out.emit(Op.SUBQ, width, out.register(index));
    narrow(out);
    out.body().endUnsafe();
  }

  private void widen(Output out) {
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Kernel.Splat || steps.get(i) instanceof Kernel.Reduce) {
        Register whole = Avx.widened(vector(out, i));
        out.emit(Avx.INSERT_HALF, UPPER_HALF, vector(out, i), whole, whole);
      }
    }
  }

  /** X15 is borrowed, and is zero again before the runtime can look. */
  private void narrow(Output out) {
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Kernel.Reduce(var op, _)) {
        out.emit(Avx.EXTRACT_HALF, UPPER_HALF, Avx.widened(vector(out, i)), Registers.X15);
        out.emit(Avx.CLEAR_UPPER_HALVES);
        out.emit(instruction(op, lane), Registers.X15, vector(out, i));
        clear(out, Registers.X15);
        return;
      }
    }
    out.emit(Avx.CLEAR_UPPER_HALVES);
  }

  /** Writes the steps once, at one of the two widths. */
  private final class Round {
    private final Output out;
    private final boolean wide;

    Round(Output out, boolean wide) {
      this.out = out;
      this.wide = wide;
    }

    void write() {
      for (int at = 0; at < steps.size(); at++) {
        switch (steps.get(at)) {
          case Kernel.Splat _ -> {}
          case Kernel.Load(int operand, long offset) ->
              out.emit(sized(Op.MOVUPS), element(operand, offset), register(at));
          case Kernel.Store(int operand, long offset, int step) ->
              out.emit(sized(Op.MOVUPS), register(step), element(operand, offset));
          case Kernel.Binary(var op, int left, int right) -> apply(op, left, register(right), at);
          case Kernel.Shift(var op, int step, int distance) ->
              apply(op, step, new Immediate(distance), at);
          case Kernel.SquareRoot(int step) ->
              out.emit(
                  sized(lane == Scalar.F32 ? Op.SQRTPS : Op.SQRTPD), register(step), register(at));
          case Kernel.Reduce(var op, int step) -> apply(op, at, register(step), at);
          case Kernel.Fused _ -> throw new IllegalArgumentException("x86 does not fuse products");
        }
      }
    }

    private void apply(jgo.compile.ssa.Op op, int left, Operand right, int to) {
      Opcode opcode = sized(instruction(op, lane));
      if (wide) {
        out.emit(opcode, right, register(left), register(to));
        return;
      }
      if (left != to) {
        out.emit(Op.MOVAPS, register(left), register(to));
      }
      out.emit(opcode, right, register(to));
    }

    private Opcode sized(Op op) {
      return wide ? Avx.formOf(op) : op;
    }

    private Register register(int step) {
      return wide ? Avx.widened(vector(out, step)) : vector(out, step);
    }

    private Memory element(int operand, long offset) {
      return Memory.indexed(
          out.register(operands[operand]),
          out.register(index),
          1,
          wide ? offset - WIDE_BYTES : offset);
    }
  }
}
