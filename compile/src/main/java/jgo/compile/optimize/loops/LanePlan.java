package jgo.compile.optimize.loops;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.ssa.InstructionSet;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a loop's values into those that advance by a fixed stride in each round, which may be zero,
 * and those that are computed from elements and so become steps of a kernel.
 */
final class LanePlan {
  private static final int MOST_VALUES = 64;

  /** Each step and each operand takes a register. */
  private static final int MOST_STEPS = 12;

  private static final int MOST_OPERANDS = 7;
  private static final int MOST_FLOAT_REGISTERS = 14;
  private static final long FARTHEST = 1 << 20;

  /** The addresses and scalars that the kernel takes, after the count of bytes. */
  final List<Value> operands = new ArrayList<>();

  /** The loads and stores of elements. */
  final List<Value.Access> streams = new ArrayList<>();

  /** The loads that give the same in each round, unless the loop overwrites it. */
  final List<Value.Access> fixedLoads = new ArrayList<>();

  /** The phi that sums up, if there is one. */
  @Nullable Value total;

  private final Procedure procedure;
  private final StraightLoop loop;
  private final Scalar word;
  private final InstructionSet instructions;
  private final Map<Value, Long> strides = new HashMap<>();
  private final Map<Value, Integer> stepOf = new HashMap<>();
  private final List<Kernel.Step> steps = new ArrayList<>();

  /** Products of floats, which become steps only once something uses them unfused. */
  private final Set<Value> products = new HashSet<>();

  private @Nullable Scalar lane;

  private LanePlan(Procedure procedure, StraightLoop loop) {
    this.procedure = procedure;
    this.loop = loop;
    this.word = procedure.word();
    this.instructions = procedure.environment().instructions();
  }

  /** Returns the plan for a loop, if vectors can do its work. */
  static @Nullable LanePlan of(Procedure procedure, StraightLoop loop) {
    LanePlan plan = new LanePlan(procedure, loop);
    boolean possible =
        loop.size() <= MOST_VALUES
            && loop.phis().stream().allMatch(plan::addPhi)
            && Iterables.all(loop.round(), plan::add)
            && plan.isWhole();
    return possible ? plan : null;
  }

  Kernel kernel() {
    return new Kernel(lane, widestBytes(), List.copyOf(steps));
  }

  int widestBytes() {
    return instructions.vectorBytes();
  }

  /** Tells whether a value's first round and its stride give all the others. */
  boolean isLinear(Value value) {
    return !loop.contains(value) || strides.containsKey(value);
  }

  boolean hasStride(Value value, long stride) {
    return isLinear(value) && stride(value) == stride;
  }

  private long stride(Value value) {
    return strides.getOrDefault(value, 0L);
  }

  private boolean isWhole() {
    boolean reduces = steps.stream().anyMatch(Kernel.Reduce.class::isInstance);
    long floats = operands.stream().filter(operand -> operand.type().isFloat()).count();
    return reduces == (total != null)
        && (reduces || steps.stream().anyMatch(Kernel.Store.class::isInstance))
        && steps.size() <= MOST_STEPS
        && steps.size() + floats <= MOST_FLOAT_REGISTERS
        && operands.size() <= MOST_OPERANDS;
  }

  private boolean addPhi(Value phi) {
    if (phi.type() == word && loop.step(phi) != 0) {
      strides.put(phi, loop.step(phi));
      return true;
    }
    boolean first = total == null;
    total = phi;
    return first;
  }

  private boolean add(Value value) {
    if (value == loop.test()) {
      return (value.op() == Op.LESS || value.op() == Op.BELOW)
          && hasStride(value.operand(0), 1)
          && hasStride(value.operand(1), 0);
    }
    return switch (value.op()) {
      case NIL_CHECK -> hasStride(value.operand(0), 0);
      case BOUNDS_CHECK ->
          hasStride(value.operand(1), 0)
              && (hasStride(value.operand(0), 0) || hasStride(value.operand(0), 1));
      case LOAD, STORE -> addAccess((Value.Access) value);
      default ->
          (value.op().effect() == Op.Effect.PURE || value.op().effect() == Op.Effect.GUARDED)
              && (addLinear(value) || addComputation(value));
    };
  }

  private boolean addAccess(Value.Access access) {
    Value address = access.operand(0);
    if (access.op() == Op.LOAD && hasStride(address, 0)) {
      strides.put(access, 0L);
      return fixedLoads.add(access);
    }
    Scalar type = (access.op() == Op.LOAD ? access : access.operand(1)).type();
    if (access.block() != loop.body()
        || type == Scalar.POINTER
        || !hasStride(address, type.bits() / Byte.SIZE)
        || Math.abs(access.offset) > FARTHEST
        || !hasLanes(access.op(), type)) {
      return false;
    }
    streams.add(access);
    if (access.op() == Op.LOAD) {
      return define(access, new Kernel.Load(operand(address), access.offset));
    }
    return isInLanes(access.operand(1))
        && steps.add(new Kernel.Store(operand(address), access.offset, step(access.operand(1))));
  }

