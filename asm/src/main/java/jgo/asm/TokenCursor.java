package jgo.asm;

import java.util.List;
import jgo.arch.AssemblyException;
import jgo.arch.Position;

/** Reads the tokens of a statement or an operand. Past the last one it gives an end token. */
final class TokenCursor {
  private final List<Token> tokens;
  private final Token end;
  private int next;

  TokenCursor(List<Token> tokens, Position position) {
    this.tokens = tokens;
    this.end = new Token(Token.Kind.END, "", position, false);
  }

  boolean atEnd() {
    return next >= tokens.size();
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead) : end;
  }

  Token next() {
    Token token = peek();
    next++;
    return token;
  }

  boolean accept(String punctuation) {
    boolean found = peek().is(punctuation);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String punctuation) {
    if (!accept(punctuation)) {
      throw unexpected("'" + punctuation + "'");
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw unexpected("end of operand");
    }
  }

  Token name() {
    if (peek().kind() != Token.Kind.NAME) {
      throw unexpected("identifier");
    }
    return next();
  }

  boolean contains(Token.Kind kind) {
    for (Token token : tokens) {
      if (token.kind() == kind) {
        return true;
      }
    }
    return false;
  }

  AssemblyException unexpected(String wanted) {
    return error("expected " + wanted + ", found " + (atEnd() ? "nothing" : peek()));
  }

  /** Returns an error that quotes all the tokens. */
  AssemblyException error(String message) {
    final int longest = 80;
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < tokens.size() && text.length() < longest; i++) {
      text.append(i > 0 && tokens.get(i).spaced() ? " " : "").append(tokens.get(i).text());
    }
    return end.error(message + " in \"" + text + (text.length() < longest ? "\"" : "...\""));
  }
}
