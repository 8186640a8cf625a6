package jgo.compile.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Who uses each value, and so where it is live. Stale once the procedure changes. */
public final class Uses {
  /** A search gives up after looking at this many values, which keeps its callers linear. */
  private static final int MOST_STEPS = 1000;

  /** For each value, where its users start; they end where those of the next value start. */
  private final int[] starts;

  private final Value[] users;
  private final int[] places;
  private final int[] lastSearch;
  private int search;
  private int fuel;

  public Uses(Procedure procedure) {
    starts = new int[procedure.valueCount() + 1];
    places = new int[procedure.valueCount()];
    lastSearch = new int[procedure.blockCount()];
    List<Value> all = new ArrayList<>();
    for (Block block : procedure.blocks()) {
      for (int i = 0; i <= block.values().size(); i++) {
        Value user = i < block.values().size() ? block.values().get(i) : block.terminator();
        places[user.id()] = i;
        all.add(user);
        for (int operand = 0; operand < user.operandCount(); operand++) {
          starts[user.operand(operand).id()]++;
        }
      }
    }
    for (int id = 1; id < starts.length; id++) {
      starts[id] += starts[id - 1];
    }
    users = new Value[starts[starts.length - 1]];
    for (Value user : all.reversed()) {
      for (int operand = 0; operand < user.operandCount(); operand++) {
        users[--starts[user.operand(operand).id()]] = user;
      }
    }
  }

  /** Returns a value's users, each as often as it has the value for an operand. */
  public List<Value> of(Value value) {
    return Arrays.asList(users).subList(starts[value.id()], starts[value.id() + 1]);
  }

  /** Tells whether a value may be needed both before and after some event. It errs towards yes. */
  public boolean mayLiveAcross(Value value, Predicate<Value> event) {
    search++;
    fuel = MOST_STEPS;
    List<Block> liveAtEnd = new ArrayList<>();
    for (Value user : of(value)) {
      if (user.op() != Op.PHI && meets(value, user.block(), places[user.id()], event, liveAtEnd)) {
        return true;
      }
      for (int edge = 0; user.op() == Op.PHI && edge < user.operandCount(); edge++) {
        if (user.operand(edge) == value) {
          liveAtEnd.add(user.block().predecessors().get(edge));
        }
      }
    }
    while (!liveAtEnd.isEmpty()) {
      Block block = liveAtEnd.removeLast();
      if (lastSearch[block.id()] != search) {
        lastSearch[block.id()] = search;
        if (meets(value, block, block.values().size(), event, liveAtEnd)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Looks back from a place, as far as the definition or the start of the block. */
  private boolean meets(
      Value value, Block block, int place, Predicate<Value> event, List<Block> liveAtEnd) {
    for (int i = place - 1; i >= 0; i--) {
      Value earlier = block.values().get(i);
      if (earlier == value) {
        return false;
      } else if (--fuel < 0 || event.test(earlier)) {
        return true;
      }
    }
    liveAtEnd.addAll(block.predecessors());
    return --fuel < 0;
  }
}
