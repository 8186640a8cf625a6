package jgo.driver.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import jgo.driver.source.Header.Mention;

/**
 * Reads a file as far as its last import, or to the end if it may embed files. It stops quietly at
 * a syntax error, which the compiler will describe better.
 */
final class HeaderScanner {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final byte[] source;
  private int position;
  private int line = 1;
  private int lineStart;

  /** The last token: a word, a literal with its quotes, one other byte, or empty at the end. */
  private Mention token = new Mention("", 1, 1);

  private boolean beforeFirstToken = true;
  private final List<String> constraints = new ArrayList<>();
  private final List<String> oldConstraints = new ArrayList<>();
  private final List<Mention> imports = new ArrayList<>();
  private final List<Mention> embeds = new ArrayList<>();
  private final List<Mention> debugSettings = new ArrayList<>();

  /** A {@code +build} line counts only once a blank line follows it. */
  private int confirmedOldConstraints;

  private HeaderScanner(byte[] source) {
    this.source = source;
    if (new String(source, 0, Math.min(3, source.length), UTF_8).equals(BYTE_ORDER_MARK)) {
      position = 3;
      lineStart = 3;
    }
  }

  /**
   * Scans a Go or assembly file.
   *
   * @throws IllegalArgumentException if a directive is malformed
   */
  static Header scan(byte[] source) {
    return new HeaderScanner(source).header();
  }

  private Header header() {
    advance();
    beforeFirstToken = false;
    String packageName = "";
    if (accept("package")) {
      packageName = token.text();
      advance();
      importDeclarations();
    }
    if (imports.stream().anyMatch(mention -> mention.text().equals("embed"))) {
      while (position < source.length) {
        advance();
      }
    } else {
      embeds.clear();
    }
    return new Header(constraint(), packageName, imports, embeds, debugSettings);
  }

  private void importDeclarations() {
    while (accept("import")) {
      if (accept("(")) {
        while (!accept(")")) {
          if (!importSpecification()) {
            return;
          }
        }
      } else if (!importSpecification()) {
        return;
      }
    }
  }

  private boolean importSpecification() {
    if (!atString()) {
      advance();
    }
    if (!atString()) {
      return false;
    }
    try {
      String path = Words.split(token.text(), "").getFirst();
      imports.add(new Mention(path, token.line(), token.column()));
    } catch (IllegalArgumentException _) {
      return false;
    }
    advance();
    return true;
  }

  private boolean atString() {
    return token.text().startsWith("\"") || token.text().startsWith("`");
  }

  private boolean accept(String text) {
    boolean present = token.text().equals(text);
    if (present) {
      advance();
    }
    return present;
  }

  private void advance() {
    skipSpaceAndComments();
    int start = position;
    int startLine = line;
    int column = start - lineStart + 1;
    if (position < source.length) {
      byte first = next();
      if (first == '"' || first == '`' || first == '\'') {
        skipLiteral(first);
      } else if (isWordByte(first)) {
        while (isWordByte(peek(0))) {
          position++;
        }
      }
    }
    token = new Mention(new String(source, start, position - start, UTF_8), startLine, column);
  }

  private void skipLiteral(byte quote) {
    while (position < source.length) {
      byte current = next();
      if (current == quote || (current == '\n' && quote != '`')) {
        return;
      }
      if (current == '\\' && quote != '`' && position < source.length) {
        next();
      }
    }
  }

  /** Semicolons count as space: they say nothing about what is imported. */
  private void skipSpaceAndComments() {
    boolean blankLine = true;
    while (true) {
      byte current = peek(0);
      if (current == '/' && peek(1) == '/') {
        lineComment();
        blankLine = false;
      } else if (current == '/' && peek(1) == '*') {
        blockComment();
        blankLine = false;
      } else if (current == '\n') {
        if (blankLine && beforeFirstToken) {
          confirmedOldConstraints = oldConstraints.size();
        }
        blankLine = true;
        next();
      } else if (current == ' ' || current == '\t' || current == '\r' || current == ';') {
        position++;
      } else {
        return;
      }
    }
  }

  private void blockComment() {
    position += 2;
    while (position < source.length && !(peek(0) == '*' && peek(1) == '/')) {
      next();
    }
    position = Math.min(position + 2, source.length);
  }

  private void lineComment() {
    int start = position;
    while (position < source.length && source[position] != '\n') {
      position++;
    }
    String text = new String(source, start + 2, position - start - 2, UTF_8);
    int column = start - lineStart + 1;
    if (isDirective(text, "go:embed")) {
      for (String pattern : Words.split(argument(text, "go:embed"), "")) {
        embeds.add(new Mention(pattern, line, column));
      }
    } else if (beforeFirstToken) {
      if (isDirective(text, "go:build")) {
        constraints.add(argument(text, "go:build"));
      } else if (isDirective(text, "go:debug")) {
        debugSettings.add(new Mention(argument(text, "go:debug"), line, column));
      } else if (isDirective(text.strip(), "+build")) {
        oldConstraints.add(argument(text.strip(), "+build"));
      }
    }
  }

  private static boolean isDirective(String comment, String name) {
    return comment.startsWith(name)
        && (comment.length() == name.length()
            || Character.isWhitespace(comment.charAt(name.length())));
  }

  private static String argument(String comment, String name) {
    return comment.substring(name.length()).strip();
  }

  private String constraint() {
    if (constraints.size() > 1) {
      throw new IllegalArgumentException("multiple //go:build comments");
    }
    if (constraints.contains("")) {
      throw new IllegalArgumentException("parsing //go:build line: unexpected end of expression");
    }
    if (!constraints.isEmpty()) {
      return constraints.getFirst();
    }
    StringJoiner all = new StringJoiner("&&");
    for (String old : oldConstraints.subList(0, confirmedOldConstraints)) {
      StringJoiner any = new StringJoiner("||", "(", ")");
      for (String option : old.split("\\s+")) {
        boolean wellFormed = option.matches("!?[\\w.]+(,!?[\\w.]+)*");
        any.add(wellFormed ? option.replace(",", "&&") : "ignore");
      }
      all.add(any.toString());
    }
    return all.toString();
  }

  private byte peek(int ahead) {
    return position + ahead < source.length ? source[position + ahead] : 0;
  }

  private byte next() {
    byte current = source[position++];
    if (current == '\n') {
      line++;
      lineStart = position;
    }
    return current;
  }

  private static boolean isWordByte(byte value) {
    return value < 0 || value == '_' || Character.isLetterOrDigit(value);
  }
}
