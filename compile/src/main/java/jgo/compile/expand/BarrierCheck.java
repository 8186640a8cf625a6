package jgo.compile.expand;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Environment;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Checks the directives by which the runtime forbids write barriers in some functions. */
public final class BarrierCheck {
  private static final Set<String> BULK_BARRIERS =
      Set.of("runtime.typedmemmove", "runtime.typedmemclr", "runtime.typedslicecopy");

  /** What one function does. Only one thread at a time works on a function. */
  private static final class Notes {
    final Callee function;
    final Environment environment;
    final List<String> callees = new ArrayList<>();
    @Nullable Integer barrier;
    @Nullable Notes forbiddenBy;

    Notes(Procedure procedure) {
      this.function = procedure.callee();
      this.environment = procedure.environment();
    }
  }

  private final Map<String, Notes> functions = new ConcurrentHashMap<>();

  /** Looks at a body that still makes closures, for those that it runs on the system stack. */
  public void noteClosures(Procedure procedure) {
    Callee function = procedure.callee();
    boolean concerned =
        function.has(Callee.Trait.RUNTIME)
            || function.has(Callee.Trait.NO_WRITE_BARRIER)
            || function.has(Callee.Trait.NO_WRITE_BARRIER_RECURSIVE);
    if (!concerned || function.has(Callee.Trait.ABI_WRAPPER)) {
      return;
    }
    Notes notes = new Notes(procedure);
    functions.put(function.symbol().name(), notes);
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (Signatures.calls(value, "runtime.systemstack")
            && codeOf(value.operand(0)) instanceof Global code) {
          notes.callees.add(code.symbol().name());
        }
      }
    }
  }

  /** Looks at the same body once it is finished. */
  public void noteBarriers(Procedure procedure) {
    Notes notes = functions.get(procedure.callee().symbol().name());
    if (notes == null || notes.function != procedure.callee()) {
      return;
    }
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        boolean barrier = value instanceof Value.Access store && store.needsBarrier;
        // A panic in such code is fatal whether or not it meets a barrier.
        if (value instanceof Value.Call call
            && call.callee != null
            && !call.callee.has(Callee.Trait.NO_RETURN)) {
          String name = call.callee.symbol().name();
          // A failed check is fatal in such code, whatever the panic goes on to write.
          if (!name.startsWith("runtime.panic")) {
            notes.callees.add(name);
          }
          // The runtime also calls these by hand, and then knows what it is doing.
          barrier = BULK_BARRIERS.contains(name) && call.operand(0).op() == Op.ADDRESS;
        }
        if (barrier && notes.barrier == null) {
          notes.barrier = value.position();
        }
      }
    }
  }

  /** Reports each function that has a barrier where none may be. */
  public void report() {
    Deque<Notes> forbidden = new ArrayDeque<>();
    for (Notes notes : new TreeMap<>(functions).values()) {
      if (notes.function.has(Callee.Trait.NO_WRITE_BARRIER_RECURSIVE)) {
        notes.forbiddenBy = notes;
        forbidden.add(notes);
      } else if (notes.barrier != null && notes.function.has(Callee.Trait.NO_WRITE_BARRIER)) {
        notes.environment.error(notes.barrier, "write barrier prohibited");
      }
    }
    while (!forbidden.isEmpty()) {
      Notes caller = forbidden.remove();
      if (caller.barrier != null) {
        caller.environment.error(caller.barrier, explain(caller));
        continue;
      }
      for (String name : caller.callees) {
        Notes callee = functions.get(name);
        if (callee != null
            && callee.forbiddenBy == null
            && !callee.function.has(Callee.Trait.YES_WRITE_BARRIER_RECURSIVE)) {
          callee.forbiddenBy = caller;
          forbidden.add(callee);
        }
      }
    }
  }

  private static String explain(Notes offender) {
    if (offender.forbiddenBy == offender) {
      return "write barrier prohibited";
    }
    StringBuilder message = new StringBuilder("write barrier prohibited by caller; ");
    message.append(offender.function.displayName());
    for (Notes step = offender; step.forbiddenBy != step; step = step.forbiddenBy) {
      message.append("\n\tcalled by ").append(step.forbiddenBy.function.displayName());
    }
    return message.toString();
  }

  private static @Nullable Global codeOf(Value function) {
    return switch (function) {
      case Value.Closure closure -> closure.code;
      case Value.Address address -> address.global.addressAt(0);
      default -> null;
    };
  }
}
