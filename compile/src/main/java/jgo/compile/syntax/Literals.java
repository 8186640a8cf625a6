package jgo.compile.syntax;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constant;
import jgo.compile.constant.FloatConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression.Literal;
import org.jspecify.annotations.Nullable;

/** The values of basic literals. */
public final class Literals {
  private static final Pattern QUOTED =
      Pattern.compile(
          "`[^`]*`|\"(?:[^\"\\\\]|\\\\(?:[abfnrtv\\\\\"]|[0-3][0-7]{2}"
              + "|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00\\p{XDigit}{6}))*+\"");

  private Literals() {}

  /** The value of a well-formed literal; null if its exponent is beyond all reason. */
  public static @Nullable Constant value(Literal literal) {
    String text = literal.text();
    return switch (literal.kind()) {
      case INTEGER -> integer(text);
      case FLOAT -> real(text);
      case IMAGINARY -> {
        FloatConstant imaginary = real(text.substring(0, text.length() - 1));
        yield imaginary == null ? null : new ComplexConstant(FloatConstant.ZERO, imaginary);
      }
      case RUNE -> IntConstant.of(rune(text));
      case STRING -> string(text);
    };
  }

  /** The value of a well-formed string literal, given as source bytes. */
  public static StringConstant string(String text) {
    String body = text.substring(1, text.length() - 1);
    if (text.charAt(0) == '`') {
      return new StringConstant(body.replace("\r", ""));
    }
    if (body.indexOf('\\') < 0) {
      return new StringConstant(body);
    }
    StringBuilder bytes = new StringBuilder(body.length());
    for (int i = 0; i < body.length(); ) {
      if (body.charAt(i) != '\\') {
        bytes.append(body.charAt(i++));
        continue;
      }
      char kind = body.charAt(i + 1);
      if (kind == 'u' || kind == 'U') {
        bytes.append(StringConstant.ofRune(escape(body, i)).bytes());
      } else {
        bytes.append((char) escape(body, i));
      }
      i += escapeLength(kind);
    }
    return new StringConstant(bytes.toString());
  }

  /** The text that a quoted word stands for, or null if it is no string literal. */
  static @Nullable String unquote(String word) {
    return QUOTED.matcher(word).matches()
        ? string(StringConstant.ofText(word).bytes()).text()
        : null;
  }

  private static int rune(String text) {
    return text.charAt(1) == '\\'
        ? escape(text, 1)
        : new StringConstant(text).text().codePointAt(1);
  }

  private static int escapeLength(char kind) {
    return switch (kind) {
      case 'x', '0', '1', '2', '3' -> 4;
      case 'u' -> 6;
      case 'U' -> 10;
      default -> 2;
    };
  }

  private static int escape(String text, int backslash) {
    char kind = text.charAt(backslash + 1);
    int end = backslash + escapeLength(kind);
    return switch (kind) {
      case 'x', 'u', 'U' -> Integer.parseInt(text, backslash + 2, end, 16);
      case '0', '1', '2', '3' -> Integer.parseInt(text, backslash + 1, end, 8);
      default -> "\007\b\f\n\r\t\013\\'\"".charAt("abfnrtv\\'\"".indexOf(kind));
    };
  }

  private static int prefixedRadix(String text) {
    if (text.length() < 2 || text.charAt(0) != '0') {
      return 0;
    }
    return switch (text.charAt(1)) {
      case 'x', 'X' -> 16;
      case 'o', 'O' -> 8;
      case 'b', 'B' -> 2;
      default -> 0;
    };
  }

  private static IntConstant integer(String literal) {
    String text = literal.replace("_", "");
    int radix = prefixedRadix(text);
    String digits = radix == 0 ? text : text.substring(2);
    if (radix == 0) {
      radix = text.charAt(0) == '0' ? 8 : 10;
    }
    return digits.length() <= 15
        ? IntConstant.of(Long.parseLong(digits, radix))
        : IntConstant.of(new BigInteger(digits, radix));
  }

  private static @Nullable FloatConstant real(String literal) {
    String text = literal.replace("_", "").toLowerCase(Locale.ROOT);
    int radix = prefixedRadix(text);
    int mark = text.indexOf(radix == 16 ? 'p' : 'e');
    String mantissa = text.substring(radix == 0 ? 0 : 2, mark < 0 ? text.length() : mark);
    int point = mantissa.indexOf('.');
    long fractionDigits = point < 0 ? 0 : mantissa.length() - point - 1;
    BigInteger digits = new BigInteger(mantissa.replace(".", ""), radix == 0 ? 10 : radix);
    BigInteger power = mark < 0 ? BigInteger.ZERO : new BigInteger(text.substring(mark + 1));
    if (digits.signum() == 0) {
      return FloatConstant.ZERO;
    }
    if (power.bitLength() > 40) {
      return power.signum() < 0 ? FloatConstant.ZERO : null;
    }
    FloatConstant value =
        radix == 0
            ? FloatConstant.of(digits)
                .multiply(FloatConstant.powerOfTen(power.longValue() - fractionDigits))
            : FloatConstant.of(digits, BigInteger.ONE, power.longValue() - 4 * fractionDigits);
    return value.magnitude() > Integer.MAX_VALUE ? null : value;
  }
}
