package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Location;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** The writes that precede each point of a walk down the dominator tree, the latest first. */
final class MemoryHistory {
  /** A search gives up after this many writes, which keeps the walk linear. */
  private static final int MOST_STEPS = 64;

  private static final int MOST_BLOCKS_BEFORE_JOIN = 24;

  /** A write, or the start of a block that has several ways in. */
  static final class Event {
    final @Nullable Value write;
    private final @Nullable Block join;
    private final @Nullable Event previous;

    /** For a join: the writes between its dominator and it, or null if they are too many. */
    private @Nullable List<Value> between;

    private boolean examined;

    private Event(@Nullable Value write, @Nullable Block join, @Nullable Event previous) {
      this.write = write;
      this.join = join;
      this.previous = previous;
    }
  }

  private final Dominators dominators;
  private final Aliases aliases;
  private final Event[] atEnd;
  private final @Nullable Event[] seenFor;
  private Event latest = new Event(null, null, null);
  private Block current;

  /** What the current block held before the walk began to refill it. */
  private List<Value> original = List.of();

  MemoryHistory(Procedure procedure, Dominators dominators) {
    this.dominators = dominators;
    this.aliases = new Aliases(procedure);
    this.atEnd = new Event[procedure.blockCount()];
    this.seenFor = new Event[procedure.blockCount()];
    this.current = procedure.entry();
  }

  Aliases aliases() {
    return aliases;
  }

  void enter(Block block, List<Value> values) {
    atEnd[current.id()] = latest;
    current = block;
    original = values;
    if (dominators.parent(block) instanceof Block parent) {
      boolean direct = block.predecessors().size() == 1 && block.predecessors().get(0) == parent;
      latest = direct ? atEnd[parent.id()] : new Event(null, block, atEnd[parent.id()]);
    }
  }

  void note(Value value) {
    if (matters(value)) {
      latest = new Event(value, null, latest);
    }
  }

  /** Returns an event since which a location has certainly not changed. */
  Event lastChange(Location location) {
    return search(location, null);
  }

  boolean isUnchangedSince(Event event, Location location) {
    return search(location, event) == event;
  }

  private Event search(Location location, @Nullable Event stop) {
    Event event = latest;
    for (int steps = 0; event != stop && event.previous != null && steps < MOST_STEPS; steps++) {
      if (event.write != null) {
        if (aliases.mayWrite(event.write, location)) {
          break;
        }
      } else {
        List<Value> writes = between(event);
        if (writes == null || anyWrites(writes, location)) {
          break;
        }
        steps += writes.size();
      }
      event = event.previous;
    }
    return event;
  }

  private boolean anyWrites(List<Value> writes, Location location) {
    for (int i = 0; i < writes.size(); i++) {
      if (aliases.mayWrite(writes.get(i), location)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable List<Value> between(Event event) {
    if (event.examined) {
      return event.between;
    }
    event.examined = true;
    Block join = Objects.requireNonNull(event.join);
    seenFor[Objects.requireNonNull(dominators.parent(join)).id()] = event;
    List<Value> writes = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    addPredecessors(join, event, blocks);
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      List<Value> values = block == current ? original : block.values();
      if (blocks.size() > MOST_BLOCKS_BEFORE_JOIN || writes.size() > MOST_STEPS) {
        return null;
      }
      for (int at = 0; at < values.size(); at++) {
        if (matters(values.get(at))) {
          writes.add(values.get(at));
        }
      }
      addPredecessors(block, event, blocks);
    }
    event.between = writes;
    return writes;
  }

  private void addPredecessors(Block block, Event event, List<Block> blocks) {
    for (Block predecessor : block.predecessors()) {
      if (seenFor[predecessor.id()] != event) {
        seenFor[predecessor.id()] = event;
        blocks.add(predecessor);
      }
    }
  }

  private static boolean matters(Value value) {
    return value.op().effect() == Op.Effect.WRITES || value instanceof Value.Allocation;
  }
}
