package jgo.compile.backend.select;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** What every processor's shifts have in common. */
public final class Shifts {
  private Shifts() {}

  /** Returns a simpler value that is the same modulo a power of two of at most 64. */
  public static Value lowBits(Value count, int modulus) {
    Value value = count;
    while (value.op() == Op.ZERO_EXTEND
        || value.op() == Op.SIGN_EXTEND
        || value.op() == Op.TRUNCATE
        || (value.op() == Op.AND
            && value.operand(1) instanceof Value.Literal mask
            && (~mask.bits & modulus - 1) == 0)) {
      value = value.operand(0);
    }
    return value;
  }
}
