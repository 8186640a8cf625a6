package jgo.compile.backend.arm64;

import jgo.arch.Label;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Lane;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.arm64.Mnemonic;
import jgo.arch.arm64.Registers;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.KernelWriter;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Writes a vector loop with NEON. */
final class Vectors extends KernelWriter {
  private static final String BYTES = ".B16";

  /** The suffixes that name one element of a register, and all of them. */
  private final String element;

  private final String elements;

  Vectors(Selector selector, Value.VectorLoop loop) {
    super(selector, loop);
    int size = lane.size(Long.BYTES);
    element = "." + "BHSD".charAt(Integer.numberOfTrailingZeros(size));
    elements = element + Kernel.BYTES / size;
  }

  /** Returns the instruction that applies an operation to each lane, if there is one. */
  static @Nullable Mnemonic instruction(Op op, Scalar lane) {
    return switch (op) {
      case ADD -> Mnemonic.VADD;
      case SUBTRACT -> Mnemonic.VSUB;
      case MULTIPLY -> lane == Scalar.I64 ? null : Mnemonic.VMUL;
      case AND -> Mnemonic.VAND;
      case OR -> Mnemonic.VORR;
      case XOR -> Mnemonic.VEOR;
      case SHIFT_LEFT -> Mnemonic.VSHL;
      case SHIFT_RIGHT_UNSIGNED -> Mnemonic.VUSHR;
      case SHIFT_RIGHT_SIGNED -> Mnemonic.VSSHR;
      case FLOAT_ADD -> Mnemonic.VFADD;
      case FLOAT_SUBTRACT -> Mnemonic.VFSUB;
      case FLOAT_MULTIPLY -> Mnemonic.VFMUL;
      case FLOAT_DIVIDE -> Mnemonic.VFDIV;
      case FLOAT_SQUARE_ROOT -> Mnemonic.VFSQRT;
      default -> null;
    };
  }

  @Override
  protected void splat(Output out, Register scalar, Register vector) {
    out.emit(
        Mnemonic.VDUP,
        lane.isFloat() ? new Lane(Registers.vector(scalar, element), 0) : scalar,
        Registers.vector(vector, elements));
  }

  @Override
  protected void clear(Output out, Register vector) {
    binary(out, Op.XOR, vector, vector, vector);
  }

  @Override
  protected void loop(Output out) {
    Label again = new Label();
    out.emit(Mnemonic.MOVD, Registers.ZR, out.register(index));
    out.body().bind(again);
    for (int i = 0; i < steps.size(); i++) {
      writeStep(out, i);
    }
    out.emit(Mnemonic.ADD, new Immediate(Kernel.BYTES), out.register(index));
    out.emit(Mnemonic.SUB, out.register(index), out.register(operands[0]), Arm64Machine.R16);
    out.emit(Mnemonic.CBNZ, Arm64Machine.R16, again);
  }

  /** Combines the upper half with the lower until one lane is left. */
  @Override
  protected void fold(Output out, Kernel.Reduce reduce, Register total) {
    Register whole = Registers.vector(total, BYTES);
    Register spare = vector(out, reduce.step());
    for (int bytes = Kernel.BYTES / 2; bytes >= lane.size(Long.BYTES); bytes /= 2) {
      out.emit(Mnemonic.VEXT, new Immediate(bytes), whole, whole, Registers.vector(spare, BYTES));
      binary(out, reduce.op(), total, spare, total);
    }
    out.emit(Mnemonic.FMOVD, total, out.register(result));
  }

  private void writeStep(Output out, int at) {
    switch (steps.get(at)) {
      case Kernel.Splat _ -> {}
      case Kernel.Load(int operand, long offset) ->
          out.emit(Mnemonic.FMOVQ, address(out, operand, offset), vector(out, at));
      case Kernel.Store(int operand, long offset, int step) ->
          out.emit(Mnemonic.FMOVQ, vector(out, step), address(out, operand, offset));
      case Kernel.Binary(Op op, int left, int right) ->
          binary(out, op, vector(out, left), vector(out, right), vector(out, at));
      case Kernel.Shift(Op op, int step, int distance) ->
          out.emit(
              instruction(op, lane), new Immediate(distance), lanes(out, step), lanes(out, at));
      case Kernel.SquareRoot(int step) ->
          out.emit(Mnemonic.VFSQRT, lanes(out, step), lanes(out, at));
      case Kernel.Fused fused -> fuse(out, fused, at);
      case Kernel.Reduce(Op op, int step) ->
          binary(out, op, vector(out, at), vector(out, step), vector(out, at));
    }
  }

  private void fuse(Output out, Kernel.Fused fused, int at) {
    Register addend = vector(out, fused.addend());
    if (fused.negatesAddend()) {
      out.emit(Mnemonic.VFNEG, lanes(out, fused.addend()), lanes(out, at));
    } else {
      binary(out, Op.OR, addend, addend, vector(out, at));
    }
    out.emit(
        fused.negatesProduct() ? Mnemonic.VFMLS : Mnemonic.VFMLA,
        lanes(out, fused.right()),
        lanes(out, fused.left()),
        lanes(out, at));
  }

  private void binary(Output out, Op op, Register left, Register right, Register to) {
    String suffix = op == Op.AND || op == Op.OR || op == Op.XOR ? BYTES : elements;
    out.emit(
        instruction(op, lane),
        Registers.vector(right, suffix),
        Registers.vector(left, suffix),
        Registers.vector(to, suffix));
  }

  private Register lanes(Output out, int step) {
    return Registers.vector(vector(out, step), elements);
  }

  /** An address has an index or an offset, but not both. */
  private Memory address(Output out, int operand, long offset) {
    Register base = out.register(operands[operand]);
    if (offset == 0) {
      return Memory.indexed(base, out.register(index), 1, 0);
    }
    out.emit(Mnemonic.ADD, out.register(index), base, Arm64Machine.R16);
    return Memory.at(Arm64Machine.R16, offset);
  }
}
