package jgo.compile.expand;

import com.google.common.collect.ObjectArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Loops;
import jgo.compile.analysis.Uses;
import jgo.compile.escape.StackLimits;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.SsaVariables;
import jgo.compile.ssa.Value;

/**
 * Lets a slice that starts out empty take its first elements in the frame. If it stays in the
 * function, that may save all its allocations. If a loop builds it and it then leaves, it is moved
 * to the heap there, which saves the smallest ones.
 */
public final class AppendBuffers extends Builder {
  /** Each costs a walk over the function, and room in its frame. */
  private static final int MOST_BUFFERS = 8;

  /** Operands of a growth. */
  private static final int LENGTH = 1;

  private static final int ADDED = 3;

  private AppendBuffers(Procedure procedure) {
    super(procedure);
  }

  /** Takes the outcome of escape analysis. */
  public static void insert(Procedure procedure, BitSet escaping) {
    Callee function = procedure.callee();
    if (function.has(Callee.Trait.RUNTIME)
        || function.has(Callee.Trait.NO_SPLIT)
        || function.has(Callee.Trait.PACKAGE_INIT)) {
      return;
    }
    List<Value.Call> growths = new ArrayList<>();
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (value instanceof Value.Call call && call.appended != null && room(call) > 0) {
          growths.add(call);
        }
      }
    }
    if (!growths.isEmpty()) {
      new AppendBuffers(procedure)
          .plan(growths, escaping).stream().limit(MOST_BUFFERS).forEach(Runnable::run);
    }
  }

  private List<Runnable> plan(List<Value.Call> growths, BitSet escaping) {
    Uses uses = new Uses(procedure());
    Loops loops = new Loops(procedure());
    Set<Value> seen = new HashSet<>();
    List<Runnable> changes = new ArrayList<>();
    for (Value.Call growth : growths) {
      if (seen.contains(growth)) {
        continue;
      }
      GrowingSlice slice = new GrowingSlice(growth, uses);
      seen.addAll(slice.growths());
      if (!escaping.get(growth.id())) {
        if (slice.mayStartEmpty()
            && growth.operand(ADDED) instanceof Value.Literal count
            && count.bits <= room(growth)) {
          changes.add(() -> startInFrame(growth));
        }
      } else if (slice.growths().stream().anyMatch(each -> loops.of(each.block()) != null)
          && slice.onlyExit() instanceof GrowingSlice.Exit exit) {
        changes.add(() -> buildInFrame(slice.growths(), exit));
      }
    }
    return changes;
  }

  /** Returns how many elements fit in a buffer. */
  private static long room(Value.Call growth) {
    long size = growth.appended.size();
    return size == 0 ? 0 : StackLimits.SLICE_BUFFER / size;
  }

  /** The buffer serves once, since an earlier round of a loop may still be using it. */
  private void startInFrame(Value.Call growth) {
    SsaVariables variables = new SsaVariables(procedure());
    int taken = variables.declare(Scalar.I8);
    Block rest = splitBefore(growth);
    Value unused = apply(Op.NOT, variables.read(block(), taken));
    Value wasEmpty = compare(Op.EQUAL, growth.operand(LENGTH), growth.operand(ADDED));
    Block inFrame = newBlockLike(rest);
    Block onHeap = newBlockLike(rest);
    branch(apply(Op.AND, unused, wasEmpty), inFrame, onHeap);
    enter(inFrame);
    variables.assign(inFrame, taken, literal(Scalar.I8, 1));
    Value[] small = {buffer(growth), growth.operand(LENGTH), word(room(growth))};
    jump(rest);
    enter(onHeap);
    Value[] large = call(growth.callee, growth.operands());
    jump(rest);
    enter(rest);
    List<Value> following = rest.takeValues();
    Value[] grown = new Value[small.length];
    Arrays.setAll(grown, i -> apply(Op.PHI, small[i], large[i]));
    resume(following, growth, grown);
    variables.finish();
  }

  /** The runtime grows the slice within the buffer as it would on the heap. */
  private void buildInFrame(List<Value.Call> growths, GrowingSlice.Exit exit) {
    Value.Call first = growths.getFirst();
    enter(procedure().entry());
    at(first);
    Value buffer = buffer(first);
    SsaVariables variables = new SsaVariables(procedure());
    int capacity = variables.declare(word());
    Block rest = splitBefore(exit.user());
    Block before = block();
    for (Value.Call growth : growths) {
      enter(growth.block());
      at(growth);
      List<Value> values = block().takeValues();
      int place = values.indexOf(growth);
      values.subList(0, place).forEach(block()::add);
      Value[] operands =
          ObjectArrays.concat(
              growth.operands(), new Value[] {buffer, word(room(first))}, Value.class);
      Value[] grown = callRuntime("growsliceBuf", operands);
      variables.assign(block(), capacity, grown[2]);
      resume(values.subList(place, values.size()), growth, grown);
    }
    enter(before);
    at(exit.user());
    Value pointer = exit.pointer().resolve();
    Value count = variables.read(before, capacity);
    Block moving = newBlockLike(rest);
    branch(compare(Op.EQUAL, pointer, buffer), moving, rest);
    enter(moving);
    Value moved = moveToHeap(first.appended, pointer, count);
    jump(rest);
    enter(rest);
    List<Value> following = rest.takeValues();
    Value onHeap = apply(Op.PHI, pointer, moved);
    following.forEach(rest::add);
    exit.user().setOperand(List.of(exit.user().operands()).indexOf(pointer), onHeap);
    variables.finish();
  }

  private Value moveToHeap(MemoryType element, Value pointer, Value count) {
    return element.hasPointers()
        ? callRuntime("moveSlice", addressOf(element.descriptor()), pointer, count, count)[0]
        : callRuntime("moveSliceNoScan", word(element.size()), pointer, count, count)[0];
  }

  private Value buffer(Value.Call growth) {
    MemoryType type = growth.appended.arrayOf(room(growth));
    Value slot = procedure().newSlot(type, false);
    emit(Op.SLOT_BEGIN, Scalar.VOID, slot);
    zero(type, slot);
    return slot;
  }

  /** Adds the values that follow a growth, whose results are now others. */
  private void resume(List<Value> values, Value.Call growth, Value[] grown) {
    for (Value value : values) {
      if (value instanceof Value.Indexed result
          && value.op() == Op.RESULT
          && value.operand(0) == growth) {
        value.replaceWith(grown[result.index]);
      } else if (value != growth) {
        block().add(value);
      }
    }
  }

  /** Continues at the place of a value, and returns a new block with it and all that followed. */
  private Block splitBefore(Value value) {
    enter(value.block());
    at(value);
    int place = block().values().indexOf(value);
    Block rest = Edges.detachExit(procedure(), block());
    if (place >= 0) {
      List<Value> following = block().values().subList(place, block().values().size());
      following.forEach(rest::add);
      following.clear();
    }
    return rest;
  }

  private Block newBlockLike(Block other) {
    Block block = procedure().newBlock();
    block.setCold(other.isCold());
    return block;
  }
}
