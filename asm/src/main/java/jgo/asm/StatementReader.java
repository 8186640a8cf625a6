package jgo.asm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jgo.arch.AssemblyException;

/** Groups tokens into statements, which end at a newline or a semicolon. */
final class StatementReader {
  private final Preprocessor tokens;
  private final Consumer<AssemblyException> errors;

  StatementReader(Preprocessor tokens, Consumer<AssemblyException> errors) {
    this.tokens = tokens;
    this.errors = errors;
  }

  /**
   * Passes on every statement. One that is malformed or refused is reported, and reading goes on.
   */
  void forEach(Consumer<Statement> action) {
    List<Token> line = new ArrayList<>();
    for (Token token = tokens.next(); token.kind() != Token.Kind.END; token = tokens.next()) {
      if (!token.endsLine() && !token.is(";")) {
        line.add(token);
      } else if (!line.isEmpty()) {
        try {
          split(new TokenCursor(line, token.position()), action);
        } catch (AssemblyException e) {
          errors.accept(e);
        }
        line = new ArrayList<>();
      }
    }
  }

  private static void split(TokenCursor line, Consumer<Statement> action) {
    while (!line.atEnd()) {
      Token first = line.name();
      if (line.accept(":")) {
        action.accept(new Statement(first.position(), first.text(), true, List.of()));
        continue;
      }
      StringBuilder word = new StringBuilder(first.text());
      while (line.accept(".")) {
        word.append('.').append(line.name().text());
      }
      action.accept(new Statement(first.position(), word.toString(), false, operands(line)));
    }
  }

  /** The register pair {@code low:high} is an old way to write {@code high, low}. */
  private static List<List<Token>> operands(TokenCursor line) {
    List<List<Token>> operands = new ArrayList<>();
    boolean swapped = false;
    boolean more = !line.atEnd();
    while (more) {
      List<Token> operand = new ArrayList<>();
      int nesting = 0;
      while (!line.atEnd() && (nesting > 0 || !(line.peek().is(",") || line.peek().is(":")))) {
        Token token = line.next();
        nesting += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
        operand.add(token);
      }
      if (operand.isEmpty()) {
        // A comma may follow the last operand.
        if (line.atEnd() && !swapped) {
          break;
        }
        throw line.error("missing operand");
      }
      operands.add(swapped ? operands.size() - 1 : operands.size(), operand);
      swapped = line.accept(":");
      more = swapped || line.accept(",");
    }
    return operands;
  }
}
