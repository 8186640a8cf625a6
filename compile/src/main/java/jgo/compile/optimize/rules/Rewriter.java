package jgo.compile.optimize.rules;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Makes the values that a rule needs, just before the one being rewritten. */
public interface Rewriter {
  Value literal(Scalar type, long bits);

  /** Returns a value for an operation, itself simplified. */
  Value make(Op op, Scalar type, Value... operands);

  /** Makes an operation whose type is that of its first operand. */
  default Value make(Op op, Value left, Value right) {
    return make(op, left.type(), left, right);
  }

  default Value make(Op op, Value left, long right) {
    return make(op, left, literal(left.type(), right));
  }

  default Value truth(boolean holds) {
    return literal(Scalar.I8, holds ? 1 : 0);
  }

  /** Changes the width of an integer, filling with zeros. */
  default Value resize(Value value, Scalar type) {
    if (value.type() == type) {
      return value;
    }
    return make(type.bits() < value.type().bits() ? Op.TRUNCATE : Op.ZERO_EXTEND, type, value);
  }
}
