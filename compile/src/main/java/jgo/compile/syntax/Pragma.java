package jgo.compile.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code //go:} directives that mark a function. Each is spelled as its name in lower case. */
public enum Pragma {
  NOINTERFACE,
  NOESCAPE,
  NORACE,
  NOSPLIT,
  NOINLINE,
  NOCHECKPTR,
  SYSTEMSTACK,
  NOWRITEBARRIER,
  NOWRITEBARRIERREC,
  YESWRITEBARRIERREC,
  CGO_UNSAFE_ARGS,
  UINTPTRKEEPALIVE,
  UINTPTRESCAPES,
  REGISTERPARAMS;

  private final String verb = name().toLowerCase(Locale.ROOT);

  static @Nullable Pragma of(String verb) {
    for (Pragma pragma : values()) {
      if (pragma.verb.equals(verb)) {
        return pragma;
      }
    }
    return null;
  }

  public boolean isRuntimeOnly() {
    return this == SYSTEMSTACK
        || this == NOWRITEBARRIER
        || this == NOWRITEBARRIERREC
        || this == YESWRITEBARRIERREC;
  }
}
