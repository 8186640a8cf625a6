package jgo.compile.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jgo.compile.syntax.Declaration.FunctionDeclaration;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Ellipsis;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Alias;
import jgo.compile.types.Basic;
import jgo.compile.types.Deferred;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import jgo.compile.types.Union;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Receivers, type parameters, parameters and results. */
final class Signatures extends Rules {
  Signatures(Checker checker) {
    super(checker);
  }

  /** The signature of a function type, a function literal or a method of an interface. */
  Signature literal(FunctionSyntax syntax) {
    return signature(null, List.of(), List.of(), syntax);
  }

  /** The signature of a declaration. Its type parameters enter the current scope. */
  Signature declared(Function function, FunctionDeclaration syntax) {
    List<TypeParameter> receiverParameters = new ArrayList<>(0);
    Variable receiver =
        syntax.receiver() == null ? null : receiver(syntax.receiver(), receiverParameters);
    List<TypeParameter> typeParameters = newTypeParameters(syntax.typeParameters());
    declareTypeParameters(typeParameters, syntax.typeParameters());
    if (syntax.receiver() == null) {
      // Enough for an array length among the parameters to take the size of the function itself.
      function.setSignature(
          new Signature(null, List.of(), typeParameters, List.of(), List.of(), false));
    }
    Signature signature = signature(receiver, receiverParameters, typeParameters, syntax.type());
    checker.types.record(syntax.type(), signature);
    return signature;
  }

  private Signature signature(
      @Nullable Variable receiver,
      List<TypeParameter> receiverParameters,
      List<TypeParameter> typeParameters,
      FunctionSyntax syntax) {
    List<Variable> parameters = variables(syntax.parameters(), Variable.Kind.PARAMETER);
    List<Variable> results = variables(syntax.results(), Variable.Kind.RESULT);
    boolean variadic =
        !parameters.isEmpty() && syntax.parameters().getLast().type() instanceof Ellipsis;
    Signature signature =
        new Signature(receiver, receiverParameters, typeParameters, parameters, results, variadic);
    // The body gets a scope of its own later; this one only finds the names that are repeated.
    Scope names = new Scope(null, syntax.position());
    forEachNamed(signature, entity -> checker.declarations.declare(names, new Binding(entity)));
    return signature;
  }

  /** Visits all that a signature brings into the scope of the function's body. */
  static void forEachNamed(Signature signature, Consumer<Entity> action) {
    for (TypeParameter parameter : signature.receiverTypeParameters()) {
      action.accept(parameter.declaration());
    }
    for (TypeParameter parameter : signature.typeParameters()) {
      action.accept(parameter.declaration());
    }
    if (signature.receiver() != null) {
      forEachNamed(List.of(signature.receiver()), action);
    }
    forEachNamed(signature.parameters(), action);
    forEachNamed(signature.results(), action);
  }

  private static void forEachNamed(List<Variable> variables, Consumer<Entity> action) {
    for (Variable variable : variables) {
      if (!variable.name().isEmpty() && !variable.name().equals("_")) {
        action.accept(variable);
      }
    }
  }

  private List<Variable> variables(List<Entry> entries, Variable.Kind kind) {
    Variable[] variables = new Variable[entries.size()];
    Expression previous = null;
    Type type = Basic.INVALID;
    for (int i = 0; i < variables.length; i++) {
      Entry entry = entries.get(i);
      if (entry.type() instanceof Ellipsis ellipsis) {
        type = new Slice(checker.types.valueType(ellipsis.element()));
        checker.types.record(ellipsis, type);
      } else if (entry.type() != previous) {
        type = checker.types.valueType(entry.type());
      }
      previous = entry.type();
      variables[i] = variable(entry, kind, type);
    }
    return List.of(variables);
  }

  private Variable variable(Entry entry, Variable.Kind kind, Type type) {
    Name name = entry.name();
    Variable variable =
        new Variable(name == null ? "" : name.text(), checker.pkg, entry.position(), kind, type);
    if (name != null) {
      checker.result.definitions.put(name.id(), variable);
    }
    return variable;
  }

  List<TypeParameter> newTypeParameters(List<Entry> entries) {
    TypeParameter[] parameters = new TypeParameter[entries.size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = newTypeParameter(entries.get(i).name(), i);
    }
    return List.of(parameters);
  }

  private TypeParameter newTypeParameter(Name name, int index) {
    return new TypeParameter(new TypeName(name.text(), checker.pkg, name.position()), index);
  }

