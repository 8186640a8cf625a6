package jgo.compile.types;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A defined type, or an instance of one. Instances are interned, so two {@code Named}s are
 * identical exactly when they are the same object.
 *
 * <p>A type declared in a generic function or method has that function's type parameters as
 * <em>implicit</em> type parameters. Inside the function the declared type stands for itself;
 * {@link Substitution} makes a distinct instance for each list of implicit arguments.
 */
public final class Named implements Type {
  /** What tells the instances of one type apart. */
  private record Arguments(List<Type> implicit, List<Type> explicit) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Arguments that
          && Types.identical(explicit, that.explicit)
          && Types.identical(implicit, that.implicit);
    }

    @Override
    public int hashCode() {
      return 41 * Types.hash(implicit) + 37 * Types.hash(explicit);
    }
  }

  private final TypeName declaration;
  private final Named origin;
  private final List<Type> typeArguments;
  private final int hash;
  private @Nullable Map<Arguments, Named> instances;
  private List<Type> implicitTypeArguments = List.of();
  private List<TypeParameter> implicitTypeParameters = List.of();
  private List<TypeParameter> typeParameters = List.of();
  private int localNumber;
  private @Nullable Deferred loader;
  private @Nullable Runnable definer;
  private volatile @Nullable Type definition;
  private volatile @Nullable Type underlying;
  private volatile @Nullable List<Function> methods;
  private NameIndex methodNames = NameIndex.NONE;

  /** Makes the type that {@code declaration} declares, and sets it as the declaration's type. */
  public Named(TypeName declaration) {
    this.declaration = declaration;
    this.origin = this;
    this.hash = declaration.name().hashCode();
    this.typeArguments = List.of();
    this.methods = List.of();
    declaration.setType(this);
  }

  private Named(Named origin, List<Type> implicitArguments, List<Type> arguments) {
    this.declaration = origin.declaration;
    this.origin = origin;
    this.implicitTypeArguments = List.copyOf(implicitArguments);
    this.typeArguments = List.copyOf(arguments);
    this.hash =
        HashCommon.mix(origin.hash + new Arguments(implicitArguments, arguments).hashCode());
  }

  /** Leaves the setting of type parameters, definition and methods until one is asked for. */
  public void setLoader(Deferred loader) {
    this.loader = loader;
  }

  /** For the checker: runs each time that the definition is asked for and is not yet set. */
  public void setDefiner(Runnable definer) {
    this.definer = definer;
  }

  public void setTypeParameters(List<TypeParameter> typeParameters) {
    this.typeParameters = List.copyOf(typeParameters);
  }

  /** Sets the type on the right of the declaration; its underlying type will do as well. */
  public void setDefinition(Type definition) {
    this.definition = definition;
    this.underlying = null;
    this.definer = null;
  }

  public void setMethods(List<Function> methods) {
    this.methodNames = NameIndex.of(methods, Function::name);
    this.methods = List.copyOf(methods);
  }

  /** Marks the type as declared in a function. Call it before the type is used, not in a loader. */
  public void setLocal(int number, List<TypeParameter> enclosingTypeParameters) {
    this.localNumber = number;
    this.implicitTypeParameters = List.copyOf(enclosingTypeParameters);
    this.implicitTypeArguments = List.copyOf(enclosingTypeParameters);
  }

  public TypeName declaration() {
    return declaration;
  }

  public String name() {
    return declaration.name();
  }

  /** Null for {@code error} and {@code comparable}. */
  public @Nullable GoPackage pkg() {
    return declaration.pkg();
  }

  /** The declared type of which this is an instance, or else this type. */
  public Named origin() {
    return origin;
  }

  /** The N in gc's {@code main.T·N} for a type declared in a function; otherwise 0. */
  public int localNumber() {
    return origin.localNumber;
  }

  /** The origin's own type parameters. */
  public List<TypeParameter> typeParameters() {
    origin.load();
    return origin.typeParameters;
  }

  public List<Type> typeArguments() {
    return typeArguments;
  }

  public List<TypeParameter> implicitTypeParameters() {
    return origin.implicitTypeParameters;
  }

  /** For the origin, these are the implicit type parameters themselves. */
  public List<Type> implicitTypeArguments() {
    return implicitTypeArguments;
  }

  /** Whether the type still needs type arguments. */
  public boolean isGeneric() {
    return typeArguments.isEmpty() && !typeParameters().isEmpty();
  }

  /** The type on the right of the declaration; null while the checker is working on it. */
  public @Nullable Type definition() {
    origin.load();
    if (origin.definition == null && origin.definer != null) {
      origin.definer.run();
    }
    Type known = definition;
    if (known == null && origin.definition != null) {
      known = substitution().apply(origin.definition);
      definition = known;
    }
    return known;
  }

  /** Whether the underlying type is known, as it always is outside the checker. */
  public boolean isComplete() {
    underlying();
    return underlying != null;
  }

  @Override
  public Type underlying() {
    Type known = underlying;
    return known != null ? known : followDefinitions();
  }

  private Type followDefinitions() {
    Set<Named> passed = null;
    Type type = definition();
    while (type != null && Types.unalias(type) instanceof Named next) {
      passed = passed == null ? new HashSet<>() : passed;
      if (!passed.add(next.origin)) {
        return Basic.INVALID;
      }
      type = next.definition();
    }
    if (type == null) {
      return Basic.INVALID;
    }
    underlying = type.underlying();
    return type.underlying();
  }

  /** The declared methods in source order; for an instance, with its arguments substituted. */
  public List<Function> methods() {
    origin.load();
    List<Function> known = methods;
    if (known == null) {
      known = new ArrayList<>(origin.methods.size());
      for (Function method : origin.methods) {
        known.add(method.instanceFor(this));
      }
      methods = known;
    }
    return known;
  }

  /** The index in {@link #methods} of what code in {@code from} means by the name, or -1. */
  int indexOfMethod(@Nullable GoPackage from, String name) {
    List<Function> all = methods();
    for (int i = origin.methodNames.start(name); i < all.size(); i++) {
      if (Names.same(all.get(i).pkg(), all.get(i).name(), from, name)) {
        return i;
      }
    }
    return -1;
  }

  /** Maps the origin's implicit and own type parameters to this instance's arguments. */
  public Substitution substitution() {
    Substitution implicit = new Substitution(implicitTypeParameters(), implicitTypeArguments);
    return typeArguments.size() == typeParameters().size()
        ? implicit.with(typeParameters(), typeArguments)
        : implicit;
  }

  /** The instance with these arguments. It neither loads the type nor checks constraints. */
  public Named instantiate(List<Type> arguments) {
    return instantiate(implicitTypeArguments, arguments);
  }

  public Named instantiate(List<Type> implicitArguments, List<Type> arguments) {
    if (arguments.isEmpty() && Types.identical(implicitArguments, origin.implicitTypeArguments)) {
      return origin;
    }
    return origin.intern(implicitArguments, arguments);
  }

  /** See {@link Types#hash}. */
  int hash() {
    return hash;
  }

  private synchronized Named intern(List<Type> implicitArguments, List<Type> arguments) {
    instances = instances == null ? new HashMap<>() : instances;
    Named instance = instances.get(new Arguments(implicitArguments, arguments));
    if (instance == null) {
      Limits.checkArguments(declaration, arguments);
      Limits.checkInstances(declaration, instances.size() + 1);
      instance = new Named(this, implicitArguments, arguments);
      instances.put(
          new Arguments(instance.implicitTypeArguments, instance.typeArguments), instance);
    }
    return instance;
  }

  private void load() {
    if (loader != null) {
      loader.force();
    }
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
