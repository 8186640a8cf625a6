package jgo.compile.tree;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a declared function is called, as its directives and its package's assembly decide.
 *
 * @param linkname the symbol that a linkname directive gives it, even if that is its own
 */
public record Linkage(@Nullable String linkname, Set<Property> properties) {
  /** A directive, or a fact about the definition. Export data stores the ordinals. */
  public enum Property {
    /** Declared without a body. */
    EXTERNAL,
    /** Defined in assembly with the stack-based convention. */
    ABI0,
    NO_ESCAPE,
    NO_SPLIT,
    NO_INLINE,
    /** Either norace or nocheckptr; neither has any effect. */
    UNINSTRUMENTED,
    SYSTEM_STACK,
    NO_WRITE_BARRIER,
    NO_WRITE_BARRIER_RECURSIVE,
    YES_WRITE_BARRIER_RECURSIVE,
    UINTPTR_KEEP_ALIVE,
    UINTPTR_ESCAPES,
    CGO_UNSAFE_ARGUMENTS
  }

  public boolean has(Property property) {
    return properties.contains(property);
  }
}
