package jgo.compile.backend.debug;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import jgo.arch.FunctionBody;
import jgo.arch.Label;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.ssa.Callee;
import org.jspecify.annotations.Nullable;

/**
 * The places in a function's code whose offsets are wanted. A point is the gap before an
 * instruction, counted over the blocks as slot lifetimes count.
 */
public final class Landmarks {
  private final int[] blockStarts;

  /** Each block has one more entry than it has instructions, for its end. */
  private final @Nullable Label[] labels;

  private final Label prologueEnd = new Label();
  private final Label bodyEnd = new Label();

  /** The position of the code that stores the parameters, if that counts as prologue. */
  private final OptionalInt entryPosition;

  private boolean inPrologue = true;

  /** A stretch of code. Its labels stay unplaced if its block is not written. */
  record Stretch(Label start, Label end) {}

  Landmarks(MachineFunction function) {
    blockStarts = new int[function.blocks.size() + 1];
    for (MachineBlock block : function.blocks) {
      blockStarts[block.id + 1] = blockStarts[block.id] + block.instructions.size();
    }
    labels = new Label[blockStarts[function.blocks.size()] + function.blocks.size()];
    Callee callee = function.procedure.callee();
    entryPosition =
        callee.has(Callee.Trait.DEBUGGABLE)
            ? OptionalInt.of(callee.position())
            : OptionalInt.empty();
  }

  /** Call it before writing each instruction. */
  public void before(FunctionBody body, MachineBlock block, int index) {
    if (inPrologue && !storesParameters(block.instructions.get(index))) {
      inPrologue = false;
      body.bind(prologueEnd);
    }
    if (index < sizeOf(block.id)
        && labels[blockStarts[block.id] + block.id + index] instanceof Label label) {
      body.bind(label);
    }
  }

  /** Call it after writing a block, whose last transfers may be more or fewer than were counted. */
  public void after(FunctionBody body, MachineBlock block) {
    int size = sizeOf(block.id);
    for (int index = Math.min(size, block.instructions.size()); index <= size; index++) {
      if (labels[blockStarts[block.id] + block.id + index] instanceof Label label) {
        body.bind(label);
      }
    }
  }

  /** Call it after the last of the function's own code, before the call that grows the stack. */
  public void finish(FunctionBody body) {
    body.bind(bodyEnd);
  }

  /** Returns the offset at which the function has its frame and parameters, or -1. */
  int prologueEnd() {
    return prologueEnd.isPlaced() ? prologueEnd.offset() : -1;
  }

  int bodyEnd() {
    return bodyEnd.offset();
  }

  int startOf(MachineBlock block) {
    return blockStarts[block.id];
  }

  /** Returns the code from a point in the first block to the end of the function. */
  Stretch onwardsFrom(int point) {
    return new Stretch(label(0, point), bodyEnd);
  }

  /** Adds the code between two points. */
  void cover(int from, int to, List<Stretch> into) {
    int found = Arrays.binarySearch(blockStarts, from);
    for (int block = found < 0 ? -found - 2 : found;
        block < blockStarts.length - 1 && blockStarts[block] < to;
        block++) {
      int start = Math.max(from, blockStarts[block]);
      int end = Math.min(to, blockStarts[block + 1]);
      if (start < end) {
        into.add(new Stretch(label(block, start), label(block, end)));
      }
    }
  }

  private boolean storesParameters(MachineInstruction instruction) {
    return entryPosition.isPresent()
        && (instruction.position == 0 || instruction.position == entryPosition.getAsInt());
  }

  private int sizeOf(int block) {
    return blockStarts[block + 1] - blockStarts[block];
  }

  private Label label(int block, int point) {
    if (labels[point + block] == null) {
      labels[point + block] = new Label();
    }
    return labels[point + block];
  }
}
