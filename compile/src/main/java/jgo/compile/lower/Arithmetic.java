package jgo.compile.lower;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.FloatConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Operator;
import jgo.compile.types.Basic;

/** Go's operators on numbers, and its constants. */
final class Arithmetic {
  private Arithmetic() {}

  /** Returns the bits of each part of a constant number or boolean. */
  static long[] bitsOf(Basic type, Constant value) {
    if (value instanceof BoolConstant(boolean truth)) {
      return new long[] {truth ? 1 : 0};
    }
    if (type.isInteger()) {
      return new long[] {Constants.toInt(value).longValue()};
    }
    ComplexConstant number = Constants.toComplex(value);
    boolean single = type == Basic.FLOAT32 || type == Basic.COMPLEX64;
    long real = floatBits(number.real(), single);
    return type.isFloat()
        ? new long[] {real}
        : new long[] {real, floatBits(number.imaginary(), single)};
  }

  static Operand constant(Emitter emitter, Shape shape, Constant value) {
    if (value instanceof StringConstant string) {
      return Strings.constant(emitter, shape, string.bytes());
    }
    long[] bits = bitsOf(shape.basic(), value);
    Value[] values = new Value[bits.length];
    Arrays.setAll(values, i -> emitter.literal(shape.scalar(), bits[i]));
    return Operand.of(shape, values);
  }

  static Operand unary(Emitter emitter, Operator operator, Operand operand) {
    Op op =
        switch (operator) {
          case NOT -> Op.NOT;
          case COMPLEMENT -> Op.COMPLEMENT;
          default -> operand.scalar().type().isFloat() ? Op.FLOAT_NEGATE : Op.NEGATE;
        };
    Value[] values = new Value[operand.values().length];
    Arrays.setAll(values, i -> emitter.apply(op, operand.part(i)));
    return Operand.of(operand.shape(), values);
  }

  /** Applies an operator that is neither a comparison nor logical. */
  static Operand binary(Emitter emitter, Operator operator, Operand left, Operand right) {
    Shape shape = left.shape();
    if (shape.basic().isString()) {
      return Strings.concatenate(emitter, shape, List.of(left, right));
    }
    if (shape.basic().isComplex()) {
      return Operand.of(shape, complex(emitter, operator, left.values(), right.values()));
    }
    if (shape.basic().isFloat()) {
      return Operand.of(shape, emitter.apply(floatOp(operator), left.scalar(), right.scalar()));
    }
    return Operand.of(shape, integer(emitter, operator, left, right));
  }

  /** Returns the lesser or the greater of two ordered values. */
  static Operand extreme(Emitter emitter, boolean greatest, Operand left, Operand right) {
    if (left.shape().basic().isFloat()) {
      Op op = greatest ? Op.FLOAT_MAXIMUM : Op.FLOAT_MINIMUM;
      return Operand.of(left.shape(), emitter.apply(op, left.scalar(), right.scalar()));
    }
    Value takeRight =
        Comparisons.order(emitter, greatest ? Operator.LESS : Operator.GREATER, left, right);
    Value[] values = new Value[left.values().length];
    Arrays.setAll(values, i -> emitter.select(takeRight, right.part(i), left.part(i)));
    return Operand.of(left.shape(), values);
  }

  static Value resizeFloat(Emitter emitter, Value value, Scalar type) {
    return value.type() == type ? value : emitter.emit(Op.FLOAT_TO_FLOAT, type, value);
  }

  private static long floatBits(FloatConstant value, boolean single) {
    return single
        ? Float.floatToRawIntBits(value.floatValue())
        : Double.doubleToRawLongBits(value.doubleValue());
  }

