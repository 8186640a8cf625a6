package jgo.compile.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type parameter. Its constraint is set afterwards, since it may mention the parameter. */
public final class TypeParameter implements Type {
  private final TypeName declaration;
  private final int index;
  private volatile @Nullable Type constraint;
  private volatile @Nullable Deferred loader;

  /** Makes the parameter that {@code declaration} declares, and sets it as its type. */
  public TypeParameter(TypeName declaration, int index) {
    this.declaration = declaration;
    this.index = index;
    declaration.setType(this);
  }

  public TypeName declaration() {
    return declaration;
  }

  public String name() {
    return declaration.name();
  }

  /** The place in its own list of type parameters. */
  public int index() {
    return index;
  }

  /** A type whose underlying type is an interface, perhaps an implicit one. */
  public Type constraint() {
    Deferred pending = loader;
    if (pending != null) {
      pending.force();
    }
    Type known = constraint;
    return known != null ? known : Basic.INVALID;
  }

  public void setConstraint(Type constraint) {
    this.constraint = constraint;
    // A loader would keep alive all that it could load from.
    this.loader = null;
  }

  /** Leaves {@link #setConstraint} until the constraint is asked for. */
  public void setLoader(Deferred loader) {
    this.loader = loader;
  }

  public Interface constraintInterface() {
    Type bound = constraint();
    return bound.underlying() instanceof Interface written
        ? written
        : new Interface(List.of(), List.of(bound), true);
  }

  public TypeSet typeSet() {
    return constraintInterface().typeSet();
  }

  @Override
  public String toString() {
    return name();
  }
}
