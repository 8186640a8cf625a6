package jgo.compile.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An interface type, or a constraint. */
public final class Interface implements Type {
  public static final Interface EMPTY = new Interface(List.of(), List.of(), false);

  private final List<Function> explicitMethods;
  private final List<Type> embeddedTypes;
  private final boolean implicit;

  /** Set once everything embedded is defined. */
  volatile @Nullable TypeSet typeSet;

  /** An implicit interface is the unwritten one around a constraint such as {@code ~int}. */
  public Interface(List<Function> explicitMethods, List<Type> embeddedTypes, boolean implicit) {
    this.explicitMethods = List.copyOf(explicitMethods);
    this.embeddedTypes = List.copyOf(embeddedTypes);
    this.implicit = implicit;
  }

  /** The methods written in this interface, in source order. */
  public List<Function> explicitMethods() {
    return explicitMethods;
  }

  public List<Type> embeddedTypes() {
    return embeddedTypes;
  }

  public boolean isImplicit() {
    return implicit;
  }

  public TypeSet typeSet() {
    TypeSet known = typeSet;
    return known != null ? known : new TypeSetBuilder().of(this);
  }

  /** All methods, embedded ones too, in the order of an itab: see {@link Names#METHOD_ORDER}. */
  public List<Function> methods() {
    return typeSet().methods();
  }

  /** Whether every type implements this interface. */
  public boolean isEmpty() {
    return typeSet().isBasic() && methods().isEmpty();
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
