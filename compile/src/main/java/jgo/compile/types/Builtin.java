package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/** A predeclared function, or one of package unsafe. Switch on its {@link #kind}. */
public record Builtin(Kind kind) implements Entity {
  /** The built-in functions. */
  public enum Kind {
    APPEND("append"),
    CAP("cap"),
    CLEAR("clear"),
    CLOSE("close"),
    COMPLEX("complex"),
    COPY("copy"),
    DELETE("delete"),
    IMAG("imag"),
    LEN("len"),
    MAKE("make"),
    MAX("max"),
    MIN("min"),
    NEW("new"),
    PANIC("panic"),
    PRINT("print"),
    PRINTLN("println"),
    REAL("real"),
    RECOVER("recover"),
    UNSAFE_ADD("Add"),
    UNSAFE_ALIGNOF("Alignof"),
    UNSAFE_OFFSETOF("Offsetof"),
    UNSAFE_SIZEOF("Sizeof"),
    UNSAFE_SLICE("Slice"),
    UNSAFE_SLICE_DATA("SliceData"),
    UNSAFE_STRING("String"),
    UNSAFE_STRING_DATA("StringData");

    private final String identifier;

    Kind(String identifier) {
      this.identifier = identifier;
    }
  }

  @Override
  public String name() {
    return kind.identifier;
  }

  @Override
  public @Nullable GoPackage pkg() {
    return isExported() ? Universe.UNSAFE : null;
  }
}
