package jgo.compile.check;

import java.util.List;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Return;
import jgo.compile.syntax.Statement.Update;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Entity;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Assignments, initializations, short variable declarations and results. */
final class Assignments extends Rules {
  Assignments(Checker checker) {
    super(checker);
  }

  /** Initializes variables; unless they are {@code typed}, they take the types of the values. */
  boolean initialize(List<Variable> variables, boolean typed, List<Expression> values) {
    if (values.size() > 1 && values.size() != variables.size()) {
      checker.expressions.use(values);
      if (values.size() > variables.size()) {
        error(values.get(variables.size()), "extra init expr %s", values.get(variables.size()));
      } else {
        error(
            variables.get(values.size()).position(),
            "missing init expr for %s",
            variables.get(values.size()));
      }
      return false;
    }
    List<Operand> operands =
        variables.size() == 1
            ? List.of(checker.expressions.any(values.getFirst()))
            : values(variables.size(), values);
    if (variables.size() == 1) {
      checker.expressions.requireSingle(operands.getFirst());
    }
    boolean valid = operands != null;
    for (int i = 0; operands != null && i < variables.size(); i++) {
      Variable variable = variables.get(i);
      valid &=
          store(
              operands.get(i),
              typed ? variable.type() : null,
              values.size() == variables.size() ? "variable declaration" : "assignment");
      if (!typed && !operands.get(i).isInvalid()) {
        variable.setType(operands.get(i).type);
      }
    }
    return valid;
  }

  /** Fits a value to a type or, if there is none, gives it its own. */
  private boolean store(Operand operand, @Nullable Type type, String context) {
    checker.generics.requireInstantiated(operand, type);
    return type != null
        ? checker.assignability.assign(operand, type, context)
        : checker.assignability.assignDefault(operand, context);
  }

  /**
   * Exactly {@code wanted} values, counting the ok of a comma-ok expression; null after an error.
   */
  private @Nullable List<Operand> values(int wanted, List<Expression> values) {
    List<Operand> operands = checker.expressions.list(values);
    Operand first = operands.getFirst();
    if (wanted == 2
        && operands.size() == 1
        && (first.mode == Mode.MAP_INDEX || first.mode == Mode.COMMA_OK)) {
      return List.of(first, Operand.value(first.expression, Basic.UNTYPED_BOOL));
    }
    if (operands.size() == wanted) {
      return operands;
    }
    if (operands.stream().noneMatch(Operand::isInvalid)) {
      String source =
          values.size() == 1 && Syntax.unparen(values.getFirst()) instanceof Call call
              ? format("%s returns ", call.function())
              : "";
      error(
          values.getFirst(),
          "assignment mismatch: %s but %s%s",
          count(wanted, "variable"),
          source,
          count(operands.size(), "value"));
    }
    return null;
  }

  void assign(Assign statement) {
    List<Expression> targets = statement.targets();
    Type[] types = new Type[targets.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = targetType(targets.get(i));
    }
    List<Operand> operands = values(types.length, statement.values());
    for (int i = 0; i < types.length; i++) {
      if (operands == null || operands.get(i).isInvalid()) {
        excuse(targets.get(i));
      } else {
        store(
            operands.get(i),
            types[i],
            types[i] == null ? "assignment to _ identifier" : "assignment");
      }
    }
  }

  /** Spares a variable the further complaint that it is not used. */
  private void excuse(Expression target) {
    Binding binding = bindingOf(target);
    if (binding != null) {
      binding.used = true;
    }
  }

  private @Nullable Binding bindingOf(Expression target) {
    return Syntax.unparen(target) instanceof Name name
        ? environment().scope.lookup(name.text())
        : null;
  }

  /** The type of the left side of an assignment; null for the blank identifier. */
  @Nullable Type targetType(Expression target) {
    if (Syntax.isBlank(target)) {
      return null;
    }
    // Assigning to a variable is not using it.
    Binding binding = bindingOf(target);
    boolean used = binding != null && binding.used;
    Operand operand = value(target);
    if (binding != null && binding.entity instanceof Variable) {
      binding.used = used;
    }
    return requireAssignable(operand) ? operand.type : Basic.INVALID;
  }

