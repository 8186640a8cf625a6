package jgo.compile.optimize;

import java.util.Collections;
import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.optimize.rules.Algebra;
import jgo.compile.optimize.rules.Division;
import jgo.compile.optimize.rules.KnownBits;
import jgo.compile.optimize.rules.Rewriter;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * One walk down the dominator tree that refills each block with simpler values: it folds, applies
 * the rules, merges what was computed or loaded before, drops repeated checks and settles branches.
 * Doing these together lets each feed the others without another walk.
 */
final class Simplifier implements Rewriter {
  private final Procedure procedure;
  private final Stage stage;
  private final Dominators dominators;
  private final ValueTable table;
  private final Conditions conditions;
  private final MemoryHistory history;
  private final Algebra algebra;
  private final MemoryRules memory;
  private final CallRules calls;
  private final boolean[] visited;
  private final boolean recovers;

  /** A debugger may read or change a variable between any two statements. */
  private final boolean keepsAccesses;

  private Block block;

  /** The value being rewritten, whose position new values take. */
  private Value current;

  private boolean removedEdges;

  private Simplifier(Procedure procedure, Stage stage) {
    this.procedure = procedure;
    this.stage = stage;
    this.dominators = new Dominators(procedure);
    this.table = new ValueTable(dominators, procedure.valueCount());
    this.conditions = new Conditions(procedure, dominators);
    this.history = new MemoryHistory(procedure, dominators);
    this.algebra = new Algebra(this);
    this.memory = new MemoryRules(this, history);
    this.calls = new CallRules(this);
    this.visited = new boolean[procedure.blockCount()];
    this.block = procedure.entry();
    this.current = block.terminator();
    this.keepsAccesses = procedure.callee().has(Callee.Trait.DEBUGGABLE);
    this.recovers = current.op() == Op.RECOVERY_FORK;
  }

  /** Returns whether edges went away, after which a second walk may find more. */
  static boolean run(Procedure procedure, Stage stage) {
    Simplifier simplifier = new Simplifier(procedure, stage);
    for (Block block : simplifier.dominators.preorder()) {
      simplifier.visit(block);
    }
    if (simplifier.removedEdges) {
      procedure.removeUnreachableBlocks();
    }
    return simplifier.removedEdges;
  }

  Procedure procedure() {
    return procedure;
  }

  Stage stage() {
    return stage;
  }

  Scalar word() {
    return procedure.word();
  }

  Value word(long bits) {
    return literal(word(), bits);
  }

  @Override
  public Value literal(Scalar type, long bits) {
    return procedure.literal(type, bits);
  }

  @Override
  public Value make(Op op, Scalar type, Value... operands) {
    return place(new Value(op, type, operands));
  }

  /** Adds a new value to the block, or returns something simpler that stands for it. */
  Value place(Value value) {
    procedure.adopt(value).setPosition(current.position(), current.site());
    return keepOrReplace(value);
  }

  /** Returns an earlier value that does the same in the same state of memory. */
  @Nullable Value earlier(Value value, @Nullable Object state) {
    // Code that a recovery resumes can compute from constants, but has no earlier values.
    boolean resumable =
        recovers
            && value.type() != Scalar.VOID
            && value.operand(0).block() == null
            && value.operand(value.operandCount() - 1).block() == null
            && state == null;
    return resumable ? null : table.findOrAdd(value, state, block);
  }

  private void visit(Block next) {
    block = next;
    if (isDead()) {
      Edges.cutOff(procedure, block);
      return;
    }
    List<Value> values = block.takeValues();
    history.enter(block, values);
    conditions.enter(block);
    for (int i = 0; i < values.size(); i++) {
      current = values.get(i);
      Value replacement = keepOrReplace(current);
      if (replacement != current) {
        current.replaceWith(replacement);
      } else if (neverReturns(current)) {
        removedEdges |= !block.successors().isEmpty();
        Edges.cutOff(procedure, block);
        break;
      }
    }
    visited[block.id()] = true;
    current = block.terminator();
    settleExit();
  }

  private boolean isDead() {
    if (dominators.parent(block) instanceof Block parent
        && (!visited[parent.id()] || parent.successors().isEmpty())) {
      return true;
    }
    for (Block predecessor : block.predecessors()) {
      if (!dominators.dominates(block, predecessor)) {
        return false;
      }
    }
    return block != procedure.entry();
  }

  private static boolean neverReturns(Value value) {
    if (value instanceof Value.Call call) {
      return call.callee != null && call.callee.has(Callee.Trait.NO_RETURN);
    }
    return value.op() == Op.NIL_CHECK && value.operand(0).isLiteral(0);
  }

  private Value keepOrReplace(Value value) {
    Value simpler = simplify(value);
    if (simpler != null) {
      return simpler;
    }
    block.add(value);
    history.note(value);
    return value;
  }