  /** Brings the parameters into the current scope, and then resolves their constraints. */
  void declareTypeParameters(List<TypeParameter> parameters, List<Entry> entries) {
    if (!entries.isEmpty()) {
      require(entries.getFirst().position(), 18, "type parameter");
    }
    for (int i = 0; i < entries.size(); i++) {
      checker.declarations.declare(entries.get(i).name(), parameters.get(i).declaration());
    }
    Type bound = Basic.INVALID;
    for (int i = 0; i < entries.size(); i++) {
      if (i == 0 || entries.get(i).type() != entries.get(i - 1).type()) {
        bound = constraint(entries.get(i).type());
      }
      setConstraint(parameters.get(i), bound);
    }
  }

  private Type constraint(Expression syntax) {
    Type bound = checker.interfaces.element(syntax);
    if (Types.isTypeParameter(bound)) {
      error(syntax, "cannot use a type parameter as constraint");
      return Basic.INVALID;
    }
    return bound instanceof Union ? new Interface(List.of(), List.of(bound), true) : bound;
  }

  private void setConstraint(TypeParameter parameter, Type bound) {
    parameter.setConstraint(bound);
    checker.later(
        () -> {
          if (isValid(bound) && !Types.isInterface(bound)) {
            parameter.setConstraint(parameter.constraintInterface());
          }
        });
  }

  private Variable receiver(Entry entry, List<TypeParameter> typeParameters) {
    Expression written = Syntax.unparen(entry.type());
    Expression base =
        written instanceof Unary unary && unary.operator() == Operator.STAR
            ? Syntax.unparen(unary.operand())
            : written;
    Type type;
    if (base instanceof Index index) {
      Type instance = genericReceiver(index, typeParameters);
      type = base != written && isValid(instance) ? new Pointer(instance) : instance;
      checker.types.record(entry.type(), type);
    } else {
      type = checker.types.valueType(entry.type());
    }
    checker.later(() -> checkReceiver(base, type));
    return variable(entry, Variable.Kind.RECEIVER, type);
  }

  /** Declares the P of a receiver T[P], with the constraints that T gives its own parameters. */
  private Type genericReceiver(Index syntax, List<TypeParameter> parameters) {
    require(Syntax.start(syntax), 18, "type instantiation");
    Type generic = checker.types.possiblyGeneric(syntax.operand());
    for (Expression argument : syntax.indices()) {
      if (!(argument instanceof Name)) {
        error(argument, "receiver type parameter %s must be an identifier", argument);
      }
      Name name =
          argument instanceof Name written
              ? written
              : new Name(argument.id(), argument.position(), "_");
      parameters.add(newTypeParameter(name, parameters.size()));
      checker.declarations.declare(name, parameters.getLast().declaration());
    }
    if (generic instanceof Named named && named.isGeneric()) {
      List<TypeParameter> declared = named.typeParameters();
      if (declared.size() == parameters.size()) {
        Substitution renaming = new Substitution(declared, parameters);
        for (TypeParameter parameter : parameters) {
          TypeParameter original = declared.get(parameter.index());
          parameter.setLoader(
              new Deferred(
                  this, () -> parameter.setConstraint(renaming.apply(original.constraint()))));
          checker.later(() -> setConstraint(parameter, renaming.apply(original.constraint())));
          checker.instantiations.noteSame(parameter, original);
        }
        return named.instantiate(List.<Type>copyOf(parameters));
      }
      String written = count(parameters.size(), "type parameter");
      error(
          syntax,
          "receiver declares %s, but receiver base type declares %s",
          written,
          declared.size());
    } else if (isValid(generic) && Types.isGeneric(generic)) {
      error(syntax, "cannot define new methods on generic alias type %s", generic);
    } else if (isValid(generic)) {
      error(syntax, "%s is not a generic type", generic);
    }
    return Basic.INVALID;
  }

  /** The instantiated type or alias that a receiver type passes through, if any. */
  private static @Nullable Type instanceIn(Type type) {
    return switch (type) {
      case Pointer pointer -> instanceIn(pointer.element());
      case Alias alias when alias.typeArguments().isEmpty() -> instanceIn(alias.target());
      default -> Types.parts(type).isEmpty() ? null : type;
    };
  }

  private void checkReceiver(Expression base, Type type) {
    Type actual = Types.dereference(type);
    if (actual == Basic.INVALID) {
      return;
    }
    if (actual instanceof Basic || actual instanceof Named named && named.pkg() != checker.pkg) {
      error(
          base,
          "cannot define new methods on non-local type %s",
          type instanceof Pointer p ? p.element() : type);
    } else if (!(actual instanceof Named named)) {
      error(base, "invalid receiver type %s", type);
    } else if (!(base instanceof Index) && instanceIn(type) instanceof Type instance) {
      error(base, "cannot define new methods on instantiated type %s", instance);
    } else if (named.underlying() == Basic.UNSAFE_POINTER) {
      error(base, "invalid receiver type %s (unsafe.Pointer)", named);
    } else if (named.underlying() instanceof Pointer || Types.isInterface(named)) {
      error(base, "invalid receiver type %s (pointer or interface type)", named);
    }
  }
}
