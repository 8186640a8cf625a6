package jgo.nm.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Spells the parts of declarations, whichever compiler described them. */
final class GoSyntax {
  /** Enough digits for any float64, and for most constants as their authors wrote them. */
  static final MathContext PRECISION = new MathContext(36);

  private static final int LONGEST_PLAIN_EXPONENT = 20;
  private static final String ESCAPED = "\007\b\f\n\r\t\013\\";
  private static final String ESCAPES = "abfnrtv\\";

  /** A parameter or result. Its name may be empty. */
  record Parameter(String name, String type) {
    @Override
    public String toString() {
      return name.isEmpty() ? type : name + " " + type;
    }
  }

  private GoSyntax() {}

  static boolean isExported(String name) {
    return !name.isEmpty() && Character.getType(name.codePointAt(0)) == Character.UPPERCASE_LETTER;
  }

  /** Returns what follows a function's name. */
  static String signature(List<Parameter> parameters, List<Parameter> results) {
    if (results.isEmpty()) {
      return list(parameters);
    }
    boolean isBare = results.size() == 1 && results.getFirst().name.isEmpty();
    return list(parameters) + " " + (isBare ? results.getFirst().type : list(results));
  }

  static String channel(boolean sends, boolean receives, String element) {
    if (sends && receives) {
      return element.startsWith("<-") ? "chan (" + element + ")" : "chan " + element;
    }
    return (sends ? "chan<- " : "<-chan ") + element;
  }

  /** Takes an empty type for an untyped constant. */
  static Api.Declaration constant(String name, String type, String value) {
    return new Api.Declaration(
        Api.Kind.CONST,
        name,
        "const " + new Parameter(name, type).toString().strip() + " = " + value);
  }

  static Api.Declaration method(String type, Parameter receiver, String name, String signature) {
    return new Api.Declaration(
        Api.Kind.METHOD, type + "." + name, "func (" + receiver + ") " + name + signature);
  }

  /** Returns a literal that is a floating-point one even if the value is whole. */
  static String real(BigDecimal value) {
    BigDecimal rounded = value.round(PRECISION).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (Math.abs(exponent) > LONGEST_PLAIN_EXPONENT) {
      return rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
    return rounded.toPlainString() + (rounded.scale() > 0 ? "" : ".0");
  }

  static String complex(String real, String imaginary) {
    return real
        + (imaginary.startsWith("-") ? " - " + imaginary.substring(1) : " + " + imaginary)
        + "i";
  }

  static String rune(BigInteger value) {
    boolean isCharacter =
        value.signum() >= 0
            && value.bitLength() < Integer.SIZE
            && Character.isValidCodePoint(value.intValue())
            && Character.getType(value.intValue()) != Character.SURROGATE;
    return isCharacter ? "'" + escape(value.intValue(), '\'') + "'" : value.toString();
  }

  /** Text that is not UTF-8 is spelled byte by byte. */
  static String quote(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    StringBuilder quoted = new StringBuilder("\"");
    if (Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) {
      text.codePoints().forEach(character -> quoted.append(escape(character, '"')));
    } else {
      for (byte each : bytes) {
        quoted.append(each < 0 ? "\\x" + HexFormat.of().toHexDigits(each) : escape(each, '"'));
      }
    }
    return quoted.append('"').toString();
  }

  private static String escape(int character, char quote) {
    int known = ESCAPED.indexOf(character);
    if (known >= 0 || character == quote) {
      return "\\" + (known >= 0 ? ESCAPES.charAt(known) : quote);
    }
    return switch (Character.getType(character)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.UNASSIGNED,
          Character.PRIVATE_USE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          (character < 0x80 ? "\\x%02x" : character <= Character.MAX_VALUE ? "\\u%04x" : "\\U%08x")
              .formatted(character);
      default -> Character.toString(character);
    };
  }

  private static String list(List<Parameter> parameters) {
    boolean named = parameters.stream().anyMatch(each -> !each.name.isEmpty());
    return parameters.stream()
        .map(each -> named && each.name.isEmpty() ? "_ " + each.type : each.toString())
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
