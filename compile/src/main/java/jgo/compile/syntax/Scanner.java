package jgo.compile.syntax;

import java.nio.charset.StandardCharsets;
import jgo.compile.syntax.Expression.LiteralKind;
import org.jspecify.annotations.Nullable;

/** Splits a file into tokens, one at a time. The fields describe the current token. */
final class Scanner {
  Token token = Token.SEMICOLON;
  int position;

  /** A name; a literal's bytes; or, for a semicolon, what stood in the source. */
  String text = "";

  Operator operator = Operator.ADD;
  LiteralKind literalKind = LiteralKind.INTEGER;

  private final Cursor in;
  private final Comments comments;
  private final LiteralScanner literals;
  private final WordTable words = new WordTable();

  Scanner(Cursor in, Comments comments) {
    this.in = in;
    this.comments = comments;
    this.literals = new LiteralScanner(in);
  }

  boolean isMalformed() {
    return literals.isMalformed();
  }

  void next() {
    boolean newlineEnds = token.endsStatement();
    Token scanned;
    do {
      skipSpace(newlineEnds);
      position = in.file.base() + in.offset;
      scanned = scan(newlineEnds);
    } while (scanned == null);
    token = scanned;
  }

  private void skipSpace(boolean newlineEnds) {
    byte[] bytes = in.bytes;
    int at = in.offset;
    for (; at < bytes.length; at++) {
      byte next = bytes[at];
      if (next != ' ' && next != '\t' && next != '\r' && (next != '\n' || newlineEnds)) {
        break;
      }
    }
    in.offset = at;
  }

  /** Null if what was there makes no token. */
  private @Nullable Token scan(boolean newlineEnds) {
    int first = in.peek();
    if (isAsciiLetter(first) || first >= 0x80) {
      return word();
    }
    if (isDigit(first)
        || first == '"'
        || first == '`'
        || first == '\''
        || first == '.' && isDigit(in.peek(1))) {
      int start = in.offset;
      literalKind = literals.scan();
      text = new String(in.bytes, start, in.offset - start, StandardCharsets.ISO_8859_1);
      return Token.LITERAL;
    }
    if (first == Cursor.END) {
      return newlineEnds ? semicolon("EOF") : Token.EOF;
    }
    in.offset++;
    if (first == '/' && (in.peek() == '/' || in.peek() == '*')) {
      boolean endsLine = in.bytes[in.offset++] == '/' ? lineComment() : generalComment();
      return endsLine && newlineEnds ? semicolon("newline") : null;
    }
    return punctuation(first);
  }

  private @Nullable Token punctuation(int first) {
    return switch (first) {
      case '\n' -> semicolon("newline");
      case ';' -> semicolon("semicolon");
      case '(' -> Token.LEFT_PAREN;
      case ')' -> Token.RIGHT_PAREN;
      case '[' -> Token.LEFT_BRACKET;
      case ']' -> Token.RIGHT_BRACKET;
      case '{' -> Token.LEFT_BRACE;
      case '}' -> Token.RIGHT_BRACE;
      case ',' -> Token.COMMA;
      case ':' -> in.skip('=') ? Token.DEFINE : Token.COLON;
      case '.' -> in.peek(1) == '.' && in.skip('.') && in.skip('.') ? Token.ELLIPSIS : Token.DOT;
      case '+' -> in.skip('+') ? with(Token.INCREMENT, Operator.ADD) : arithmetic(Operator.ADD);
      case '-' ->
          in.skip('-') ? with(Token.INCREMENT, Operator.SUBTRACT) : arithmetic(Operator.SUBTRACT);
      case '*' -> with(in.skip('=') ? Token.ASSIGN_OPERATOR : Token.STAR, Operator.MULTIPLY);
      case '/' -> arithmetic(Operator.DIVIDE);
      case '%' -> arithmetic(Operator.REMAINDER);
      case '^' -> arithmetic(Operator.XOR);
      case '|' -> in.skip('|') ? plain(Operator.LOGICAL_OR) : arithmetic(Operator.OR);
      case '&' ->
          in.skip('&')
              ? plain(Operator.LOGICAL_AND)
              : arithmetic(in.skip('^') ? Operator.AND_NOT : Operator.AND);
      case '<' -> {
        if (in.skip('-')) {
          yield Token.ARROW;
        }
        yield in.skip('<')
            ? arithmetic(Operator.SHIFT_LEFT)
            : plain(in.skip('=') ? Operator.LESS_OR_EQUAL : Operator.LESS);
      }
      case '>' ->
          in.skip('>')
              ? arithmetic(Operator.SHIFT_RIGHT)
              : plain(in.skip('=') ? Operator.GREATER_OR_EQUAL : Operator.GREATER);
      case '=' -> in.skip('=') ? plain(Operator.EQUAL) : Token.ASSIGN;
      case '!' -> plain(in.skip('=') ? Operator.NOT_EQUAL : Operator.NOT);
      case '~' -> plain(Operator.TILDE);
      default -> {
        if (first != 0) {
          in.error(in.offset - 1, "invalid character " + Cursor.describe(first));
        }
        yield null;
      }
    };
  }

  private Token semicolon(String written) {
    text = written;
    return Token.SEMICOLON;
  }

  private Token with(Token kind, Operator scanned) {
    operator = scanned;
    return kind;
  }

  private Token plain(Operator scanned) {
    return with(Token.OPERATOR, scanned);
  }

  private Token arithmetic(Operator scanned) {
    return with(in.skip('=') ? Token.ASSIGN_OPERATOR : Token.OPERATOR, scanned);
  }

  private @Nullable Token word() {
    byte[] bytes = in.bytes;
    int start = in.offset;
    int end = start;
    while (end < bytes.length) {
      int next = bytes[end];
      if (isAsciiLetter(next) || isDigit(next)) {
        end++;
      } else if (next < 0) {
        int rune = in.rune(end);
        if (end == start && (rune == Cursor.MALFORMED || rune == Cursor.BYTE_ORDER_MARK)) {
          in.offset += Cursor.width(rune);
          return null;
        }
        checkIdentifierRune(rune, end, end == start);
        end += Cursor.width(rune);
      } else {
        break;
      }
    }
    in.offset = end;
    WordTable.Word word = words.find(bytes, start, end);
    text = word.text();
    return word.token();
  }

  private void checkIdentifierRune(int rune, int at, boolean first) {
    if (rune == Cursor.MALFORMED || rune == Cursor.BYTE_ORDER_MARK || Character.isLetter(rune)) {
      return;
    }
    if (!Character.isDigit(rune)) {
      in.error(at, "invalid character " + Cursor.describe(rune) + " in identifier");
    } else if (first) {
      in.error(at, "identifier cannot begin with digit " + Cursor.describe(rune));
    }
  }

  private boolean lineComment() {
    byte[] bytes = in.bytes;
    int end = in.offset;
    while (end < bytes.length && bytes[end] != '\n') {
      end++;
    }
    comments.lineComment(in.offset, end);
    in.offset = end;
    return true;
  }

  /** Whether the comment spans lines, and so acts as a newline. */
  private boolean generalComment() {
    int start = in.offset;
    boolean spansLines = false;
    for (; in.peek() != '*' || in.peek(1) != '/'; in.offset++) {
      if (in.peek() == Cursor.END) {
        in.error(start - 2, "comment not terminated");
        return spansLines;
      }
      spansLines |= in.peek() == '\n';
    }
    comments.generalComment(start, in.offset);
    in.offset += 2;
    return spansLines;
  }

  private static boolean isAsciiLetter(int character) {
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'z' || character == '_';
  }

  private static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }
}
