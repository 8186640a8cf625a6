package jgo.compile.inline;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Copies a procedure's blocks into another procedure. */
final class BodyCopier {
  private final Procedure source;
  private final Procedure target;
  private final @Nullable InlineSite site;
  private final @Nullable Value[] values;
  private final Block[] blocks;
  private final Map<InlineSite, InlineSite> sites = new IdentityHashMap<>();

  /** The copies belong to an inlined call, if one is given. */
  BodyCopier(Procedure source, Procedure target, @Nullable InlineSite site) {
    this.source = source;
    this.target = target;
    this.site = site;
    this.values = new Value[source.valueCount()];
    this.blocks = new Block[source.blockCount()];
  }

  static Procedure duplicate(Procedure source) {
    Procedure copy = new Procedure(source.callee(), source.environment());
    new BodyCopier(source, copy, null).copyFrom(copy.entry());
    return copy;
  }

  /** Has the copy use an existing value in place of one of the source's. */
  void substitute(Value original, Value replacement) {
    values[original.id()] = replacement;
  }

  /** Appends the entry to an open block and copies the rest. Returns the blocks that return. */
  List<Block> copyFrom(Block start) {
    boolean cold = start.isCold();
    List<Value> made = new ArrayList<>();
    List<Block> returning = new ArrayList<>(1);
    for (Block block : source.blocks()) {
      Block copy = block == source.entry() ? start : target.newBlock();
      blocks[block.id()] = copy;
      copy.setCold(cold || block.isCold());
      for (Value value : block.values()) {
        if (values[value.id()] == null) {
          copy.add(copy(value, made));
        }
      }
      copy.setTerminator(copy(block.terminator(), made));
      if (block.terminator().op() == Op.RETURN) {
        returning.add(copy);
      }
    }
    for (Block block : source.blocks()) {
      for (Block predecessor : block.predecessors()) {
        blocks[block.id()].predecessors().add(blocks[predecessor.id()]);
      }
      for (Block successor : block.successors()) {
        blocks[block.id()].successors().add(blocks[successor.id()]);
      }
    }
    for (int i = 0; i < made.size(); i += 2) {
      Value original = made.get(i);
      for (int operand = 0; operand < original.operandCount(); operand++) {
        made.get(i + 1).setOperand(operand, counterpart(original.operand(operand)));
      }
    }
    return returning;
  }

  private Value copy(Value value, List<Value> made) {
    Value copy;
    if (site != null && Signatures.calls(value, "runtime.panicwrap")) {
      // The runtime words this panic from its caller's name, which is no longer the wrapper's.
      copy = new Value(Op.NIL_CHECK, Scalar.VOID, target.literal(Scalar.POINTER, 0));
    } else {
      copy = value.copy(new Value[value.operandCount()]);
      made.add(value);
      made.add(copy);
    }
    target.adopt(copy).setPosition(value.position(), counterpart(value.site()));
    values[value.id()] = copy;
    return copy;
  }

  private Value counterpart(Value value) {
    if (values[value.id()] == null) {
      values[value.id()] =
          switch (value) {
            case Value.Literal literal -> target.literal(literal.type(), literal.bits);
            case Value.Address address -> target.address(address.type(), address.global);
            case Value.SlotAddress slot -> target.newSlot(slot.contents, slot.pinned);
            default -> throw new IllegalStateException(value + " is in no block");
          };
    }
    return values[value.id()];
  }

  private @Nullable InlineSite counterpart(@Nullable InlineSite inner) {
    if (inner == null || site == null) {
      return inner == null ? site : inner;
    }
    InlineSite copy = sites.get(inner);
    if (copy == null) {
      copy = new InlineSite(counterpart(inner.parent), inner.callee, inner.position);
      sites.put(inner, copy);
    }
    return copy;
  }
}
