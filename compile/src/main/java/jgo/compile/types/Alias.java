package jgo.compile.types;

import java.util.List;

/** Another name for a type, kept so that messages and export data spell types as the source did. */
public final class Alias implements Type {
  private final TypeName declaration;
  private final Alias origin;
  private final List<TypeParameter> typeParameters;
  private final List<Type> typeArguments;
  private final Type target;

  /** Makes the alias that {@code declaration} declares, and sets it as the declaration's type. */
  public Alias(TypeName declaration, List<TypeParameter> typeParameters, Type target) {
    Limits.checkTarget(declaration, target);
    this.declaration = declaration;
    this.origin = this;
    this.typeParameters = List.copyOf(typeParameters);
    this.typeArguments = List.of();
    this.target = target;
    declaration.setType(this);
  }

  Alias(Alias origin, List<Type> typeArguments, Type target) {
    Limits.checkTarget(origin.declaration, target);
    this.declaration = origin.declaration;
    this.origin = origin;
    this.typeParameters = origin.typeParameters;
    this.typeArguments = List.copyOf(typeArguments);
    this.target = target;
  }

  public TypeName declaration() {
    return declaration;
  }

  public Alias origin() {
    return origin;
  }

  public List<TypeParameter> typeParameters() {
    return typeParameters;
  }

  public List<Type> typeArguments() {
    return typeArguments;
  }

  /** The type on the right of the declaration, which may be another alias. */
  public Type target() {
    return target;
  }

  public boolean isGeneric() {
    return typeArguments.isEmpty() && !typeParameters.isEmpty();
  }

  public Alias instantiate(List<Type> arguments) {
    return new Alias(
        origin, arguments, new Substitution(typeParameters, arguments).apply(origin.target));
  }

  @Override
  public Type underlying() {
    return target.underlying();
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
