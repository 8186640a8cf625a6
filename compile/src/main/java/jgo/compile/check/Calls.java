package jgo.compile.check;

import java.util.List;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Builtin;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Calls of functions and methods. */
final class Calls extends Rules {
  Calls(Checker checker) {
    super(checker);
  }

  @Nullable Operand check(Call call) {
    Operand callee = checker.expressions.any(call.function());
    if (callee.mode == Mode.BUILTIN) {
      Operand result = checker.builtins.check(call, ((Builtin) callee.entity).kind());
      environment().effects += result != null && !result.isConstant() ? 1 : 0;
      return result;
    }
    if (callee.mode == Mode.TYPE) {
      checker.generics.requireInstantiated(callee, null);
      if (!callee.isInvalid()) {
        return checker.conversions.check(call, callee.type);
      }
    }
    checker.expressions.requireSingle(callee);
    Type core = Types.coreType(callee.type);
    if (callee.isInvalid() || !(core instanceof Signature declared)) {
      if (!callee.isInvalid()) {
        reportNotCallable(callee);
      }
      checker.expressions.use(call.arguments());
      return null;
    }
    environment().effects++;
    List<Operand> arguments = checker.expressions.list(call.arguments());
    Signature signature = declared;
    if (!checkCount(call, signature, arguments)
        || !checker.generics.inferForCall(call, callee, signature, arguments)) {
      return signature.typeParameters().isEmpty() ? result(call, signature) : null;
    }
    if (!signature.typeParameters().isEmpty()) {
      signature = (Signature) callee.type;
    }
    for (int i = 0; i < arguments.size(); i++) {
      Type type = parameterType(call, signature, i);
      if (!checker.assignability.tryAssign(arguments.get(i), type)) {
        checker.assignability.reportMismatch(
            arguments.get(i), type, format("argument to %s", call.function()));
      }
    }
    return result(call, signature);
  }

  private void reportNotCallable(Operand callee) {
    String reason =
        specificTypes(callee.type).stream()
            .filter(type -> !(type.underlying() instanceof Signature))
            .findFirst()
            .map(type -> format("%s is not a function", type))
            .orElseGet(() -> whyNoCoreType(callee.type));
    reject(callee, "invalid operation: cannot call %s: %s", callee, reason);
  }

  private static @Nullable Operand result(Call call, Signature signature) {
    Type type = signature.resultType();
    return isValid(type)
        ? new Operand(call, signature.results().isEmpty() ? Mode.NO_VALUE : Mode.VALUE, type)
        : null;
  }

  /** The type that the argument at the index must have. */
  static Type parameterType(Call call, Signature signature, int index) {
    List<Variable> parameters = signature.parameters();
    return signature.variadic() && !call.spread() && index >= parameters.size() - 1
        ? ((Slice) parameters.getLast().type()).element()
        : parameters.get(index).type();
  }

  /** Whether the arguments are valid, and as many as the signature takes. */
  private boolean checkCount(Call call, Signature signature, List<Operand> arguments) {

    if (call.spread() && !signature.variadic()) {
      error(call, "cannot use ... in call to non-variadic %s", call.function());
      return false;
    }
    if (call.spread() && arguments.size() > call.arguments().size()) {
      error(
          call, "cannot use ... with %s-valued %s", arguments.size(), call.arguments().getFirst());
      return false;
    }
    int wanted = signature.parameters().size();
    if (signature.variadic() && !call.spread()
        ? arguments.size() >= wanted - 1
        : arguments.size() == wanted) {
      for (Operand argument : arguments) {
        if (argument.isInvalid()) {
          return false;
        }
      }
      return true;
    }
    boolean tooMany = arguments.size() > wanted;
    int position =
        arguments.isEmpty()
            ? Syntax.start(call)
            : arguments.get(tooMany ? wanted : arguments.size() - 1).position();
    error(
        position,
        "%s arguments in call to %s\n\thave %s\n\twant %s",
        tooMany ? "too many" : "not enough",
        call.function(),
        checker.messages.summary(
            arguments.stream().map(argument -> argument.type).toList(), call.spread()),
        checker.messages.summary(signature));
    return false;
  }
}
