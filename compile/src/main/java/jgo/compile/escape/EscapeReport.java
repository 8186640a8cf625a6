package jgo.compile.escape;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Words the outcome of escape analysis for the user. */
public final class EscapeReport {
  private EscapeReport() {}

  /** Reports the allocations on the heap that a program may not have. */
  public static void checkAllowed(Procedure procedure, BitSet escaping) {
    if (escaping.isEmpty()) {
      return;
    }
    boolean inRuntime = procedure.callee().has(Callee.Trait.RUNTIME);
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (!escaping.get(value.id())) {
          continue;
        }
        if (value instanceof Value.Allocation memory && memory.contents.isNotInHeap()) {
          String problem = " can't be allocated in Go; it is incomplete (or unallocatable)";
          procedure.environment().error(position(value), memory.contents + problem);
        } else if (inRuntime && isImplicit(value) && !startsGoroutine(value)) {
          String problem =
              value instanceof Value.Closure closure
                  ? "heap-allocated closure " + closure.code.displayName()
                  : subject(value) + " escapes to heap";
          procedure.environment().error(position(value), problem + ", not allowed in runtime");
        }
      }
    }
  }

  /**
   * Gives the position and the text of a remark on each allocation that the user wrote, with a line
   * for each step of its path if it has one.
   */
  public static void describe(
      Procedure procedure,
      BitSet escaping,
      EscapePaths paths,
      IntFunction<String> places,
      BiConsumer<Integer, String> remarks) {
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (!(subject(value) instanceof String subject)) {
          continue;
        }
        boolean escapes = escaping.get(value.id());
        String path =
            paths.of(value).stream()
                .map(
                    step ->
                        "\n\t"
                            + places.apply(position(step.cause()))
                            + ": "
                            + step.action()
                            + inlined(step.cause()))
                .distinct()
                .collect(Collectors.joining());
        if (!isVariable(value)) {
          remarks.accept(
              position(value),
              subject + (escapes ? " escapes to heap" : " does not escape") + path);
        } else if (escapes) {
          remarks.accept(position(value), "moved to heap: " + subject + path);
        }
      }
    }
  }

  private static String inlined(Value value) {
    return value.site() == null ? "" : " (in " + value.site().callee.displayName() + ")";
  }

  /** A go statement says plainly enough that it allocates. */
  private static boolean startsGoroutine(Value closure) {
    return Objects.requireNonNull(closure.block()).values().stream()
        .anyMatch(user -> Signatures.calls(user, "runtime.newproc") && user.operand(0) == closure);
  }

  private static boolean isVariable(Value value) {
    return value instanceof Value.Allocation memory
        && memory.purpose == Value.Allocation.Purpose.VARIABLE;
  }

  private static boolean isImplicit(Value value) {
    return isVariable(value)
        || value instanceof Value.Closure closure && !closure.code.has(Callee.Trait.WRAPPER);
  }

  static @Nullable String subject(Value value) {
    return switch (value) {
      case Value.Allocation memory ->
          switch (memory.purpose) {
            case VARIABLE, OBJECT -> memory.subject.get();
            case TEMPORARY, BUFFER -> null;
          };
      case Value.Box box -> box.subject.get();
      case Value.Closure closure -> closure.code.has(Callee.Trait.WRAPPER) ? null : "func literal";
      default -> null;
    };
  }

  /** What came from an inlined body is reported at the call. */
  private static int position(Value value) {
    return value.site() == null ? value.position() : value.site().outermostPosition();
  }
}
