package jgo.compile.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types that implement an interface: those that have the methods, match one of the terms, and
 * are strictly comparable if that is asked.
 *
 * @param terms null if any type will do, and empty if none will
 */
public record TypeSet(
    List<Function> methods, @Nullable List<Union.Term> terms, boolean comparable) {
  static final TypeSet ALL = new TypeSet(List.of(), null, false);

  /** Whether methods alone describe the set, so that values can have the interface as type. */
  public boolean isBasic() {
    return terms == null && !comparable;
  }

  public boolean isEmpty() {
    return terms != null && terms.isEmpty();
  }

  /** Whether the set is restricted to some specific types. */
  public boolean hasTerms() {
    return terms != null && !terms.isEmpty();
  }

  /** The index in {@link #methods} of what code in {@code from} means by the name, or -1. */
  public int indexOf(@Nullable GoPackage from, String name) {
    return Names.indexOf(methods, from, name);
  }
}
