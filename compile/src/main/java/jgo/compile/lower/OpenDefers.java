package jgo.compile.lower;

import com.google.common.base.Preconditions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.tree.Trees;
import org.jspecify.annotations.Nullable;

/**
 * Deferred calls that a routine makes itself on its way out, so that they cost little more than
 * plain calls and can be inlined.
 *
 * <p>A pinned slot holds a byte with a bit for each call that is pending, and then the func values.
 * Only a panic reads it: the routine's own exits use SSA copies, which mostly fold away.
 */
final class OpenDefers {
  private static final int MOST_DEFERS = Byte.SIZE;

  /** Every exit has a copy of the calls before it, so their product is limited. */
  private static final int MOST_COPIES = 24;

  private final Emitter emitter;
  private final Value.SlotAddress slot;
  private final int pending;
  private final int count;
  private final List<Integer> functions = new ArrayList<>();

  private OpenDefers(Emitter emitter, int count) {
    int[] pointers = IntStream.rangeClosed(1, count).toArray();
    this.emitter = emitter;
    this.count = count;
    this.slot =
        emitter.procedure().newSlot(emitter.symbols.shapes().words(count + 1, pointers), true);
    this.pending = emitter.variable(emitter.literal(Scalar.I8, 0));
    emitter.procedure().setOpenDefers(slot);
  }

  /** Prepares the slot, or returns null if the runtime must keep a list of the routine's calls. */
  static @Nullable OpenDefers of(Emitter emitter, Routine routine) {
    List<Statement> all = new ArrayList<>();
    collect(routine.body(), all);
    int defers = 0;
    int copies = 0;
    for (Statement statement : all) {
      switch (statement) {
        case Statement.Defer defer when defer.repeats() -> {
          return null;
        }
        case Statement.Assign(_, _, List<Expression> values)
            when values.getFirst() instanceof Expression.RuntimeCall -> {
          // The body of a loop over a function defers to the runtime's list.
          return null;
        }
        case Statement.Defer _ -> defers++;
        case Statement.Return _ -> copies += defers;
        default -> {}
      }
    }
    return defers <= MOST_DEFERS && copies <= MOST_COPIES ? new OpenDefers(emitter, defers) : null;
  }

  void add(Value function) {
    Preconditions.checkState(functions.size() < count, "a defer statement was lowered twice");
    Value bit = emitter.literal(Scalar.I8, 1 << functions.size());
    functions.add(emitter.variable(function));
    emitter.store(slot, (long) functions.size() * emitter.wordSize(), function);
    setPending(emitter.apply(Op.OR, emitter.get(pending), bit));
  }

  /** Makes the pending calls, last first. No defer statement further down can have run. */
  void run() {
    CallSignature nothing = new CallSignature(List.of(), List.of());
    for (int i = functions.size() - 1; i >= 0; i--) {
      int function = functions.get(i);
      Value bit = emitter.literal(Scalar.I8, 1 << i);
      emitter.ifThen(
          emitter.isNotZero(emitter.apply(Op.AND, emitter.get(pending), bit)),
          () -> {
            setPending(emitter.apply(Op.XOR, emitter.get(pending), bit));
            emitter.call(new Value.Call(Op.CALL_CLOSURE, nothing, null, emitter.get(function)));
          });
    }
  }

  private void setPending(Value bits) {
    emitter.set(pending, bits);
    emitter.store(slot, 0, bits);
  }

  private static void collect(List<Statement> statements, List<Statement> all) {
    for (Statement statement : statements) {
      all.add(statement);
      Trees.forEachPart(statement, _ -> {}, nested -> collect(nested, all));
    }
  }
}
