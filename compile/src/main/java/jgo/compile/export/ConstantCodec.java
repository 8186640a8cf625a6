package jgo.compile.export;

import java.math.BigInteger;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constant;
import jgo.compile.constant.FloatConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.objfile.export.ConstantTag;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.ElementWriter;

/** Writes and reads the values of constants. */
final class ConstantCodec {

  private static final int LARGEST_FRACTION_EXPONENT = 1 << 14;
  private static final int MANTISSA_BITS = 512;

  private ConstantCodec() {}

  static void write(ElementWriter out, Constant value) {
    out.bool(value instanceof ComplexConstant);
    switch (value) {
      case BoolConstant bool -> out.code(ConstantTag.BOOL).bool(bool.value());
      case StringConstant string -> out.code(ConstantTag.STRING).bytes(string.toByteArray());
      case IntConstant small when small.fitsLong() ->
          out.code(ConstantTag.SMALL_INTEGER).signed(small.longValue());
      case IntConstant large -> writeInteger(out.code(ConstantTag.INTEGER), large.bigValue());
      case FloatConstant real -> writeReal(out, real);
      case ComplexConstant complex -> {
        writeReal(out, complex.real());
        writeReal(out, complex.imaginary());
      }
    }
  }

  static Constant read(ElementReader in) {
    return in.bool()
        ? new ComplexConstant((FloatConstant) readScalar(in), (FloatConstant) readScalar(in))
        : readScalar(in);
  }

  private static void writeReal(ElementWriter out, FloatConstant value) {
    long exponent = value.exponent();
    if (Math.abs(exponent) <= LARGEST_FRACTION_EXPONENT) {
      out.code(ConstantTag.FRACTION);
      writeInteger(out, value.numerator().shiftLeft((int) Math.max(exponent, 0)));
      writeInteger(out, value.denominator().shiftLeft((int) Math.max(-exponent, 0)));
      return;
    }
    int scale = MANTISSA_BITS + value.denominator().bitLength();
    BigInteger mantissa = value.numerator().abs().shiftLeft(scale).divide(value.denominator());
    String sign = value.signum() < 0 ? "-" : "+";
    out.code(ConstantTag.FLOAT)
        .text(sign + "0x" + mantissa.toString(16) + "p" + (exponent - scale));
  }

  private static void writeInteger(ElementWriter out, BigInteger value) {
    out.bytes(value.abs().toByteArray()).bool(value.signum() < 0);
  }

  private static Constant readScalar(ElementReader in) {
    return switch (ConstantTag.ALL.get(in.count())) {
      case BOOL -> BoolConstant.of(in.bool());
      case STRING -> StringConstant.of(in.bytes());
      case SMALL_INTEGER -> IntConstant.of(in.signed());
      case INTEGER -> IntConstant.of(in.integer());
      case FRACTION -> FloatConstant.of(in.integer(), in.integer(), 0);
      case FLOAT -> parseFloat(in.text());
    };
  }

  private static FloatConstant parseFloat(String text) {
    int split = text.indexOf('p');
    BigInteger mantissa = new BigInteger(text.substring(0, split).replace("0x", ""), 16);
    return FloatConstant.of(mantissa, BigInteger.ONE, Long.parseLong(text.substring(split + 1)));
  }
}
