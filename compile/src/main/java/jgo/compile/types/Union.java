package jgo.compile.types;

import java.util.List;

/** {@code A | ~B}, embedded in a constraint. */
public record Union(List<Term> terms) implements Type {
  /** One type or, with a tilde, all types of which it is the underlying type. */
  public record Term(boolean tilde, Type type) {
    public boolean includes(Type candidate) {
      return Types.identical(type, tilde ? candidate.underlying() : candidate);
    }

    public boolean includes(Term other) {
      return (tilde || !other.tilde) && includes(other.type);
    }
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
