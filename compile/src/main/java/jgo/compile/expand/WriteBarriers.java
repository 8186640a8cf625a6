package jgo.compile.expand;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Location;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Decides which writes the collector must hear of. It need not for the frame, nor where neither the
 * old pointer nor the new can lead into the heap.
 */
public final class WriteBarriers extends Builder {
  /** A copy of more words goes through the runtime. */
  private static final int MOST_WORDS_IN_LINE = 6;

  private final int wordSize;

  /** The block's latest allocation, while nothing else can have written it. */
  private @Nullable Value fresh;

  /** The words of that allocation that may point into the heap. */
  private final BitSet written = new BitSet();

  private WriteBarriers(Procedure procedure) {
    super(procedure);
    this.wordSize = procedure.environment().wordSize();
  }

  /** Returns false, as the result needs no tidying. */
  public static boolean insert(Procedure procedure) {
    WriteBarriers barriers = new WriteBarriers(procedure);
    for (Block block : procedure.blocks()) {
      barriers.rewrite(block);
    }
    return false;
  }

  private void rewrite(Block block) {
    enter(block);
    fresh = null;
    List<Value.Bulk> afterCall = new ArrayList<>(0);
    for (Value value : block.takeValues()) {
      if (value.op() != Op.RESULT) {
        flush(afterCall);
      }
      at(value);
      switch (value) {
        case Value.Bulk bulk -> bulk(bulk);
        case Value.Call call -> {
          redirectResults(call, afterCall);
          keep(call);
        }
        default -> keep(value);
      }
    }
    flush(afterCall);
  }

  private void flush(List<Value.Bulk> moves) {
    for (int i = 0; i < moves.size(); i++) {
      bulk(moves.get(i));
    }
    moves.clear();
  }

  private void keep(Value value) {
    block().add(value);
    switch (value.op()) {
      case STORE -> decide((Value.Access) value);
      case ALLOCATE, MAKE_SLICE -> {
        fresh = value;
        written.clear();
      }
      case LOAD, POINTER_ADD, NIL_CHECK -> {}
      default -> {
        for (int i = 0; fresh != null && i < value.operandCount(); i++) {
          share(value.operand(i));
        }
      }
    }
  }

  private void share(Value pointer) {
    if (Location.objectOf(pointer) == fresh) {
      fresh = null;
    }
  }

  private void decide(Value.Access store) {
    Value stored = store.operand(1);
    if (stored.type() == Scalar.POINTER) {
      Location target = Location.accessedBy(store, wordSize);
      Op origin = Location.objectOf(stored).op();
      boolean outsideHeap = origin == Op.CONSTANT || origin == Op.ADDRESS;
      store.needsBarrier = needsBarrier(target, outsideHeap && !isComputedFromNil(stored));
      share(stored);
    }
  }

  private static boolean isComputedFromNil(Value pointer) {
    return pointer.op() == Op.POINTER_ADD && Location.objectOf(pointer).op() == Op.CONSTANT;
  }

  /** Notes a write of pointers, and returns whether it needs a barrier. */
  private boolean needsBarrier(Location target, boolean outsideHeap) {
    if (Aliases.isInFrame(procedure(), target.object())) {
      return false;
    }
    if (target.object() != fresh) {
      return true;
    }
    if (!target.isExact() || target.offset() < 0 || target.end() > Integer.MAX_VALUE) {
      fresh = null;
      return true;
    }
    int first = (int) (target.offset() / wordSize);
    int end = (int) (target.end() / wordSize);
    int next = written.nextSetBit(first);
    if (!outsideHeap) {
      written.set(first, end);
    }
    return !outsideHeap || next >= 0 && next < end;
  }

  private void bulk(Value.Bulk bulk) {
    MemoryType type = bulk.contents;
    boolean outsideHeap =
        bulk.op() == Op.ZERO
            || Location.objectOf(bulk.operand(1)) instanceof Value.Address source
                && source.global.isReadOnly();
    if (!type.hasPointers() || !needsBarrier(Location.accessedBy(bulk, wordSize), outsideHeap)) {
      block().add(bulk);
    } else if (type.size() <= (long) MOST_WORDS_IN_LINE * wordSize) {
      wordByWord(bulk);
    } else if (bulk.op() == Op.ZERO) {
      callRuntime("typedmemclr", addressOf(type.descriptor()), bulk.operand(0));
    } else {
      callRuntime("typedmemmove", addressOf(type.descriptor()), bulk.operand(0), bulk.operand(1));
    }
  }

  private void wordByWord(Value.Bulk bulk) {
    Value[] words = new Value[(int) (bulk.contents.size() / wordSize)];
    for (int i = 0; i < words.length; i++) {
      Scalar type = bulk.contents.pointerWords().get(i) ? Scalar.POINTER : word();
      words[i] =
          bulk.op() == Op.ZERO
              ? literal(type, 0)
              : load(type, bulk.operand(1), (long) i * wordSize);
    }
    for (int i = 0; i < words.length; i++) {
      store(bulk.operand(0), (long) i * wordSize, words[i]).needsBarrier =
          words[i].type() == Scalar.POINTER;
    }
  }

  /** A call copies its results without barriers, so those with pointers go by way of the frame. */
  private void redirectResults(Value.Call call, List<Value.Bulk> afterCall) {
    for (int i = call.firstArgument() + call.signature.inputCount(); i < call.operandCount(); i++) {
      MemoryType type = Objects.requireNonNull(Signatures.writtenThrough(call, i));
      Value destination = call.operand(i);
      if (type.hasPointers() && !Aliases.isInFrame(procedure(), Location.objectOf(destination))) {
        Value slot = procedure().newSlot(type, false);
        emit(Op.SLOT_BEGIN, Scalar.VOID, slot);
        zero(type, slot);
        call.setOperand(i, slot);
        Value.Bulk move = procedure().adopt(new Value.Bulk(Op.MOVE, type, destination, slot));
        move.setPosition(call.position(), call.site());
        afterCall.add(move);
      }
    }
  }
}
