package jgo.compile.elaborate;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import org.jspecify.annotations.Nullable;

/** A routine under construction. */
final class Frame {
  /** Where a jump goes: a label of some frame or, with no label, out of that frame's function. */
  record Destination(Frame frame, int label) {}

  final @Nullable Frame parent;
  final Routine.Kind kind;
  final String suffix;
  final List<Local> parameters = new ArrayList<>();
  final List<Local> results = new ArrayList<>();
  final Set<Local> captures = new LinkedHashSet<>();
  boolean defers;

  /** Where the innermost block around the code being elaborated ends; 0 for the routine's own. */
  int scopeEnd;

  /** Whether the code being elaborated is in the body of {@code for b.Loop()}. */
  boolean benchmarked;

  /** Grows with each loop entered and each label passed: code at a greater depth may run again. */
  int repetitionDepth;

  /** For the body of a loop over a function: how it leaves for places outside. */
  @Nullable FunctionLoop loop;

  private int labels;
  private int literals;
  private int rangeBodies;
  private int wrappers;

  Frame(@Nullable Frame parent, Routine.Kind kind, String suffix) {
    this.parent = parent;
    this.kind = kind;
    this.suffix = suffix;
  }

  /** Returns the function that a return statement here leaves. */
  Frame function() {
    return kind == Routine.Kind.RANGE_BODY ? parent.function() : this;
  }

  Destination newLabel() {
    return new Destination(this, labels++);
  }

  Frame newLiteral() {
    Frame named = function();
    String stem = named.kind == Routine.Kind.DECLARED ? ".func" : ".";
    return new Frame(this, Routine.Kind.LITERAL, named.suffix + stem + ++named.literals);
  }

  Frame newRangeBody() {
    Frame named = function();
    return new Frame(this, Routine.Kind.RANGE_BODY, named.suffix + "-range" + ++named.rangeBodies);
  }

  Frame newWrapper(String keyword) {
    Frame named = function();
    String name = named.suffix + "." + keyword + "wrap" + ++named.wrappers;
    return new Frame(this, Routine.Kind.CALL_WRAPPER, name);
  }

  Routine finish(int position, int end, List<Statement> body) {
    return new Routine(
        kind, suffix, position, end, parameters, results, List.copyOf(captures), defers, body);
  }
}
