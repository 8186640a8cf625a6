package jgo.compile.elaborate;

import java.util.List;
import java.util.function.Supplier;
import jgo.compile.check.CheckedPackage;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Signature;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;

/** Elaborates the routines of one declaration, and knows which of them it is in. */
final class Bodies {
  final CheckedPackage checked;
  final Variables variables = new Variables();
  final Expressions expressions;
  final Statements statements;
  Frame frame = new Frame(null, Routine.Kind.DECLARED, "");

  /** The N of the language version go1.N that governs the code. */
  int languageVersion;

  Bodies(CheckedPackage checked) {
    this.checked = checked;
    this.expressions = new Expressions(this);
    this.statements = new Statements(this);
  }

  /** Builds the present frame's routine from a function's source. */
  Routine routine(Signature signature, int position, jgo.compile.syntax.Statement.Block body) {
    if (signature.receiver() != null) {
      frame.parameters.add(variables.declare(frame, signature.receiver()));
    }
    signature.parameters().forEach(each -> frame.parameters.add(variables.declare(frame, each)));
    for (Variable result : signature.results()) {
      frame.results.add(variables.declare(frame, result));
      frame.results.getLast().setChangesAfterCapture();
    }
    return frame.finish(position, body.closePosition(), statements.list(body.statements()));
  }

  /** Builds a routine inside the present one. */
  Routine within(Frame inner, Supplier<Routine> build) {
    frame = inner;
    Routine routine = build.get();
    frame = inner.parent;
    return routine;
  }

  Expression use(Local local, int position) {
    return variables.use(frame, local, position);
  }

  /** Evaluates expressions, or one tuple, into new variables. */
  List<Local> store(List<Expression> values, int position, List<Statement> into) {
    List<Type> types =
        values.getFirst().type() instanceof Tuple tuple
            ? tuple.types()
            : values.stream().map(Expression::type).toList();
    List<Local> locals =
        types.stream().map(type -> variables.temporary(frame, type, position)).toList();
    List<Expression> targets =
        locals.stream().<Expression>map(local -> new Expression.Define(position, local)).toList();
    into.add(new Statement.Assign(position, targets, values));
    return locals;
  }

  Statement assign(int position, List<Expression> targets, List<Expression> values) {
    targets.forEach(variables::assigned);
    for (int i = 0; i < values.size(); i++) {
      if (targets.get(i) instanceof Expression.Define(_, Local local)
          && values.get(i) instanceof Expression.Literal literal
          && literal.type() == local.type()) {
        local.setConstant(literal);
      }
    }
    boolean commaOk =
        targets.size() > values.size() && !(values.getFirst().type() instanceof Tuple);
    return new Statement.Assign(
        position, targets, commaOk ? List.of(new Expression.CommaOk(values.getFirst())) : values);
  }
}