  private boolean addLinear(Value value) {
    List<Value> inputs = List.of(value.operands());
    if (!inputs.stream().allMatch(this::isLinear)) {
      return false;
    }
    if (inputs.stream().allMatch(input -> stride(input) == 0)) {
      strides.put(value, 0L);
      return true;
    }
    long first = stride(inputs.getFirst());
    Value second = inputs.getLast();
    switch (value.op()) {
      case ADD, POINTER_ADD -> strides.put(value, first + stride(second));
      case SUBTRACT -> strides.put(value, first - stride(second));
      case SHIFT_LEFT -> {
        if (second instanceof Value.Literal distance) {
          strides.put(value, first << distance.bits);
        }
      }
      default -> {}
    }
    return isLinear(value);
  }

  private boolean addComputation(Value value) {
    Op op = value.op();
    if (!hasLanes(inLanes(op), value.type())) {
      return false;
    }
    Value left = value.operand(0);
    Value right = value.operand(value.operandCount() - 1);
    if (total != null && value == loop.next(total)) {
      Value term = left == total ? right : left;
      // Floats would round differently in another order.
      return (op == Op.ADD || op == Op.OR || op == Op.XOR)
          && (left == total || right == total)
          && stepOf.containsKey(term)
          && steps.add(new Kernel.Reduce(op, step(term)));
    }
    if (!isInLanes(left) || !isInLanes(right)) {
      return false;
    }
    return switch (op) {
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED ->
          right instanceof Value.Literal distance
              && distance.bits > 0
              && distance.bits < value.type().bits()
              && define(value, new Kernel.Shift(op, step(left), (int) distance.bits));
      case NEGATE -> define(value, binary(Op.SUBTRACT, procedure.literal(lane, 0), left));
      case COMPLEMENT -> define(value, binary(Op.XOR, left, procedure.literal(lane, -1)));
      case FLOAT_SQUARE_ROOT -> define(value, new Kernel.SquareRoot(step(left)));
      case FLOAT_ADD, FLOAT_SUBTRACT -> define(value, sum(op, left, right));
      case FLOAT_MULTIPLY -> products.add(value);
      case FLOAT_UNFUSED -> stepOf.put(value, step(left)) == null;
      default -> define(value, binary(op, left, right));
    };
  }

  /** Returns the operation that does another's work on vectors. */
  private static Op inLanes(Op op) {
    return switch (op) {
      case NEGATE -> Op.SUBTRACT;
      case COMPLEMENT -> Op.XOR;
      case FLOAT_UNFUSED -> Op.FLOAT_MULTIPLY;
      default -> op;
    };
  }

  /** Fuses what the back end fuses, so that an element rounds alike whichever loop takes it. */
  private Kernel.Step sum(Op op, Value left, Value right) {
    boolean subtracts = op == Op.FLOAT_SUBTRACT;
    if (instructions.has(Op.FLOAT_UNFUSED, lane)) {
      if (right.op() == Op.FLOAT_MULTIPLY) {
        return new Kernel.Fused(
            step(right.operand(0)), step(right.operand(1)), step(left), subtracts, false);
      }
      if (left.op() == Op.FLOAT_MULTIPLY) {
        return new Kernel.Fused(
            step(left.operand(0)), step(left.operand(1)), step(right), false, subtracts);
      }
    }
    return binary(op, left, right);
  }

  private Kernel.Step binary(Op op, Value left, Value right) {
    return new Kernel.Binary(op, step(left), step(right));
  }

  private boolean hasLanes(Op op, Scalar type) {
    lane = lane == null ? type : lane;
    return type == lane && instructions.hasLanes(op, type);
  }

  private boolean isInLanes(Value value) {
    return stepOf.containsKey(value) || products.contains(value) || hasStride(value, 0);
  }

  private int step(Value value) {
    if (!stepOf.containsKey(value)) {
      define(
          value,
          products.contains(value)
              ? binary(value.op(), value.operand(0), value.operand(1))
              : new Kernel.Splat(operand(value)));
    }
    return stepOf.get(value);
  }

  private boolean define(Value value, Kernel.Step step) {
    stepOf.put(value, steps.size());
    return steps.add(step);
  }

  private int operand(Value value) {
    if (!operands.contains(value)) {
      operands.add(value);
    }
    return 1 + operands.indexOf(value);
  }
}
