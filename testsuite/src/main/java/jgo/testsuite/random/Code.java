package jgo.testsuite.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of Go text that knows what simpler pieces could stand in its place. */
final class Code {
  static final Code NOTHING = of("");

  /** Strings and nested code. */
  private final List<Object> pieces;

  private final List<Code> substitutes;
  private final @Nullable String declared;

  private Code(List<Object> pieces, List<Code> substitutes, @Nullable String declared) {
    this.pieces = pieces;
    this.substitutes = substitutes;
    this.declared = declared;
  }

  /** Puts the parts in the holes $0 to $9. */
  static Code of(String template, Object... parts) {
    List<Object> pieces = new ArrayList<>();
    int start = 0;
    for (int hole; (hole = template.indexOf('$', start)) >= 0; start = hole + 2) {
      pieces.add(template.substring(start, hole));
      Object part = parts[template.charAt(hole + 1) - '0'];
      pieces.add(part instanceof Code ? part : part.toString());
    }
    pieces.add(template.substring(start));
    return new Code(pieces, List.of(), null);
  }

  static Code join(String separator, List<?> parts) {
    List<Object> pieces = new ArrayList<>();
    for (Object part : parts) {
      pieces.add(pieces.isEmpty() ? "" : separator);
      pieces.add(part instanceof Code ? part : part.toString());
    }
    return new Code(pieces, List.of(), null);
  }

  /** Returns this code with more ways to shrink it, which are tried before those that it has. */
  Code or(Code... simpler) {
    return new Code(
        pieces, Stream.concat(Stream.of(simpler), substitutes.stream()).toList(), declared);
  }

  /** Returns this code as a declaration, which can go once nothing mentions the name. */
  Code declaring(String name) {
    return new Code(pieces, List.of(NOTHING), name);
  }

  List<Code> substitutes() {
    return substitutes;
  }

  @Nullable String declared() {
    return declared;
  }

  /** Returns the text, with some of the nested code replaced. */
  String text(Map<Code, Code> replacements) {
    StringBuilder text = new StringBuilder();
    walk(replacements, _ -> {}, text::append);
    return text.toString();
  }

  /** Visits the code that remains after the replacements, and its text, in order. */
  void walk(Map<Code, Code> replacements, Consumer<Code> visitor, Consumer<String> text) {
    Code replacement = replacements.get(this);
    if (replacement != null) {
      replacement.walk(replacements, visitor, text);
      return;
    }
    visitor.accept(this);
    for (Object piece : pieces) {
      if (piece instanceof Code code) {
        code.walk(replacements, visitor, text);
      } else {
        text.accept((String) piece);
      }
    }
  }
}
