package jgo.compile.check;

import java.util.List;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Statement;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Block;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.BranchKind;
import jgo.compile.syntax.Statement.CaseClause;
import jgo.compile.syntax.Statement.Declare;
import jgo.compile.syntax.Statement.Defer;
import jgo.compile.syntax.Statement.Empty;
import jgo.compile.syntax.Statement.Evaluate;
import jgo.compile.syntax.Statement.For;
import jgo.compile.syntax.Statement.Go;
import jgo.compile.syntax.Statement.If;
import jgo.compile.syntax.Statement.Labeled;
import jgo.compile.syntax.Statement.Range;
import jgo.compile.syntax.Statement.Return;
import jgo.compile.syntax.Statement.Select;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Switch;
import jgo.compile.syntax.Statement.TypeSwitch;
import jgo.compile.syntax.Statement.Update;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Builtin;

/** The specification's "terminating statements", for a body that has been checked. */
record Termination(CheckedPackage checked, FunctionBody function) {
  boolean terminates(List<Statement> statements) {
    return !statements.isEmpty() && terminates(statements.getLast());
  }

  private boolean terminates(Statement statement) {
    return switch (statement) {
      case Return _ -> true;
      case Branch branch ->
          branch.kind() == BranchKind.GOTO || branch.kind() == BranchKind.FALLTHROUGH;
      case Evaluate evaluate ->
          Syntax.unparen(evaluate.expression()) instanceof Call call
              && checked.useOf(call.function()) instanceof Builtin builtin
              && builtin.kind() == Builtin.Kind.PANIC;
      case Block block -> terminates(block.statements());
      case Labeled labeled -> terminates(labeled.body());
      case If branch ->
          branch.otherwise() != null && terminates(branch.then()) && terminates(branch.otherwise());
      case For loop -> loop.condition() == null && !function.hasBreak(loop);
      case Switch choice -> !function.hasBreak(choice) && allTerminate(choice.clauses());
      case TypeSwitch choice -> !function.hasBreak(choice) && allTerminate(choice.clauses());
      case Select select ->
          !function.hasBreak(select)
              && select.clauses().stream().allMatch(clause -> terminates(clause.body()));
      case Empty _, Declare _, Send _, Assign _, Update _, Go _, Defer _, Range _ -> false;
    };
  }

  private boolean allTerminate(List<CaseClause> clauses) {
    return clauses.stream().anyMatch(clause -> clause.cases().isEmpty())
        && clauses.stream().allMatch(clause -> terminates(clause.body()));
  }
}
