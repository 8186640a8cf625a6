package jgo.compile.check;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Limits;
import jgo.compile.types.Signature;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Instantiates generic functions, and verifies type arguments. */
final class Generics extends Rules {
  Generics(Checker checker) {
    super(checker);
  }

  /** Checks {@code f[A, B]}. With fewer arguments than parameters, the result stays generic. */
  @Nullable Operand explicitArguments(Index syntax, Operand function) {
    require(syntax.position(), 18, "function instantiation");
    List<Type> arguments = checker.types.arguments(syntax.indices());
    if (arguments == null) {
      return null;
    }
    int wanted = function.genericSignature().typeParameters().size();
    if (arguments.size() > wanted) {
      return fail(
          syntax.indices().get(wanted),
          "got %s type arguments but %s has %s type parameters",
          arguments.size(),
          syntax.operand(),
          wanted);
    }
    Operand result = function.copyFor(syntax);
    result.typeArguments = arguments;
    if (arguments.size() == wanted) {
      instantiate(result, arguments, Syntax.start(syntax));
    }
    return result;
  }

  /** Makes a generic function concrete, from the type it is assigned to if any, or rejects it. */
  void requireInstantiated(Operand operand, @Nullable Type target) {
    if (operand.mode == Mode.TYPE && Types.isGeneric(operand.type)) {
      reject(operand, "cannot use generic type %s without instantiation", operand.type);
    }
    if (operand.genericSignature() == null || operand.mode != Mode.VALUE) {
      return;
    }
    Signature wanted =
        target != null && target.underlying() instanceof Signature signature ? signature : null;
    if (wanted == null && operand.typeArguments.isEmpty()) {
      if (target == null || isValid(target)) {
        reject(operand, "cannot use generic function %s without instantiation", operand.expression);
      }
      operand.mode = Mode.INVALID;
      return;
    }
    Inference inference = new Inference(checker, operand.position(), null);
    Signature generic = inference.include(operand);
    if (wanted != null) {
      String how = operand.typeArguments.isEmpty() ? "implicitly" : "partially";
      require(operand.position(), 21, "%s instantiated function in assignment", how);
      inference.relateAssigned(operand, generic, wanted);
    }
    if (!inference.solve()) {
      operand.mode = Mode.INVALID;
    }
  }

  /** Instantiates the callee and any arguments that are generic; false if that fails. */
  boolean inferForCall(Call call, Operand callee, Signature signature, List<Operand> arguments) {
    boolean generic = !signature.typeParameters().isEmpty();
    for (Operand argument : arguments) {
      generic |= argument.genericSignature() != null;
    }
    if (!generic) {
      return true;
    }
    Inference inference = new Inference(checker, call.position(), call);
    Signature parameters = signature;
    if (!signature.typeParameters().isEmpty()) {
      require(call.position(), 18, "implicit function instantiation");
      parameters = inference.include(callee);
    }
    List<Type> types = new ArrayList<>(arguments.size());
    for (Operand argument : arguments) {
      if (argument.genericSignature() != null && argument.typeArguments.isEmpty()) {
        require(argument.position(), 21, "implicitly instantiated function as argument");
      }
      types.add(argument.genericSignature() != null ? inference.include(argument) : argument.type);
    }
    for (int i = 0; i < arguments.size(); i++) {
      inference.relateArgument(
          Calls.parameterType(call, parameters, i), arguments.get(i), types.get(i));
    }
    return inference.solve();
  }

  /** Gives the function, and the name inside its brackets and parentheses, its final type. */
  void instantiate(Operand function, List<Type> arguments, int position) {
    Signature generic = function.genericSignature();
    Limits.checkArguments(generic.typeParameters().getFirst().declaration(), arguments);
    Signature instance = new Substitution(generic.typeParameters(), arguments).instantiate(generic);
    List<Expression> written = List.of();
    for (Expression part = function.expression; part != null; ) {
      Operand operand =
          part == function.expression ? function : checker.result.operands.get(part.id());
      operand.type = instance;
      operand.typeArguments = arguments;
      written = part instanceof Index index ? index.indices() : written;
      part =
          part instanceof Index index
              ? index.operand()
              : part instanceof Parenthesized outer ? outer.inner() : null;
    }
    verify(position, generic.typeParameters(), arguments, written);
  }

  /** Checks arguments against constraints; {@code written} is the syntax of the leading ones. */
  void verify(
      int position,
      List<TypeParameter> parameters,
      List<Type> arguments,
      List<Expression> written) {
    checker.later(
        () -> {
          Substitution substitution = new Substitution(parameters, arguments);
          for (int i = 0; i < parameters.size(); i++) {
            int at = i < written.size() ? Syntax.start(written.get(i)) : position;
            TypeParameter parameter = parameters.get(i);
            Type bound =
                Types.isInterface(parameter.constraint())
                    ? parameter.constraint()
                    : parameter.constraintInterface();
            if (!satisfy(at, arguments.get(i), substitution.apply(bound))) {
              return;
            }
            checker.instantiations.note(at, parameter, arguments.get(i));
            checker.limits.noteTypeArgument(at, arguments.get(i));
          }
        });
  }

  private boolean satisfy(int position, Type argument, Type bound) {
    if (!checker.implementations.holds(argument, bound, true)) {
      error(position, "%s", checker.implementations.whyNot(argument, bound, true));
      return false;
    }
    return allows(position, 20)
        || checker.implementations.implement(argument, bound)
        || require(position, 20, "%s to satisfy comparable", argument);
  }
}
