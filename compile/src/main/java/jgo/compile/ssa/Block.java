package jgo.compile.ssa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of values that ends in a terminator. Two blocks are joined by at most one edge in each
 * direction, and the entry block has no predecessors.
 */
public final class Block {
  private final int id;
  private List<Value> values = new ArrayList<>();
  private @Nullable Value terminator;
  private final List<Block> predecessors = new ArrayList<>(2);
  private final List<Block> successors = new ArrayList<>(2);
  private boolean cold;

  Block(int id) {
    this.id = id;
  }

  /** Returns a number below {@link Procedure#blockCount()}, for side tables. */
  public int id() {
    return id;
  }

  /** Returns the values in order, without the terminator. Passes may change the list. */
  public List<Value> values() {
    return values;
  }

  /** Empties the block and returns what it held, for a pass that fills it anew. */
  public List<Value> takeValues() {
    List<Value> taken = values;
    values = new ArrayList<>(taken.size());
    return taken;
  }

  public void add(Value value) {
    value.setBlock(this);
    values.add(value);
  }

  public boolean isTerminated() {
    return terminator != null;
  }

  public Value terminator() {
    return Objects.requireNonNull(terminator);
  }

  /** Sets the terminator; the edges are the caller's business. */
  public void setTerminator(Value terminator) {
    terminator.setBlock(this);
    this.terminator = terminator;
  }

  /** Returns the predecessors in the order of the phis' operands. */
  public List<Block> predecessors() {
    return predecessors;
  }

  public List<Block> successors() {
    return successors;
  }

  /** Tells whether the front end expects this block to run rarely. */
  public boolean isCold() {
    return cold;
  }

  public void setCold(boolean cold) {
    this.cold = cold;
  }

  /** Adds an edge. The caller gives the successor's phis their new operand. */
  public void addSuccessor(Block successor) {
    successors.add(successor);
    successor.predecessors.add(this);
  }

  /** Removes an edge, and the operands that the successor's phis had for it. */
  public void removeSuccessor(Block successor) {
    successors.remove(successor);
    int index = successor.predecessors.indexOf(this);
    successor.predecessors.remove(index);
    for (Value phi : successor.values) {
      if (phi.op() != Op.PHI) {
        break;
      }
      Value[] operands = phi.operands();
      System.arraycopy(operands, index + 1, operands, index, operands.length - index - 1);
      phi.setOperands(Arrays.copyOf(operands, operands.length - 1));
    }
  }

  @Override
  public String toString() {
    return "b" + id;
  }
}
