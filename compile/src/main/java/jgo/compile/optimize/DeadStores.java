package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Location;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Drops the writes that are overwritten in their block before anything can see them. */
final class DeadStores {
  private static final int MOST_REMEMBERED = 48;

  private final Aliases aliases;
  private final int wordSize;

  /** Going backward: the memory that is written before it is next looked at. */
  private final List<Location> overwritten = new ArrayList<>();

  private DeadStores(Procedure procedure) {
    this.aliases = new Aliases(procedure);
    this.wordSize = procedure.environment().wordSize();
  }

  static boolean remove(Procedure procedure) {
    DeadStores pass = new DeadStores(procedure);
    BitSet dead = new BitSet();
    for (Block block : procedure.blocks()) {
      pass.overwritten.clear();
      for (int i = block.values().size() - 1; i >= 0; i--) {
        if (pass.isDead(block.values().get(i))) {
          dead.set(block.values().get(i).id());
        }
      }
      if (!dead.isEmpty()) {
        block.values().removeIf(value -> dead.get(value.id()));
      }
    }
    return false;
  }

  private boolean isDead(Value value) {
    switch (value.op()) {
      case STORE, ZERO, MOVE -> {
        Location target = Location.accessedBy(value, wordSize);
        if (isOverwritten(target)) {
          return true;
        }
        remember(target);
        if (value.op() == Op.MOVE) {
          read(Location.of(value.operand(1), 0, target.size()));
        }
      }
      case LOAD -> read(Location.accessedBy(value, wordSize));
      case CALL, CALL_CLOSURE, CALL_INDIRECT -> call((Value.Call) value);
      case SLOT_BEGIN, LINKER_MARK -> {}
      default -> {
        // A failed check runs deferred calls, and an allocation may run the collector.
        if (!value.op().isRemovable() || value.op() == Op.ALLOCATE) {
          hideFrom(value);
        }
      }
    }
    return false;
  }

  private void call(Value.Call call) {
    hideFrom(call);
    int firstDestination = call.firstArgument() + call.signature.inputCount();
    for (int i = firstDestination; i < call.operandCount(); i++) {
      long size = Objects.requireNonNull(Signatures.writtenThrough(call, i)).size();
      Location target = Location.of(call.operand(i), 0, size);
      boolean hidden = isHidden(target.object());
      for (int input = 0; input < firstDestination; input++) {
        hidden &= Location.objectOf(call.operand(input)) != target.object();
      }
      if (hidden) {
        remember(target);
      }
    }
  }

  /** Forgets what other code may look at. */
  private void hideFrom(Value value) {
    if (!overwritten.isEmpty()) {
      overwritten.removeIf(
          each -> !isHidden(each.object()) || aliases.reaches(value, each.object()));
    }
  }

  private boolean isHidden(Value object) {
    return object instanceof Value.SlotAddress slot
        && !slot.contents.hasPointers()
        && aliases.isPrivate(slot);
  }

  private void read(Location location) {
    if (!overwritten.isEmpty()) {
      overwritten.removeIf(each -> aliases.mayOverlap(each, location));
    }
  }

  /** Neighbours are joined, so that one entry covers what several stores do together. */
  private void remember(Location location) {
    long start = location.offset();
    long end = location.end();
    for (int i = overwritten.size() - 1; i >= 0; i--) {
      Location other = overwritten.get(i);
      if (other.base() == location.base() && other.offset() <= end && start <= other.end()) {
        start = Math.min(start, other.offset());
        end = Math.max(end, other.end());
        overwritten.remove(i);
      }
    }
    if (overwritten.size() == MOST_REMEMBERED) {
      overwritten.removeFirst();
    }
    overwritten.add(new Location(location.object(), location.base(), start, end - start));
  }

  private boolean isOverwritten(Location location) {
    for (Location other : overwritten) {
      if (other.covers(location)) {
        return true;
      }
    }
    return false;
  }
}
