package jgo.compile.optimize;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.OptionalLong;
import jgo.compile.analysis.Location;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Rewrites of loads, stores and copies. Every target is little-endian. */
final class MemoryRules {
  private final Simplifier simplifier;
  private final MemoryHistory history;
  private final int wordSize;

  /** For each load, by id, the state of memory that it saw. */
  private final Int2ObjectOpenHashMap<MemoryHistory.Event> loadedAfter =
      new Int2ObjectOpenHashMap<>();

  MemoryRules(Simplifier simplifier, MemoryHistory history) {
    this.simplifier = simplifier;
    this.history = history;
    this.wordSize = simplifier.procedure().environment().wordSize();
  }

  /** Returns the value that a load would give, if that is already at hand. */
  @Nullable Value load(Value.Access load) {
    Location location = absorbOffset(load);
    if (location.isExact() && constantAt(load.type(), location) instanceof Value constant) {
      return constant;
    }
    if (load.immutable || isReadOnly(location)) {
      return simplifier.earlier(load, null);
    }
    MemoryHistory.Event change = history.lastChange(location);
    // A package's func variable is a hook, and a call through it keeps a frame of its own.
    boolean hook =
        simplifier.stage() == Stage.BEFORE_ESCAPE
            && load.type() == Scalar.POINTER
            && location.object().op() == Op.ADDRESS;
    Value known = change.write == null || hook ? null : forward(change, load.type(), location);
    if (known != null) {
      return known;
    }
    loadedAfter.put(load.id(), change);
    return simplifier.earlier(load, change);
  }

  /** Simplifies a store, a copy or a clearing, and returns whether it changes nothing. */
  boolean isRedundant(Value write) {
    Location target =
        write instanceof Value.Access store
            ? absorbOffset(store)
            : Location.accessedBy(write, wordSize);
    if (target.size() == 0) {
      return true;
    }
    if (write.op() == Op.MOVE) {
      shortenCopy(write, target.size());
    }
    if (write.op() == Op.MOVE) {
      return write.operand(0) == write.operand(1);
    }
    if (write.op() == Op.STORE && putsBack(write.operand(1), target)) {
      return true;
    }
    // Only memory that this function made is looked into: a store elsewhere may be meant to fault.
    boolean zeros = write.op() == Op.ZERO || write.operand(1).isLiteral(0);
    boolean own =
        target.object() instanceof Value.Allocation || target.object().op() == Op.SLOT_ADDRESS;
    return zeros && own && clears(history.lastChange(target).write, target);
  }

  /** The runtime counts on s = s[:n] leaving the pointer alone, and so having no write barrier. */
  private boolean putsBack(Value stored, Location target) {
    return stored.op() == Op.LOAD
        && Location.accessedBy(stored, wordSize).covers(target)
        && loadedAfter.get(stored.id()) instanceof MemoryHistory.Event state
        && history.isUnchangedSince(state, target);
  }

  private Location absorbOffset(Value.Access access) {
    Location location = Location.accessedBy(access, wordSize);
    if (Math.abs(location.offset()) < Integer.MAX_VALUE / 2) {
      access.setOperand(0, location.base());
      access.offset = location.offset();
    }
    return location;
  }

  private static boolean isReadOnly(Location location) {
    return location.object() instanceof Value.Address address && address.global.isReadOnly();
  }

  private @Nullable Value constantAt(Scalar type, Location location) {
    if (location.object() instanceof Value.Box box) {
      List<CallSignature.Part> parts = box.onHeap.signature().parameters().getFirst().parts();
      for (int i = 0; i < box.operandCount(); i++) {
        if (parts.get(i).offset() == location.offset()) {
          return reinterpret(box.operand(i), 0, type);
        }
      }
    }
    if (!(location.object() instanceof Value.Address address) || location.offset() < 0) {
      return null;
    }
    boolean holdsAddress = type == Scalar.POINTER || type == simplifier.word();
    if (holdsAddress && address.global.addressAt(location.offset()) instanceof Global global) {
      return simplifier.procedure().address(type, global);
    }
    OptionalLong bits = address.global.bitsAt(location.offset(), (int) location.size());
    return bits.isPresent() ? simplifier.literal(type, bits.getAsLong()) : null;
  }

  private @Nullable Value forward(MemoryHistory.Event change, Scalar type, Location location) {
    Value write = change.write;
    if (clears(write, location)) {
      return simplifier.literal(type, 0);
    }
    if (write.op() != Op.STORE && write.op() != Op.MOVE) {
      return null;
    }
    Location written = Location.accessedBy(write, wordSize);
    long skipped = location.offset() - written.offset();
    if (!written.covers(location)) {
      return null;
    }
    if (write.op() == Op.STORE) {
      return reinterpret(write.operand(1), skipped, type);
    }
    Location source = Location.of(write.operand(1), skipped, location.size());
    return isReadOnly(source) || history.isUnchangedSince(change, source)
        ? simplifier.place(new Value.Access(Op.LOAD, type, skipped, write.operand(1)))
        : null;
  }

  private boolean clears(@Nullable Value write, Location location) {
    if (write instanceof Value.Allocation) {
      return write == location.object();
    }
    return write != null
        && write.op() == Op.ZERO
        && Location.accessedBy(write, wordSize).covers(location);
  }

  /** Returns some of a stored value's bytes as another type. */
  private @Nullable Value reinterpret(Value stored, long skipped, Scalar type) {
    Scalar from = stored.type();
    if (from == type) {
      return stored;
    }
    if (from == Scalar.POINTER || type == Scalar.POINTER || type.bits() > from.bits()) {
      return null;
    }
    Value bits = from.isFloat() ? simplifier.make(Op.BIT_CAST, integerLike(from), stored) : stored;
    Value shifted = simplifier.make(Op.SHIFT_RIGHT_UNSIGNED, bits, skipped * Byte.SIZE);
    Value part = simplifier.resize(shifted, integerLike(type));
    return type.isFloat() ? simplifier.make(Op.BIT_CAST, type, part) : part;
  }

  private Scalar integerLike(Scalar type) {
    return Scalar.integer(type.size(wordSize));
  }

  /** Copies from the original instead of from a copy of it, or clears instead of copying zeros. */
  private void shortenCopy(Value move, long size) {
    Location source = Location.of(move.operand(1), 0, size);
    MemoryHistory.Event change = history.lastChange(source);
    Value write = change.write;
    if (clears(write, source)) {
      move.reset(Op.ZERO, move.operand(0));
      return;
    }
    if (write == null || write.op() != Op.MOVE) {
      return;
    }
    Location written = Location.accessedBy(write, wordSize);
    long skipped = source.offset() - written.offset();
    Location original = Location.of(write.operand(1), skipped, size);
    if (written.covers(source)
        && (isReadOnly(original)
            || history.isUnchangedSince(change, original)
                && !history.aliases().mayOverlap(original, Location.accessedBy(move, wordSize)))) {
      Value from = write.operand(1);
      move.setOperand(1, simplifier.make(Op.POINTER_ADD, from, simplifier.word(skipped)));
    }
  }
}