  private boolean requireAssignable(Operand operand) {
    if (operand.mode == Mode.VARIABLE || operand.mode == Mode.MAP_INDEX || operand.isInvalid()) {
      return !operand.isInvalid();
    }
    if (operand.selection != null
        && operand.expression instanceof Selector selector
        && checker.result.modeOf(selector.operand()) == Mode.MAP_INDEX) {
      return reject(operand, "cannot assign to struct field %s in map", selector);
    }
    return reject(
        operand,
        "cannot assign to %s (neither addressable nor a map index expression)",
        operand.expression);
  }

  void update(Update statement) {
    Operand target = value(statement.target());
    if (statement.value() == null) {
      if (!target.isInvalid() && !allBasic(target.type, Basic::isNumeric)) {
        Operator operator = statement.operator();
        reject(
            target,
            "invalid operation: %s%s%s (non-numeric type %s)",
            target.expression,
            operator,
            operator,
            target.type);
      }
      requireAssignable(target);
    } else if (checker.operators.apply(
            target.expression, statement.operator(), target, value(statement.value()))
        != null) {
      requireAssignable(target);
    }
  }

  void define(Assign statement) {
    List<Expression> targets = statement.targets();
    Type[] types = new Type[targets.size()];
    Variable[] fresh = new Variable[targets.size()];
    boolean wellFormed = true;
    for (int i = 0; i < types.length; i++) {
      if (!isDefinable(targets, i)) {
        wellFormed = false;
        types[i] = Basic.INVALID;
      } else if (targets.get(i) instanceof Name name && !name.isBlank()) {
        if (environment().scope.lookupHere(name.text()) != null) {
          types[i] = targetType(name);
        } else {
          fresh[i] = checker.declarations.newLocal(name, Basic.INVALID);
        }
      }
    }
    List<Operand> operands = values(types.length, statement.values());
    boolean anyFresh = false;
    for (int i = 0; i < types.length; i++) {
      boolean valid = operands != null && store(operands.get(i), types[i], "assignment");
      if (fresh[i] != null) {
        anyFresh = true;
        fresh[i].setType(valid ? operands.get(i).type : Basic.INVALID);
        checker.declarations.declareLocal((Name) targets.get(i), fresh[i]);
      }
      if (!valid) {
        excuse(targets.get(i));
      }
    }
    if (!anyFresh && wellFormed) {
      error(statement.position(), "no new variables on left side of :=");
    }
  }

  private boolean isDefinable(List<Expression> targets, int index) {
    Expression target = targets.get(index);
    if (!(target instanceof Name name)) {
      checker.expressions.use(target);
      error(target, "non-name %s on left side of :=", target);
      return false;
    }
    for (int i = 0; i < index && !name.isBlank(); i++) {
      if (targets.get(i) instanceof Name earlier && earlier.text().equals(name.text())) {
        error(name, "%s repeated on left side of :=", name);
        return false;
      }
    }
    return true;
  }

  void results(Return statement, List<Variable> results) {
    if (statement.results().isEmpty()
        && (results.isEmpty() || !results.getFirst().name().isEmpty())) {
      results.forEach(result -> requireInScope(statement, result));
      return;
    }
    List<Operand> operands = checker.expressions.list(statement.results());
    if (operands.size() == results.size()) {
      for (int i = 0; i < operands.size(); i++) {
        store(operands.get(i), results.get(i).type(), "return statement");
      }
    } else if (operands.stream().noneMatch(Operand::isInvalid)) {
      boolean tooMany = operands.size() > results.size();
      error(
          operands.isEmpty()
              ? statement.position()
              : operands.get(tooMany ? results.size() : operands.size() - 1).position(),
          "%s return values\n\thave %s\n\twant %s",
          tooMany ? "too many" : "not enough",
          checker.messages.summary(operands.stream().map(operand -> operand.type).toList(), false),
          checker.messages.summary(results.stream().map(Variable::type).toList(), false));
    }
  }

  private void requireInScope(Return statement, Variable result) {
    Binding binding = environment().scope.lookup(result.name());
    if (binding != null && binding.entity != result) {
      Entity inner = binding.entity;
      String declaration =
          inner instanceof Variable ? format("var %s %s", inner, inner.type()) : inner.name();
      error(
          statement.position(),
          "result parameter %s not in scope at return%s",
          result,
          note(inner.position(), "inner declaration of %s", declaration));
    }
  }
}