  /** Anything may stand for a value that has no result and is not needed. */
  private @Nullable Value simplify(Value value) {
    return switch (value.op()) {
      case PHI -> onlyOperand(value);
      case RESULT -> value.operand(0).type() == Scalar.VOID ? null : value.operand(0);
      case LOAD -> keepsAccesses ? null : memory.load((Value.Access) value);
      case STORE, MOVE, ZERO -> !keepsAccesses && memory.isRedundant(value) ? truth(true) : null;
      case CALL, CALL_CLOSURE, CALL_INDIRECT -> calls.simplify((Value.Call) value);
      case NIL_CHECK -> nilCheck(value.operand(0));
      case BOUNDS_CHECK -> boundsCheck((Value.BoundsCheck) value);
      case POINTER_TO_INTEGER, INTEGER_TO_POINTER -> conversion(value);
      case KEEP_ALIVE, ESCAPE ->
          value.operand(0).op() == Op.CONSTANT || value.operand(0).op() == Op.ADDRESS
              ? truth(true)
              : null;
      default ->
          value.op().effect() == Op.Effect.PURE || value.op().effect() == Op.Effect.GUARDED
              ? computation(value)
              : null;
    };
  }

  private @Nullable Value onlyOperand(Value phi) {
    Value only = null;
    for (int i = 0; i < phi.operandCount(); i++) {
      Value operand = phi.operand(i);
      if (operand != phi && operand != only) {
        if (only != null) {
          return null;
        }
        only = operand;
      }
    }
    // In a cycle that nothing leads to any more, a value could otherwise come to define itself.
    return only != null && (only.block() == null || visited[only.block().id()]) ? only : null;
  }

  private @Nullable Value computation(Value value) {
    Op op = value.op();
    if (op == Op.SELECT) {
      value.setOperand(0, settled(value.operand(0)));
    }
    if (op == Op.CAPACITY && stage == Stage.LAST) {
      return value.operand(0);
    }
    Value simpler = algebra.simplify(value);
    if (simpler != null) {
      return simpler;
    }
    if ((op == Op.EQUAL || op == Op.NOT_EQUAL) && value.operand(1).isLiteral(0)) {
      boolean nonZero = conditions.isNonZero(value.operand(0), block);
      if (nonZero || conditions.isZero(value.operand(0), block)) {
        return truth(nonZero == (op == Op.NOT_EQUAL));
      }
    }
    if (stage == Stage.LAST
        && op.compareTo(Op.DIVIDE_SIGNED) >= 0
        && op.compareTo(Op.REMAINDER_UNSIGNED) <= 0
        && Division.expand(this, value) instanceof Value expanded) {
      return expanded;
    }
    return earlier(value, null);
  }

  private Value settled(Value condition) {
    if (conditions.isZero(condition, block)) {
      return truth(false);
    }
    return conditions.isNonZero(condition, block) ? truth(true) : condition;
  }

  private @Nullable Value nilCheck(Value address) {
    if (conditions.isNonZero(address, block)) {
      return address;
    }
    if (address.op() != Op.CONSTANT) {
      conditions.note(address, true, block);
    }
    return null;
  }

  private @Nullable Value boundsCheck(Value.BoundsCheck check) {
    Value index = check.operand(0);
    if (check.kind.allowsEqual() && (index == check.operand(1) || index.isLiteral(0))) {
      return index;
    }
    if (check.operand(1) instanceof Value.Literal limit) {
      int order = Long.compareUnsigned(KnownBits.possible(index), word().zeroExtend(limit.bits));
      if (order < 0 || order == 0 && check.kind.allowsEqual()) {
        return index;
      }
    }
    return earlier(check, null);
  }

  private @Nullable Value conversion(Value value) {
    Value operand = value.operand(0);
    if (operand instanceof Value.Address address) {
      return procedure.address(value.type(), address.global);
    }
    if (operand.isLiteral(0)) {
      return literal(value.type(), 0);
    }
    if (value.op() == Op.POINTER_TO_INTEGER) {
      return null;
    }
    Value origin = value.operandCount() == 2 ? value.operand(1) : null;
    if (operand.op() == Op.POINTER_TO_INTEGER) {
      return stage != Stage.BEFORE_ESCAPE || operand.operand(0) == origin
          ? operand.operand(0)
          : null;
    }
    for (int side = 0; operand.op() == Op.ADD && side < 2; side++) {
      Value term = operand.operand(side);
      if (term.op() == Op.POINTER_TO_INTEGER && term.operand(0) == origin) {
        return make(Op.POINTER_ADD, origin, operand.operand(1 - side));
      }
    }
    return null;
  }

  private void settleExit() {
    Block target = null;
    if (current.op() == Op.BRANCH) {
      if (current.operand(0).op() == Op.NOT) {
        current.setOperand(0, current.operand(0).operand(0));
        Collections.swap(block.successors(), 0, 1);
      }
      if (settled(current.operand(0)) instanceof Value.Literal condition) {
        target = block.successors().get(condition.bits == 0 ? 1 : 0);
      }
    } else if (current instanceof Value.JumpTable jump
        && jump.operand(0) instanceof Value.Literal index
        && Long.compareUnsigned(index.bits, jump.targets.length) < 0) {
      target = block.successors().get(jump.targets[(int) index.bits]);
    } else if (current.op() == Op.UNREACHABLE) {
      block.setCold(true);
    }
    if (target != null) {
      Edges.keepOnly(procedure, block, target);
      removedEdges = true;
    }
  }
}
