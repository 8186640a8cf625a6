package jgo.asm;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.AssemblyException;
import jgo.arch.Position;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of a {@code #define}d name.
 *
 * @param parameters null if the name is used without parentheses
 */
record Macro(@Nullable List<String> parameters, List<Token> body) {
  /** Returns the body with the arguments in place, all of it at the position of the use. */
  List<Token> expand(List<List<Token>> arguments, Position use, long limit) {
    List<Token> expansion = new ArrayList<>(body.size());
    for (Token token : body) {
      int parameter =
          parameters != null && token.kind() == Token.Kind.NAME
              ? parameters.indexOf(token.text())
              : -1;
      for (Token part : parameter < 0 ? List.of(token) : arguments.get(parameter)) {
        expansion.add(part.at(use));
      }
      if (expansion.size() > limit) {
        throw new AssemblyException(use, "macros expand to too much text");
      }
    }
    return expansion;
  }
}
