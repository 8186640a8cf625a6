package jgo.compile.constant;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ArithmeticTest {
  @Property(seed = "1", tries = 500)
  void integersAgreeWithBigInteger(@ForAll long left, @ForAll long right) {
    BigInteger x = BigInteger.valueOf(left);
    BigInteger y = BigInteger.valueOf(right);
    assertEquals(x.add(y), IntConstant.of(left).add(IntConstant.of(right)).bigValue());
    assertEquals(x.multiply(y), IntConstant.of(left).multiply(IntConstant.of(right)).bigValue());
    assertEquals(x.negate(), IntConstant.of(left).negate().bigValue());
    assertEquals(
        x.shiftLeft((int) right & 127),
        IntConstant.of(left).shiftLeft((int) right & 127).bigValue());
    if (right != 0) {
      assertEquals(x.divide(y), IntConstant.of(left).divide(IntConstant.of(right)).bigValue());
    }
  }

  /** The hardware rounds the exact result once, and so must we. Adding 0 clears a zero's sign. */
  @Property(seed = "2", tries = 1000)
  void roundingAgreesWithTheHardware(@ForAll long leftBits, @ForAll long rightBits) {
    double left = Double.longBitsToDouble(leftBits * 0x9E3779B97F4A7C15L);
    double right = Double.longBitsToDouble(rightBits);
    Assume.that(Double.isFinite(left) && Double.isFinite(right) && right != 0);
    FloatConstant x = FloatConstant.of(left);
    FloatConstant y = FloatConstant.of(right);
    assertEquals(left + right + 0, x.add(y).doubleValue());
    assertEquals(left * right + 0, x.multiply(y).doubleValue());
    assertEquals(left / right + 0, x.divide(y).doubleValue());
    assertEquals((float) left + 0, x.floatValue());
  }
}
