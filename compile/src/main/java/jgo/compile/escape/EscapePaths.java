package jgo.compile.escape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jgo.compile.analysis.Location;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Records, while a function is analysed, the way by which each allocation escapes. */
public final class EscapePaths {
  /** Something that happens to a pointer, and where. */
  public record Step(String action, Value cause) {}

  /** What an edge of the flow graph leads to, other than a value. */
  enum Destination {
    HEAP,
    RESULT,
    CAPTURED_VARIABLE,
    LOOP
  }

  /** The operation that made each edge; those that solving adds have none. */
  private final List<Value> causes = new ArrayList<>();

  private final Map<Value, List<Step>> paths = new IdentityHashMap<>();

  /** Returns the steps from an allocation that escapes to what outlives it. */
  public List<Step> of(Value allocation) {
    return paths.getOrDefault(allocation, List.of());
  }

  /** Blames an operation for the edges that have been added since the last one. */
  void blame(Value operation, int edgeCount) {
    causes.addAll(Collections.nCopies(edgeCount - causes.size(), operation));
  }

  /** Keeps the first path that is found for an allocation. */
  void record(
      Value allocation, List<FlowGraph.Hop> hops, @Nullable Value[] values, Destination end) {
    List<Step> steps = new ArrayList<>();
    for (FlowGraph.Hop hop : hops) {
      Value holder = hop.to() < values.length ? values[hop.to()] : null;
      if (hop.edge() >= causes.size()) {
        // The holder was sent to the heap by an earlier search, which has the rest of the way.
        steps.addAll(of(Objects.requireNonNull(values[hop.from()])));
      } else if (action(causes.get(hop.edge()), holder, holder == null ? end : null)
          instanceof String action) {
        steps.add(new Step(action, causes.get(hop.edge())));
      }
    }
    paths.putIfAbsent(allocation, steps);
  }

  private static @Nullable String action(
      Value cause, @Nullable Value holder, @Nullable Destination end) {
    if (end == Destination.LOOP) {
      return "kept beyond this round of the loop";
    } else if (end == Destination.CAPTURED_VARIABLE) {
      return "assigned to a captured variable";
    }
    return switch (cause) {
      case Value.Call call -> passing(call, end == Destination.HEAP);
      case Value.Allocation memory ->
          memory.op() == Op.MAKE_SLICE && memory.operand(1).op() != Op.CONSTANT
              ? "its size is not constant"
              : "too large for the stack";
      case Value.Box _ -> "converted to an interface";
      case Value.Closure _ ->
          end == null
              ? "captured by a func literal"
              : "captured by a func literal that lets it escape";
      default -> accessing(cause, holder);
    };
  }

  private static String passing(Value.Call call, boolean escapes) {
    if (call.callee == null) {
      return "passed to a function that is not known here";
    }
    return "passed to "
        + call.callee.displayName()
        + (escapes ? ", which lets it escape" : ", which hands it back");
  }

  private static @Nullable String accessing(Value cause, @Nullable Value holder) {
    return switch (cause.op()) {
      case RETURN -> "returned";
      case ESCAPE -> "handed to the runtime";
      case LOAD, ATOMIC_LOAD -> "read back";
      case PHI, SELECT, POINTER_ADD, INTEGER_TO_POINTER -> null;
      default -> {
        if (holder != null) {
          yield "stored in "
              + Objects.requireNonNullElse(EscapeReport.subject(holder), "a temporary");
        }
        yield Location.objectOf(cause.operand(0)) instanceof Value.Address variable
            ? "stored in " + variable.global.symbol().name()
            : "stored through a pointer";
      }
    };
  }
}
