package jgo.driver.source;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tags that hold in a build, and the files that they select. */
public final class BuildTags {
  private static final Set<String> SYSTEMS =
      Set.of(
          ("aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd"
                  + " plan9 solaris wasip1 windows zos")
              .split(" "));
  private static final Set<String> ARCHITECTURES =
      Set.of(
          ("386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le"
                  + " mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc"
                  + " sparc64 wasm")
              .split(" "));

  private final Set<String> tags = new HashSet<>();

  public BuildTags(Port port, List<String> userTags) {
    tags.add("gc");
    tags.addAll(port.tags());
    tags.addAll(userTags);
    for (int minor = 1; minor <= GoVersion.CURRENT.minor(); minor++) {
      tags.add("go1." + minor);
    }
  }

  /** Says whether the _GOOS, _GOARCH or _GOOS_GOARCH that ends a file's name, if any, holds. */
  public boolean allowsName(String fileName) {
    int dot = fileName.indexOf('.');
    String[] words = (dot < 0 ? fileName : fileName.substring(0, dot)).split("_", -1);
    int last = words.length - 1;
    if (last > 0 && words[last].equals("test")) {
      last--;
    }
    if (last == 0) {
      return true;
    }
    if (ARCHITECTURES.contains(words[last])) {
      boolean namesSystem = last > 1 && SYSTEMS.contains(words[last - 1]);
      return tags.contains(words[last]) && (!namesSystem || tags.contains(words[last - 1]));
    }
    return !SYSTEMS.contains(words[last]) || tags.contains(words[last]);
  }

  /**
   * Says whether the expression of a {@code //go:build} line holds; an empty one does.
   *
   * @throws IllegalArgumentException if it is malformed
   */
  public boolean allows(String constraint) {
    return constraint.isEmpty() || new Evaluation(constraint).whole();
  }

  /** Evaluates as it parses. Both sides of an operator are always read, to find every mistake. */
  private final class Evaluation {
    private static final int MAXIMUM_OPERANDS = 1000;

    private final String text;
    private int position;
    private int operands;

    Evaluation(String text) {
      this.text = text;
    }

    boolean whole() {
      boolean value = disjunction();
      if (position < text.length()) {
        throw unexpected();
      }
      return value;
    }

    private boolean disjunction() {
      boolean value = conjunction();
      while (accept("||")) {
        value |= conjunction();
      }
      return value;
    }

    private boolean conjunction() {
      boolean value = operand();
      while (accept("&&")) {
        value &= operand();
      }
      return value;
    }

    private boolean operand() {
      if (++operands > MAXIMUM_OPERANDS) {
        throw new IllegalArgumentException("build expression too large");
      }
      if (accept("!")) {
        return !operand();
      }
      if (accept("(")) {
        boolean value = disjunction();
        if (!accept(")")) {
          throw new IllegalArgumentException("missing close paren");
        }
        return value;
      }
      int start = position;
      while (position < text.length() && isTagCharacter(text.charAt(position))) {
        position++;
      }
      if (position == start) {
        throw unexpected();
      }
      return tags.contains(text.substring(start, position));
    }

    private boolean accept(String token) {
      while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
        position++;
      }
      boolean present = text.startsWith(token, position);
      position += present ? token.length() : 0;
      return present;
    }

    private IllegalArgumentException unexpected() {
      return new IllegalArgumentException(
          position < text.length()
              ? "unexpected " + text.substring(position)
              : "unexpected end of expression");
    }
  }

  static boolean isTagCharacter(int character) {
    return Character.isLetterOrDigit(character) || character == '_' || character == '.';
  }
}
