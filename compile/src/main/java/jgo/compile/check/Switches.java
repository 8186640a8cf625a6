package jgo.compile.check;

import it.unimi.dsi.fastutil.objects.Object2ObjectOpenCustomHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.Statement;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.BranchKind;
import jgo.compile.syntax.Statement.CaseClause;
import jgo.compile.syntax.Statement.Evaluate;
import jgo.compile.syntax.Statement.Labeled;
import jgo.compile.syntax.Statement.Select;
import jgo.compile.syntax.Statement.SelectClause;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Switch;
import jgo.compile.syntax.Statement.TypeSwitch;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Nil;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Expression switches, type switches and select statements, each in a scope already opened. */
final class Switches extends Rules {
  Switches(Checker checker) {
    super(checker);
  }

  void expressionSwitch(Switch statement) {
    checker.statements.check(statement.init());
    Operand tag = tag(statement);
    checkDefaults(statement.clauses());
    DistinctConstants seen = new DistinctConstants();
    for (CaseClause clause : statement.clauses()) {
      for (Expression expression : clause.cases()) {
        checkCase(value(expression), tag, seen);
      }
      environment().openScope(clause.position());
      boolean last = clause == statement.clauses().getLast();
      clauseBody(clause.body(), last ? "cannot fallthrough final case in switch" : null);
      environment().closeScope();
    }
  }

  private Operand tag(Switch statement) {
    if (statement.tag() == null) {
      return Operand.value(new Name(0, statement.position(), "true"), Basic.BOOL);
    }
    Operand tag = value(statement.tag());
    if (checker.assignability.assignDefault(tag, "switch expression")
        && !Types.isComparable(tag.type)
        && !Types.hasNil(tag.type)) {
      reject(tag, "cannot switch on %s (%s is not comparable)", tag, tag.type);
    }
    return tag;
  }

  private void checkCase(Operand operand, Operand tag, DistinctConstants seen) {
    if (operand.isInvalid() || tag.isInvalid()) {
      return;
    }
    checker.operators.match(operand, tag);
    if (operand.isInvalid()
        || checker.operators.compare(operand.expression, Operator.EQUAL, operand, tag, true)
            == null) {
      return;
    }
    if (operand.isConstant()
        && !(operand.value instanceof BoolConstant)
        && !(operand.value instanceof ComplexConstant)) {
      Operand earlier = seen.add(operand, true);
      if (earlier != null) {
        error(
            operand.expression,
            "duplicate case %s in expression switch%s",
            operand,
            note(earlier.position(), "previous case"));
      }
    }
  }

  /**
   * Checks a clause's statements. If a final fallthrough is not allowed, {@code objection} says
   * why.
   */
  private void clauseBody(List<Statement> body, @Nullable String objection) {
    if (body.isEmpty()
        || !(Syntax.unlabel(body.getLast()) instanceof Branch branch)
        || branch.kind() != BranchKind.FALLTHROUGH) {
      checker.statements.list(body);
      return;
    }
    checker.statements.list(body.subList(0, body.size() - 1));
    for (Statement rest = body.getLast(); rest instanceof Labeled labeled; rest = labeled.body()) {
      environment().function.label(labeled);
    }
    if (objection != null) {
      error(branch.position(), objection);
    }
  }

  private void checkDefaults(List<CaseClause> clauses) {
    int first = SourceMap.NONE;
    for (CaseClause clause : clauses) {
      first = clause.cases().isEmpty() ? noteDefault(first, clause.position()) : first;
    }
  }

  /** Returns the position of the first default clause. */
  private int noteDefault(int first, int position) {
    if (first == SourceMap.NONE) {
      return position;
    }
    error(position, "multiple defaults (first at %s)", place(first));
    return first;
  }

  void typeSwitch(TypeSwitch statement) {
    checker.statements.check(statement.init());
    Name name = statement.binding();
    if (name != null && name.isBlank()) {
      error(name, "no new variable on left side of :=");
      name = null;
    }
    Operand operand = value(statement.operand());
    if (!operand.isInvalid() && Types.isTypeParameter(operand.type)) {
      reject(operand, "cannot use type switch on type parameter value %s", operand);
    } else if (!operand.isInvalid() && !Types.isInterface(operand.type)) {
      reject(operand, "%s is not an interface", operand);
    }
    checkDefaults(statement.clauses());
    Map<Type, Expression> seen = new Object2ObjectOpenCustomHashMap<>(Types.IDENTITY);
    boolean used = false;
    for (CaseClause clause : statement.clauses()) {
      Type type = operand.isInvalid() ? Basic.INVALID : operand.type;
      for (Expression expression : clause.cases()) {
        Type listed = typeCase(expression, operand, seen);
        type = clause.cases().size() == 1 && listed != Basic.UNTYPED_NIL ? listed : type;
      }
      environment().openScope(clause.position());
      Binding binding =
          name == null ? null : new Binding(checker.declarations.newLocal(name, type));
      if (binding != null) {
        environment().scope.add(binding);
        checker.result.definitions.put(clause.id(), binding.entity);
      }
      clauseBody(clause.body(), "cannot fallthrough in type switch");
      environment().closeScope();
      used |= binding != null && binding.used;
    }
    if (name != null && !used) {
      error(name, "%s declared and not used", name);
    }
  }

  private Type typeCase(Expression expression, Operand operand, Map<Type, Expression> seen) {
    boolean nil =
        Syntax.unparen(expression) instanceof Name name
            && checker.expressions.lookup(name) instanceof Nil;
    Type type = nil ? value(expression).type : checker.types.valueType(expression);
    Expression earlier = isValid(type) ? seen.putIfAbsent(type, expression) : null;
    if (earlier != null) {
      error(
          expression,
          "duplicate case %s in type switch%s",
          nil ? "nil" : type,
          note(Syntax.start(earlier), "previous case"));
    } else if (!nil && !operand.isInvalid()) {
      String reason = checker.implementations.whyImpossible(type, operand.type);
      if (reason != null) {
        error(
            expression,
            "impossible type switch case: %s\n\t%s cannot have dynamic type %s %s",
            expression,
            operand,
            type,
            reason);
      }
    }
    return type;
  }

  void select(Select statement) {
    int firstDefault = SourceMap.NONE;
    for (SelectClause clause : statement.clauses()) {
      Statement operation = clause.operation();
      if (operation == null) {
        firstDefault = noteDefault(firstDefault, clause.position());
      } else if (!isCommunication(operation)) {
        error(
            Syntax.start(operation),
            "select case must be send or receive (possibly with assignment)");
        continue;
      }
      environment().openScope(clause.position());
      checker.statements.check(operation);
      checker.statements.list(clause.body());
      environment().closeScope();
    }
  }

  private static boolean isCommunication(Statement operation) {
    Expression received =
        switch (operation) {
          case Evaluate evaluate -> evaluate.expression();
          case Assign assign when assign.values().size() == 1 -> assign.values().getFirst();
          default -> null;
        };
    return operation instanceof Send
        || Syntax.unparen(received) instanceof Unary unary && unary.operator() == Operator.RECEIVE;
  }
}
