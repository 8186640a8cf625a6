package jgo.compile.optimize.loops;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Location;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Puts a vector loop before a loop over elements. It takes as many rounds as it can show to pass
 * every check and not to depend on their neighbours. The loop itself stays, and does the rest: the
 * last few elements, any panic, and all the work if the arrays overlap closely.
 */
public final class Vectorizer extends RoundCopier {
  /** Fewer rounds do not repay the tests. */
  private static final int LEAST_ROUNDS = 8;

  private static final int MOST_HAZARDS = 12;

  /** A store, and another access that may touch the same memory. */
  private record Hazard(Value.Access store, Value.Access other) {}

  private final LanePlan plan;
  private final Kernel kernel;
  private final int laneBytes;

  /** Where every test that fails leads, and then the vector loop. */
  private final Block join;

  private Vectorizer(Procedure procedure, StraightLoop loop, LanePlan plan) {
    super(procedure, loop);
    this.plan = plan;
    this.kernel = plan.kernel();
    this.laneBytes = kernel.lane().bits() / Byte.SIZE;
    this.join = Edges.split(procedure, block(), loop.header());
    block().removeSuccessor(join);
  }

  /** Returns false: the tidying that follows in any case is enough. */
  public static boolean run(Procedure procedure) {
    int blocks = procedure.blockCount();
    Supplier<Aliases> aliases = Suppliers.memoize(() -> new Aliases(procedure));
    for (StraightLoop loop : StraightLoop.in(procedure)) {
      if (LanePlan.of(procedure, loop) instanceof LanePlan plan
          && hazards(plan, aliases.get(), procedure.environment().wordSize())
              instanceof List<Hazard> hazards) {
        new Vectorizer(procedure, loop, plan).write(hazards);
      }
    }
    if (procedure.blockCount() > blocks) {
      procedure.removeUnreachableBlocks();
    }
    return false;
  }

  /** Returns what is left to be tested when the code runs, or null if vectors are of no use. */
  private static @Nullable List<Hazard> hazards(LanePlan plan, Aliases aliases, int wordSize) {
    List<Hazard> hazards = new ArrayList<>();
    List<Value.Access> others = new ArrayList<>(plan.streams);
    others.addAll(plan.fixedLoads);
    for (Value.Access store :
        plan.streams.stream().filter(each -> each.op() == Op.STORE).toList()) {
      others.remove(store);
      Location written = Location.accessedBy(store, wordSize);
      for (Value.Access other : others) {
        Location touched = Location.accessedBy(other, wordSize);
        long distance = Math.abs(written.offset() - touched.offset());
        if (written.base() != touched.base()) {
          if (aliases.mayOverlap(written, touched)) {
            hazards.add(new Hazard(store, other));
          }
        } else if (distance != 0 && distance < plan.widestBytes()) {
          return null;
        }
      }
    }
    return hazards.size() <= MOST_HAZARDS ? hazards : null;
  }

  private void write(List<Hazard> hazards) {
    Value rounds = firstRound();
    at(loop.test());
    int lanes = Kernel.BYTES / laneBytes;
    rounds = apply(Op.AND, rounds, word(-lanes));
    require(compare(Op.NOT_EQUAL, rounds, word(0)));
    Value bytes = apply(Op.MULTIPLY, rounds, word(laneBytes));
    hazards.forEach(hazard -> require(isHarmless(hazard, bytes)));
    List<Value> operands = new ArrayList<>(List.of(bytes));
    plan.operands.forEach(operand -> operands.add(current(operand)));
    at(plan.streams.getLast());
    Scalar type = plan.total == null ? Scalar.VOID : kernel.lane();
    Value reduced = add(new Value.VectorLoop(kernel, type, operands.toArray(new Value[0])));
    resume(rounds, reduced);
  }

  /** Works out the linear values of the first round, and returns how many rounds pass all tests. */
  private Value firstRound() {
    List<Value> limits = new ArrayList<>();
    for (Value value : loop.round()) {
      at(value);
      if (value == loop.test()) {
        require(copy(value));
        limits.add(room(value));
        require(
            compare(
                Op.BELOW_OR_EQUAL,
                word(Math.max(LEAST_ROUNDS, Kernel.BYTES / laneBytes)),
                limits.getLast()));
      } else if (value instanceof Value.BoundsCheck check) {
        Op holds = check.kind.allowsEqual() ? Op.BELOW_OR_EQUAL : Op.BELOW;
        require(compare(holds, current(check.operand(0)), current(check.operand(1))));
        if (plan.hasStride(check.operand(0), 1)) {
          limits.add(room(check));
        }
      } else if (value.op() == Op.NIL_CHECK) {
        Value pointer = current(value.operand(0));
        require(compare(Op.NOT_EQUAL, pointer, literal(pointer.type(), 0)));
      } else if (plan.isLinear(value)) {
        copy(value);
      }
    }
    return limits.stream().reduce((x, y) -> select(compare(Op.BELOW, x, y), x, y)).orElseThrow();
  }

  private Value room(Value test) {
    return apply(Op.SUBTRACT, current(test.operand(1)), current(test.operand(0)));
  }

  private Value isHarmless(Hazard hazard, Value bytes) {
    Value distance = apply(Op.SUBTRACT, start(hazard.other), start(hazard.store));
    if (plan.fixedLoads.contains(hazard.other)) {
      Value slack = word(hazard.other.type().size(word().bits() / Byte.SIZE) - 1);
      return compare(
          Op.BELOW_OR_EQUAL, apply(Op.ADD, bytes, slack), apply(Op.ADD, distance, slack));
    }
    Value shifted = apply(Op.ADD, distance, word(kernel.widestBytes() - 1));
    Value far = compare(Op.BELOW_OR_EQUAL, word(2L * kernel.widestBytes() - 1), shifted);
    return apply(Op.OR, far, compare(Op.EQUAL, distance, word(0)));
  }

  /** Returns the address of an access in the first round, as an integer. */
  private Value start(Value.Access access) {
    Value address = current(access.operand(0));
    Value number =
        address.type() == word() ? address : emit(Op.POINTER_TO_INTEGER, word(), address);
    return apply(Op.ADD, number, word(access.offset));
  }

  /** Has the loop start where the vectors stopped. */
  private void resume(Value rounds, Value reduced) {
    List<Value> advanced = new ArrayList<>();
    for (Value phi : loop.phis()) {
      advanced.add(
          phi == plan.total
              ? apply(loop.next(phi).op(), loop.initial(phi), reduced)
              : apply(Op.ADD, loop.initial(phi), apply(Op.MULTIPLY, rounds, word(loop.step(phi)))));
    }
    jump(join);
    enter(join);
    for (int i = 0; i < advanced.size(); i++) {
      Value phi = loop.phis().get(i);
      Value[] incoming = new Value[join.predecessors().size()];
      Arrays.fill(incoming, loop.initial(phi));
      incoming[incoming.length - 1] = advanced.get(i);
      phi.setOperand(loop.entryEdge(), apply(Op.PHI, incoming));
    }
  }

  private void require(Value condition) {
    Block next = procedure().newBlock();
    branch(condition, next, join);
    enter(next);
  }
}
