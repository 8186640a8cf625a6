package jgo.asm;

/** Evaluates constant expressions: unsigned, in 64 bits, with the precedence of Go's operators. */
final class Expressions {
  private static final int MAXIMUM_NESTING = 200;

  private final TokenCursor tokens;
  private int nesting;

  Expressions(TokenCursor tokens) {
    this.tokens = tokens;
  }

  long sum() {
    long value = product();
    while (true) {
      if (tokens.accept("+")) {
        value += product();
      } else if (tokens.accept("-")) {
        value -= product();
      } else if (tokens.accept("|")) {
        value |= product();
      } else if (tokens.accept("^")) {
        value ^= product();
      } else {
        return value;
      }
    }
  }

  private long product() {
    long value = factor();
    while (true) {
      if (tokens.accept("*")) {
        value *= factor();
      } else if (tokens.accept("/")) {
        value = Long.divideUnsigned(notNegative(value, "divide"), divisor());
      } else if (tokens.accept("%")) {
        value = Long.remainderUnsigned(notNegative(value, "modulo"), divisor());
      } else if (tokens.accept("<<")) {
        long count = notNegative(factor(), "shift count");
        value = count < Long.SIZE ? value << count : 0;
      } else if (tokens.accept(">>")) {
        long count = notNegative(factor(), "shift count");
        value = count < Long.SIZE ? notNegative(value, "right shift") >>> count : 0;
      } else if (tokens.accept("&")) {
        value &= factor();
      } else {
        return value;
      }
    }
  }

  long factor() {
    enter();
    long value;
    if (tokens.accept("+")) {
      value = factor();
    } else if (tokens.accept("-")) {
      value = -factor();
    } else if (tokens.accept("~")) {
      value = ~factor();
    } else if (tokens.accept("(")) {
      value = sum();
      tokens.expect(")");
    } else if (tokens.peek().kind() == Token.Kind.INTEGER) {
      value = Literals.integer(tokens.next());
    } else if (tokens.peek().kind() == Token.Kind.CHARACTER) {
      value = Literals.character(tokens.next());
    } else {
      throw tokens.unexpected("an integer constant");
    }
    nesting--;
    return value;
  }

  /** Reads a floating-point constant, which may have signs and parentheses but no arithmetic. */
  double floating() {
    enter();
    if (tokens.accept("+")) {
      return floating();
    } else if (tokens.accept("-")) {
      return -floating();
    } else if (tokens.accept("(")) {
      double value = floating();
      tokens.expect(")");
      return value;
    } else if (tokens.peek().kind() != Token.Kind.FLOAT) {
      throw tokens.unexpected("a floating-point constant");
    }
    return Literals.floating(tokens.next());
  }

  private void enter() {
    if (++nesting > MAXIMUM_NESTING) {
      throw tokens.error("expression nested too deeply");
    }
  }

  private long divisor() {
    long value = factor();
    if (value == 0) {
      throw tokens.error("division by zero");
    }
    return value;
  }

  /** Refuses the cases in which a reader might expect signed arithmetic. */
  private long notNegative(long value, String operation) {
    if (value < 0) {
      throw tokens.error(operation + " of value with high bit set");
    }
    return value;
  }
}
