package jgo.compile.syntax;

import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Lists a file's tokens, with the semicolons that the scanner inserts. */
public final class TokenDump {
  private TokenDump() {}

  /** Returns one token to a line. Mistakes are left for the parser to report. */
  public static String of(String name, byte[] content) {
    SourceMap sources = new SourceMap();
    Tokens in = new Tokens(sources.addFile(name, content), new Problems(sources));
    StringBuilder text = new StringBuilder();
    for (; !in.at(Token.EOF); in.next()) {
      Position place = sources.physical(in.position());
      text.append(name).append(':').append(place.line()).append(':').append(place.column());
      text.append('\t').append(describe(in.scanner)).append('\n');
    }
    return text.toString();
  }

  private static String describe(Scanner scanner) {
    return switch (scanner.token) {
      case NAME -> "name " + scanner.text;
      case LITERAL -> {
        String literal =
            new String(scanner.text.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        yield scanner.literalKind.name().toLowerCase(Locale.ROOT)
            + " "
            + literal.replace("\n", "\\n");
      }
      case OPERATOR -> scanner.operator.toString();
      case ASSIGN_OPERATOR -> scanner.operator + "=";
      case INCREMENT -> scanner.operator.toString().repeat(2);
      case COMMA -> ",";
      case SEMICOLON -> scanner.text.equals("semicolon") ? ";" : "; (" + scanner.text + ")";
      default -> scanner.token.toString();
    };
  }
}
