package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A comment {@code //go:verb rest} on a line of its own, positioned after the slashes. */
public record Directive(int position, String verb, String rest) {
  private static final Pattern WORD = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+");

  /** The mark that this directive puts on a function, if it is of that sort. */
  public @Nullable Pragma pragma() {
    return Pragma.of(verb);
  }

  /** The words after the verb. A quoted string is one word, and keeps its quotes. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    for (Matcher matcher = WORD.matcher(rest); matcher.find(); ) {
      words.add(matcher.group());
    }
    return words;
  }

  /** The words with Go's quoting undone, as for go:embed; null if the quoting is invalid. */
  public @Nullable List<String> unquotedWords() {
    List<String> result = new ArrayList<>();
    for (String word : words()) {
      boolean quoted = word.startsWith("\"") || word.startsWith("`");
      String text = quoted ? Literals.unquote(word) : word;
      if (text == null) {
        return null;
      }
      result.add(text);
    }
    return result;
  }
}
