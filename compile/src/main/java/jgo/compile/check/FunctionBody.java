package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Statement;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.BranchKind;
import jgo.compile.syntax.Statement.For;
import jgo.compile.syntax.Statement.Labeled;
import jgo.compile.syntax.Statement.Range;
import jgo.compile.types.Label;
import jgo.compile.types.Signature;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** What is tracked through one function's body: its variables, labels and jumps. */
final class FunctionBody extends Rules {
  private record Goto(Branch statement, Scope scope) {}

  private record Place(Labeled statement, Scope scope) {}

  /** A statement that break or continue can leave, with the label directly on it. */
  private record Enclosing(Statement statement, @Nullable String label) {}

  final Signature signature;
  final List<Binding> variables = new ArrayList<>();

  private final Map<String, Place> labels = new LinkedHashMap<>();

  private final List<Goto> gotos = new ArrayList<>();
  private final List<Branch> strayBranches = new ArrayList<>();
  private final List<Enclosing> enclosing = new ArrayList<>();
  private final Set<Integer> brokenOutOf = new HashSet<>();

  FunctionBody(Checker checker, Signature signature) {
    super(checker);
    this.signature = signature;
  }

  void label(Labeled statement) {
    Name name = statement.label();
    checker.result.definitions.put(name.id(), new Label(name.text(), checker.pkg, name.position()));
    if (!name.isBlank()) {
      labels.putIfAbsent(name.text(), new Place(statement, environment().scope));
    }
  }

  /** Enters a loop, switch or select. */
  void enter(Statement statement, @Nullable Name label) {
    enclosing.add(new Enclosing(statement, label == null || label.isBlank() ? null : label.text()));
  }

  void leave() {
    enclosing.removeLast();
  }

  /** Whether some break leaves the statement. */
  boolean hasBreak(Statement statement) {
    return brokenOutOf.contains(statement.position());
  }

  /** Checks a break, a continue or a goto. */
  void jump(Branch branch) {
    if (branch.kind() == BranchKind.GOTO) {
      gotos.add(new Goto(branch, environment().scope));
      return;
    }
    boolean isBreak = branch.kind() == BranchKind.BREAK;
    String label = branch.label() == null ? null : branch.label().text();

    for (Enclosing outer : enclosing.reversed()) {
      Statement target = outer.statement();
      if ((label == null || label.equals(outer.label()))
          && (isBreak || target instanceof For || target instanceof Range)) {
        checker.result.branchTargets.put(branch.id(), target);
        if (isBreak) {
          brokenOutOf.add(target.position());
        }
        return;
      }
    }
    if (label != null) {
      strayBranches.add(branch);
    } else {
      error(
          branch.position(),
          isBreak ? "break is not in a loop, switch, or select" : "continue is not in a loop");
    }
  }

  /** Makes the checks that need the whole body. */
  void finish() {
    gotos.forEach(this::resolve);
    for (Branch branch : strayBranches) {
      Place place = labels.get(branch.label().text());
      boolean defined = place != null && place.statement().position() < branch.position();
      String keyword = branch.kind() == BranchKind.BREAK ? "break" : "continue";
      error(
          branch.label(),
          defined ? "invalid %s label %s" : "%s label not defined: %s",
          keyword,
          branch.label());
    }
    for (Binding binding : variables) {
      if (!binding.used) {
        error(binding.entity.position(), "declared and not used: %s", binding.entity);
      }
    }
  }

  private void resolve(Goto jump) {
    Name name = jump.statement().label();
    Place target = labels.get(name.text());

    if (target == null) {
      error(name, "label %s not defined", name);
      return;
    }
    checker.result.branchTargets.put(jump.statement().id(), target.statement());
    if (!jump.scope().isWithin(target.scope())) {
      error(name, "goto %s jumps into block starting at %s", name, place(target.scope().position));
      return;
    }
    for (Binding binding : List.copyOf(target.scope().bindings()).reversed()) {
      int declared = binding.entity.position();
      if (binding.entity instanceof Variable
          && declared > name.position()
          && declared < target.statement().position()) {
        error(
            name,
            "goto %s jumps over declaration of %s at %s",
            name,
            binding.entity,
            place(declared));
        return;
      }
    }
  }
}
