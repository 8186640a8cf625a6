package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Constants;
import jgo.arch.Operand.Immediate;
import jgo.arch.x86.Op;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.Symbol;

/** Selects floating-point arithmetic and conversions. */
final class Floats {
  private static final int TO_EVEN = 0;
  private static final int DOWN = 1;
  private static final int UP = 2;
  private static final int TOWARDS_ZERO = 3;

  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;

  Floats(Selector selector, Operands operands) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
  }

  /** Returns the read-only data that holds a constant. */
  static Symbol data(Scalar type, long bits) {
    return type == Scalar.F32
        ? Constants.float32(Float.intBitsToFloat((int) bits))
        : Constants.float64(Double.longBitsToDouble(bits));
  }

  void select(Value value) {
    Scalar type = value.type();
    Value operand = value.operand(0);
    switch (value.op()) {
      case FLOAT_ADD -> binary(value, sizes.pick(type, Op.ADDSS, Op.ADDSD), true);
      case FLOAT_SUBTRACT -> binary(value, sizes.pick(type, Op.SUBSS, Op.SUBSD), false);
      case FLOAT_MULTIPLY -> binary(value, sizes.pick(type, Op.MULSS, Op.MULSD), true);
      case FLOAT_DIVIDE -> binary(value, sizes.pick(type, Op.DIVSS, Op.DIVSD), false);
      case FLOAT_NEGATE -> negate(selector.virtual(operand), selector.virtual(value));
      case FLOAT_SQUARE_ROOT -> inPlace(operand, sizes.pick(type, Op.SQRTSS, Op.SQRTSD));
      case FLOAT_TO_FLOAT -> inPlace(operand, sizes.pick(type, Op.CVTSD2SS, Op.CVTSS2SD));
      case FLOAT_FLOOR -> round(value, DOWN);
      case FLOAT_CEILING -> round(value, UP);
      case FLOAT_TRUNCATE -> round(value, TOWARDS_ZERO);
      case FLOAT_ROUND_TO_EVEN -> round(value, TO_EVEN);
      case FLOAT_MULTIPLY_ADD ->
          selector.emit(
              sizes.pick(type, Op.VFMADD231SS, Op.VFMADD231SD),
              source(value.operand(1)),
              operands.register(operand),
              operands.resultOver(selector.virtual(value.operand(2))));
      case FLOAT_MINIMUM ->
          minimum(
              selector.virtual(operand),
              selector.virtual(value.operand(1)),
              selector.virtual(value));
      case FLOAT_MAXIMUM -> maximum(value);
      case INTEGER_TO_FLOAT -> fromInteger(operand, type);
      case FLOAT_TO_INTEGER -> {
        Op fromSingle = sizes.pick(type, Op.CVTTSS2SL, Op.CVTTSS2SQ);
        Op fromDouble = sizes.pick(type, Op.CVTTSD2SL, Op.CVTTSD2SQ);
        Op op = sizes.pick(operand.type(), fromSingle, fromDouble);
        selector.emit(op, operands.readable(operand), operands.result());
      }
      case BIT_CAST -> {
        Argument bits =
            operands.isFoldable(operand) ? operands.accessed(operand) : operands.register(operand);
        Op op = bits instanceof Binding ? sizes.pick(type, Op.MOVL, Op.MOVQ) : sizes.load(type);
        selector.emit(op, bits, operands.result());
      }
      default -> throw new IllegalArgumentException(value.op() + " has reached the back end");
    }
  }

  /** Outside a loop, a constant is not worth a register. */
  Argument source(Value value) {
    if (value instanceof Value.Literal literal && literal.bits != 0 && !selector.isInLoop()) {
      return MemoryOperand.at(new MemoryOperand.Named(data(value.type(), literal.bits)), 0);
    }
    return operands.readable(value);
  }

  private void binary(Value value, Op op, boolean commutes) {
    int first = commutes && isInMemory(value.operand(0)) && !isInMemory(value.operand(1)) ? 1 : 0;
    Argument source = source(value.operand(1 - first));
    Binding result = operands.resultOver(selector.virtual(value.operand(first)));
    if (commutes && source instanceof Binding other) {
      result.alternative = other;
    }
    selector.emit(op, source, result).keepsFlags = true;
  }

  private boolean isInMemory(Value value) {
    return value instanceof Value.Literal || operands.isFoldable(value);
  }

  /** These write only part of their destination, and so wait for whatever was there before. */
  private void inPlace(Value operand, Op op) {
    Binding result = operands.resultOver(selector.virtual(operand));
    selector.expand(out -> out.emit(op, out.register(result), out.register(result)), result);
  }

  private void round(Value value, int mode) {
    Op op = sizes.pick(value.type(), Op.ROUNDSS, Op.ROUNDSD);
    Binding result = operands.resultOver(selector.virtual(value.operand(0)));
    selector.expand(
        out -> out.emit(op, new Immediate(mode), out.register(result), out.register(result)),
        result);
  }

  private void fromInteger(Value operand, Scalar type) {
    Op toSingle = sizes.pick(operand.type(), Op.CVTSL2SS, Op.CVTSQ2SS);
    Op toDouble = sizes.pick(operand.type(), Op.CVTSL2SD, Op.CVTSQ2SD);
    Argument integer = operands.readable(operand);
    Binding result = operands.result();
    selector.expand(
        out -> {
          out.emit(Op.XORPS, out.register(result), out.register(result));
          out.emit(
              sizes.pick(type, toSingle, toDouble), out.operand(integer), out.register(result));
        },
        integer,
        result);
  }

  private Virtual negate(Virtual operand, Virtual result) {
    Virtual sign = selector.constant(result.type, 1L << result.type.bits() - 1);
    selector.emit(Op.XORPS, use(sign), update(operand, result));
    return result;
  }

  /**
   * For a NaN or two zeros the instruction gives its second operand. Doing it both ways and merging
   * the bits lets the NaN or the negative zero win.
   */
  private void minimum(Virtual left, Virtual right, Virtual result) {
    Op op = sizes.pick(result.type, Op.MINSS, Op.MINSD);
    Virtual oneWay = selector.temporary(result.type);
    Virtual otherWay = selector.temporary(result.type);
    selector.emit(op, use(right), update(left, oneWay));
    selector.emit(op, use(left), update(right, otherWay));
    selector.emit(Op.ORPS, use(otherWay), update(oneWay, result));
  }

  private void maximum(Value value) {
    Virtual least = selector.temporary(value.type());
    minimum(
        negate(selector.virtual(value.operand(0)), selector.temporary(value.type())),
        negate(selector.virtual(value.operand(1)), selector.temporary(value.type())),
        least);
    negate(least, selector.virtual(value));
  }
}
