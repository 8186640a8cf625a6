package jgo.compile.types;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces type parameters by types. A type that mentions none of them is returned as it is. */
public final class Substitution {
  public static final Substitution NONE = new Substitution(List.of(), List.of());

  private final List<TypeParameter> parameters;
  private final List<? extends Type> arguments;

  public Substitution(List<TypeParameter> parameters, List<? extends Type> arguments) {
    if (parameters.size() != arguments.size()) {
      throw new IllegalArgumentException(arguments + " do not match " + parameters);
    }
    this.parameters = parameters;
    this.arguments = arguments;
  }

  public List<TypeParameter> parameters() {
    return parameters;
  }

  public List<? extends Type> arguments() {
    return arguments;
  }

  /** This substitution and, at the same time, another. */
  public Substitution with(List<TypeParameter> moreParameters, List<? extends Type> moreArguments) {
    if (parameters.isEmpty()) {
      return new Substitution(moreParameters, moreArguments);
    }
    List<TypeParameter> allParameters = new ArrayList<>(parameters);
    allParameters.addAll(moreParameters);
    List<Type> allArguments = new ArrayList<>(arguments);
    allArguments.addAll(moreArguments);
    return new Substitution(allParameters, allArguments);
  }

  public Type apply(Type type) {
    if (parameters.isEmpty()) {
      return type;
    }
    return switch (type) {
      case Basic _ -> type;
      case TypeParameter parameter -> {
        int index = parameters.indexOf(parameter);
        yield index < 0 ? type : arguments.get(index);
      }
      case Named named -> applyToNamed(named);
      case Alias alias -> applyToAlias(alias);
      case Pointer pointer -> {
        Type element = apply(pointer.element());
        yield element == pointer.element() ? type : new Pointer(element);
      }
      case Slice slice -> {
        Type element = apply(slice.element());
        yield element == slice.element() ? type : new Slice(element);
      }
      case Array array -> {
        Type element = apply(array.element());
        yield element == array.element() ? type : new Array(array.length(), element);
      }
      case Channel channel -> {
        Type element = apply(channel.element());
        yield element == channel.element() ? type : new Channel(channel.direction(), element);
      }
      case MapType map -> {
        Type key = apply(map.key());
        Type element = apply(map.element());
        yield key == map.key() && element == map.element() ? type : new MapType(key, element);
      }
      case Struct struct -> {
        List<Field> fields = map(struct.fields(), this::applyToField);
        yield fields == struct.fields() ? type : new Struct(fields);
      }
      case Signature signature -> applyToSignature(signature);
      case Interface literal -> applyToInterface(literal);
      case Union union -> {
        List<Union.Term> terms = map(union.terms(), this::applyToTerm);
        yield terms == union.terms() ? type : new Union(terms);
      }
      case Tuple tuple -> {
        List<Type> types = apply(tuple.types());
        yield types == tuple.types() ? type : new Tuple(types);
      }
    };
  }

  public List<Type> apply(List<Type> types) {
    return types.isEmpty() ? types : map(types, this::apply);
  }

  /** The signature of an instance: substituted, receiver included, and without type parameters. */
  public Signature instantiate(Signature generic) {
    return new Signature(
        generic.receiver() == null ? null : applyToVariable(generic.receiver()),
        List.of(),
        List.of(),
        map(generic.parameters(), this::applyToVariable),
        map(generic.results(), this::applyToVariable),
        generic.variadic());
  }

  private Signature applyToSignature(Signature signature) {
    Signature result = instantiate(signature);
    boolean unchanged =
        result.receiver() == signature.receiver()
            && result.parameters() == signature.parameters()
            && result.results() == signature.results();
    return unchanged ? signature : result;
  }

  private Type applyToNamed(Named named) {
    List<Type> implicit = apply(named.implicitTypeArguments());
    List<Type> explicit = apply(named.typeArguments());
    return implicit == named.implicitTypeArguments() && explicit == named.typeArguments()
        ? named
        : named.instantiate(implicit, explicit);
  }

  private Type applyToAlias(Alias alias) {
    Type target = apply(alias.target());
    List<Type> explicit = apply(alias.typeArguments());
    if (target == alias.target() && explicit == alias.typeArguments()) {
      return alias;
    }
    // The name of a local alias would no longer say which type is meant.
    return explicit.isEmpty() ? target : new Alias(alias.origin(), explicit, target);
  }

  private Type applyToInterface(Interface literal) {
    List<Function> methods = map(literal.explicitMethods(), this::applyToMethod);
    List<Type> embedded = apply(literal.embeddedTypes());
    return methods == literal.explicitMethods() && embedded == literal.embeddedTypes()
        ? literal
        : new Interface(methods, embedded, literal.isImplicit());
  }

  private Function applyToMethod(Function method) {
    Signature signature = applyToSignature(method.signature());
    return signature == method.signature()
        ? method
        : new Function(method.name(), method.pkg(), method.position(), signature);
  }

  private Field applyToField(Field field) {
    Type type = apply(field.type());
    return type == field.type() ? field : field.withType(type);
  }

  private Variable applyToVariable(Variable variable) {
    Type type = apply(variable.type());
    return type == variable.type() ? variable : variable.withType(type);
  }

  private Union.Term applyToTerm(Union.Term term) {
    Type type = apply(term.type());
    return type == term.type() ? term : new Union.Term(term.tilde(), type);
  }

  /** Maps a list, and returns the very same list if no element changes. */
  private static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
    List<T> result = items;
    for (int i = 0; i < items.size(); i++) {
      T changed = change.apply(items.get(i));
      if (changed != items.get(i)) {
        result = result == items ? new ArrayList<>(items) : result;
        result.set(i, changed);
      }
    }
    return result;
  }
}
