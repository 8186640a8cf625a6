package jgo.compile.types;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function type. Only a declared method has a receiver, and only a declared function has type
 * parameters. The last parameter of a variadic signature has a slice type.
 *
 * @param receiverTypeParameters the {@code P} of {@code func (T[P]) m()}: each method has its own
 */
public record Signature(
    @Nullable Variable receiver,
    List<TypeParameter> receiverTypeParameters,
    List<TypeParameter> typeParameters,
    List<Variable> parameters,
    List<Variable> results,
    boolean variadic)
    implements Type {
  public Signature(List<Variable> parameters, List<Variable> results, boolean variadic) {
    this(null, List.of(), List.of(), parameters, results, variadic);
  }

  /** The plain function type: no receiver and no type parameters. */
  public Signature plain() {
    return receiver == null && typeParameters.isEmpty()
        ? this
        : new Signature(parameters, results, variadic);
  }

  /** The type of a call: that of the only result, or else a {@link Tuple}. */
  public Type resultType() {
    if (results.size() <= 1) {
      return results.isEmpty() ? Tuple.EMPTY : results.getFirst().type();
    }
    List<Type> types = new ArrayList<>(results.size());
    for (Variable result : results) {
      types.add(result.type());
    }
    return new Tuple(types);
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
