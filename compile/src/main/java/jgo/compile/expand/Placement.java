package jgo.compile.expand;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Signatures;
import jgo.compile.escape.StackLimits;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Acts on escape analysis. What stays in the frame becomes a slot, and afterwards ALLOCATE and
 * MAKE_SLICE mean the heap.
 */
public final class Placement extends Builder {
  private final BitSet escaping;

  /** Holds the current block's exit once the block has been split. */
  private @Nullable Block exit;

  /** The slice that stands for the results of the latest call, if that was not needed. */
  private Value @Nullable [] shared;

  private Placement(Procedure procedure, BitSet escaping) {
    super(procedure);
    this.escaping = escaping;
  }

  /** Takes the ids of the allocations that must be on the heap. */
  public static void run(Procedure procedure, BitSet escaping) {
    Placement placement = new Placement(procedure, escaping);
    for (Block block : List.copyOf(procedure.blocks())) {
      placement.rewrite(block);
    }
    procedure.removeUnreachableBlocks();
  }

  private void rewrite(Block block) {
    enter(block);
    exit = null;
    for (Value value : block.takeValues()) {
      at(value);
      Value placed = place(value, escaping.get(value.id()));
      if (placed != value) {
        value.replaceWith(placed);
      } else if (value.op() != Op.ESCAPE) {
        block().add(value);
      }
    }
    if (exit != null) {
      Edges.moveExit(exit, block());
    }
  }

  private Value place(Value value, boolean escapes) {
    shared = value.op() == Op.RESULT ? shared : null;
    return switch (value.op()) {
      case ALLOCATE -> {
        Value.Allocation memory = (Value.Allocation) value;
        if (!escapes) {
          boolean isKept =
              memory.purpose == Value.Allocation.Purpose.VARIABLE
                  && procedure().callee().has(Callee.Trait.DEBUGGABLE);
          yield slot(memory.contents, isKept);
        }
        boolean optional = memory.purpose == Value.Allocation.Purpose.BUFFER;
        yield optional ? literal(Scalar.POINTER, 0) : value;
      }
      case MAKE_SLICE -> escapes ? value : slice((Value.Allocation) value);
      case BOX -> box((Value.Box) value, escapes);
      case MAKE_CLOSURE -> closure((Value.Closure) value, escapes);
      case CALL -> sharesBytes(value) ? word(0) : value;
      case RESULT -> shared == null ? value : shared[((Value.Indexed) value).index];
      default -> value;
    };
  }

  /** Bytes that are only read, and not for longer than their string lasts, need no copy. */
  private boolean sharesBytes(Value call) {
    if (!Signatures.calls(call, Signatures.STRING_TO_BYTES)
        || escaping.get(call.id())
        || call.operand(0).isLiteral(0)) {
      return false;
    }
    Value data = call.operand(1);
    Value empty = pointerTo(procedure().environment().runtimeVariable("zerobase"));
    Value neverNil = select(compare(Op.EQUAL, data, literal(Scalar.POINTER, 0)), empty, data);
    shared = new Value[] {neverNil, call.operand(2), call.operand(2)};
    return true;
  }

  private Value slot(MemoryType type) {
    return slot(type, false);
  }

  private Value slot(MemoryType type, boolean pinned) {
    if (type.size() == 0) {
      return pointerTo(procedure().environment().runtimeVariable("zerobase"));
    }
    Value slot = procedure().newSlot(type, pinned);
    emit(Op.SLOT_BEGIN, Scalar.VOID, slot);
    zero(type, slot);
    return slot;
  }

  private Value box(Value.Box box, boolean escapes) {
    if (escapes) {
      return call(box.onHeap, box.operands())[0];
    }
    CallSignature.Item layout = box.onHeap.signature().parameters().getFirst();
    return fill(slot(layout.type()), Objects.requireNonNull(layout.parts()), box);
  }

  private Value closure(Value.Closure closure, boolean escapes) {
    Callee.Captures captures = Objects.requireNonNull(closure.code.captures());
    MemoryType layout = captures.layout();
    Value object =
        escapes
            ? add(
                new Value.Allocation(
                    Op.ALLOCATE, layout, Value.Allocation.Purpose.OBJECT, layout::toString))
            : slot(layout);
    store(object, 0, addressOf(closure.code));
    return fill(object, captures.parts(), closure);
  }

  private Value fill(Value object, List<CallSignature.Part> parts, Value container) {
    for (int i = 0; i < parts.size(); i++) {
      store(object, parts.get(i).offset(), container.operand(i));
    }
    return object;
  }

  private Value slice(Value.Allocation make) {
    Value length = make.operand(0);
    Value capacity = make.operand(1);
    boolean fixed = capacity.op() == Op.CONSTANT;
    long room =
        fixed ? ((Value.Literal) capacity).bits : StackLimits.SLICE_BUFFER / make.contents.size();
    if (exit == null) {
      exit = Edges.detachExit(procedure(), block());
    }
    Block otherwise = newBlock();
    if (length != capacity) {
      require(compare(Op.BELOW_OR_EQUAL, length, capacity), otherwise);
    }
    require(compare(Op.BELOW_OR_EQUAL, capacity, word(room)), otherwise);
    Value onStack = slot(make.contents.arrayOf(room));
    Block join = newBlock();
    jump(join);
    enter(otherwise);
    Value onHeap = add(make.copy(length, capacity));
    if (fixed) {
      // Only a wrong length leads here, and the runtime words the panic.
      otherwise.setCold(true);
      terminate(new Value(Op.UNREACHABLE, Scalar.VOID));
    } else {
      jump(join);
    }
    enter(join);
    return fixed ? onStack : apply(Op.PHI, onStack, onHeap);
  }

  private void require(Value condition, Block otherwise) {
    Block next = newBlock();
    branch(condition, next, otherwise);
    enter(next);
  }

  private Block newBlock() {
    Block block = procedure().newBlock();
    block.setCold(block().isCold());
    return block;
  }
}