  private static Value integer(Emitter emitter, Operator operator, Operand left, Operand right) {
    Value x = left.scalar();
    Value y = right.scalar();
    boolean unsigned = left.shape().basic().isUnsigned();
    return switch (operator) {
      case ADD -> emitter.apply(Op.ADD, x, y);
      case SUBTRACT -> emitter.apply(Op.SUBTRACT, x, y);
      case MULTIPLY -> emitter.apply(Op.MULTIPLY, x, y);
      case AND -> emitter.apply(Op.AND, x, y);
      case OR -> emitter.apply(Op.OR, x, y);
      case XOR -> emitter.apply(Op.XOR, x, y);
      case AND_NOT -> emitter.apply(Op.AND, x, emitter.apply(Op.COMPLEMENT, y));
      case DIVIDE -> divide(emitter, unsigned ? Op.DIVIDE_UNSIGNED : Op.DIVIDE_SIGNED, x, y);
      case REMAINDER ->
          divide(emitter, unsigned ? Op.REMAINDER_UNSIGNED : Op.REMAINDER_SIGNED, x, y);
      case SHIFT_LEFT -> shift(emitter, Op.SHIFT_LEFT, x, right);
      case SHIFT_RIGHT ->
          shift(emitter, unsigned ? Op.SHIFT_RIGHT_UNSIGNED : Op.SHIFT_RIGHT_SIGNED, x, right);
      default -> throw new IllegalArgumentException(operator + " on integers");
    };
  }

  private static Value divide(Emitter emitter, Op op, Value dividend, Value divisor) {
    if (divisor.op() != Op.CONSTANT || divisor.isLiteral(0)) {
      emitter.panicIf(emitter.isZero(divisor), "panicdivide");
    }
    return emitter.apply(op, dividend, divisor);
  }

  private static Value shift(Emitter emitter, Op op, Value value, Operand amount) {
    Value count = amount.scalar();
    int width = value.type().bits();
    if (count instanceof Value.Literal literal && literal.bits >= 0 && literal.bits < width) {
      return emitter.apply(op, value, count);
    }
    if (!amount.shape().basic().isUnsigned()) {
      Value negative = emitter.compare(Op.LESS, count, emitter.literal(count.type(), 0));
      emitter.panicIf(negative, "panicshift");
    }
    Value inRange = emitter.compare(Op.BELOW, count, emitter.literal(count.type(), width));
    if (op == Op.SHIFT_RIGHT_SIGNED) {
      Value limit = emitter.literal(count.type(), width - 1);
      return emitter.apply(op, value, emitter.select(inRange, count, limit));
    }
    Value shifted = emitter.apply(op, value, count);
    return emitter.select(inRange, shifted, emitter.literal(value.type(), 0));
  }

  private static Op floatOp(Operator operator) {
    return switch (operator) {
      case ADD -> Op.FLOAT_ADD;
      case SUBTRACT -> Op.FLOAT_SUBTRACT;
      case MULTIPLY -> Op.FLOAT_MULTIPLY;
      case DIVIDE -> Op.FLOAT_DIVIDE;
      default -> throw new IllegalArgumentException(operator + " on floats");
    };
  }

  private static Value[] complex(Emitter emitter, Operator operator, Value[] x, Value[] y) {
    if (operator == Operator.ADD || operator == Operator.SUBTRACT) {
      Op op = floatOp(operator);
      return new Value[] {emitter.apply(op, x[0], y[0]), emitter.apply(op, x[1], y[1])};
    }
    // Products of either size are worked out in double precision, which avoids cancellation.
    Value a = resizeFloat(emitter, x[0], Scalar.F64);
    Value b = resizeFloat(emitter, x[1], Scalar.F64);
    Value c = resizeFloat(emitter, y[0], Scalar.F64);
    Value d = resizeFloat(emitter, y[1], Scalar.F64);
    BinaryOperator<Value> times = (p, q) -> emitter.apply(Op.FLOAT_MULTIPLY, p, q);
    Value[] wide =
        operator == Operator.DIVIDE
            ? emitter.callRuntime("complex128div", a, b, c, d)
            : new Value[] {
              emitter.apply(Op.FLOAT_SUBTRACT, times.apply(a, c), times.apply(b, d)),
              emitter.apply(Op.FLOAT_ADD, times.apply(a, d), times.apply(b, c))
            };
    Arrays.setAll(wide, i -> resizeFloat(emitter, wide[i], x[0].type()));
    return wide;
  }
}
