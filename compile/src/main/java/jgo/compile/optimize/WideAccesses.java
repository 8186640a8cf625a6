package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Merges the narrow loads that build one integer, and the narrow stores that take one apart, as
 * encoding/binary writes them. Every target is little-endian and allows unaligned access.
 */
final class WideAccesses extends Builder {
  /** An access, with its address split so that those of s[i] and s[i+1] can be compared. */
  private record Piece(
      Value.Access access, Value base, @Nullable Value index, long offset, long shift) {
    static Piece of(Value.Access access, long shift) {
      Value address = access.operand(0);
      if (address.op() != Op.POINTER_ADD) {
        return new Piece(access, address, null, access.offset, shift);
      }
      Value index = address.operand(1);
      return index.op() == Op.ADD && index.operand(1) instanceof Value.Literal step
          ? new Piece(
              access, address.operand(0), index.operand(0), access.offset + step.bits, shift)
          : new Piece(access, address.operand(0), index, access.offset, shift);
    }

    Scalar type() {
      return (access.op() == Op.LOAD ? access : access.operand(1)).type();
    }
  }

  private final int wordSize;

  /** The loads since the last write. */
  private final Set<Value> current = new HashSet<>();

  private WideAccesses(Procedure procedure) {
    super(procedure);
    this.wordSize = procedure.environment().wordSize();
  }

  static boolean merge(Procedure procedure) {
    WideAccesses pass = new WideAccesses(procedure);
    for (Block block : procedure.blocks()) {
      int narrow = 0;
      for (Value value : block.values()) {
        narrow += pass.isNarrow(value) ? 1 : 0;
      }
      if (narrow > 1) {
        pass.rewrite(block);
      }
    }
    return false;
  }

  private boolean isNarrow(Value value) {
    if (!(value instanceof Value.Access)) {
      return false;
    }
    Scalar type = (value.op() == Op.LOAD ? value : value.operand(1)).type();
    return type.isInteger() && type.size(wordSize) < wordSize;
  }

  private void rewrite(Block block) {
    enter(block);
    current.clear();
    List<Value> replacements = new ArrayList<>();
    List<Value.Access> stores = new ArrayList<>();
    for (Value value : block.takeValues()) {
      if (value.op().effect() == Op.Effect.WRITES && !current.isEmpty()) {
        current.clear();
      }
      if (value.op() == Op.STORE && isNarrow(value)) {
        stores.add((Value.Access) value);
        continue;
      }
      if (value.op().effect() != Op.Effect.PURE && value.op() != Op.POINTER_ADD) {
        flush(stores);
      }
      if (value.op() == Op.LOAD && isNarrow(value)) {
        current.add(value);
      }
      block.add(value);
      if (value.op() == Op.OR && wideLoad(value) instanceof Value wide) {
        Collections.addAll(replacements, value, wide);
      }
    }
    flush(stores);
    // Only now, so that each longer chain still saw the narrow loads of the shorter ones.
    for (int i = 0; i < replacements.size(); i += 2) {
      replacements.get(i).replaceWith(replacements.get(i + 1));
    }
    block.values().removeIf(Value::isReplaced);
  }

  private @Nullable Value wideLoad(Value root) {
    List<Piece> pieces = new ArrayList<>();
    if (!gatherLoads(root, pieces, Long.BYTES) || !areAdjacent(pieces)) {
      return null;
    }
    Piece first = pieces.getFirst();
    Scalar type = Scalar.integer((long) pieces.size() * first.type().size(wordSize));
    boolean swapped = !hasShifts(pieces, 1);
    long shift = Math.min(first.shift, pieces.getLast().shift);
    if (swapped && !hasShifts(pieces, -1) || type.bits() + shift > root.type().bits()) {
      return null;
    }
    at(first.access);
    Value wide = load(type, first.access.operand(0), first.access.offset);
    Value whole = resize(swapped ? swapBytes(wide) : wide, root.type(), false);
    return apply(Op.SHIFT_LEFT, whole, word(shift));
  }

  private boolean gatherLoads(Value term, List<Piece> pieces, int depth) {
    if (term.op() == Op.OR) {
      return depth > 0
          && gatherLoads(term.operand(1), pieces, depth - 1)
          && gatherLoads(term.operand(0), pieces, depth - 1);
    }
    boolean shifted = term.op() == Op.SHIFT_LEFT && term.operand(1).op() == Op.CONSTANT;
    Value extended = shifted ? term.operand(0) : term;
    if (extended.op() != Op.ZERO_EXTEND || !current.contains(extended.operand(0))) {
      return false;
    }
    long shift = shifted ? ((Value.Literal) term.operand(1)).bits : 0;
    pieces.add(Piece.of((Value.Access) extended.operand(0), shift));
    return pieces.size() <= wordSize;
  }

  /** Sorts pieces by address, and tells whether they make up one integer. */
  private boolean areAdjacent(List<Piece> pieces) {
    pieces.sort(Comparator.comparingLong(Piece::offset));
    Piece first = pieces.getFirst();
    int size = first.type().size(wordSize);
    for (int i = 1; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (piece.base != first.base
          || piece.index != first.index
          || piece.type() != first.type()
          || piece.offset != first.offset + (long) i * size) {
        return false;
      }
    }
    return Integer.bitCount(pieces.size()) == 1 && pieces.size() * size <= wordSize;
  }

  /** Tells whether the pieces grow in significance with their address, or, if bytes, shrink. */
  private static boolean hasShifts(List<Piece> pieces, int direction) {
    Piece first = pieces.getFirst();
    for (int i = 1; i < pieces.size(); i++) {
      if (pieces.get(i).shift != first.shift + (long) direction * i * first.type().bits()) {
        return false;
      }
    }
    return direction > 0 || first.type() == Scalar.I8;
  }

  private Value swapBytes(Value value) {
    return value.type() == Scalar.I16
        ? apply(Op.ROTATE_LEFT, value, word(Byte.SIZE))
        : apply(Op.BYTE_SWAP, value);
  }

  /** Emits stores between which there was only arithmetic. */
  private void flush(List<Value.Access> stores) {
    for (int start = 0; start < stores.size(); ) {
      int count = Integer.highestOneBit(Math.min(wordSize, stores.size() - start));
      while (count > 1 && !wideStore(stores.subList(start, start + count))) {
        count /= 2;
      }
      if (count == 1) {
        block().add(stores.get(start));
      }
      start += count;
    }
    stores.clear();
  }

  private boolean wideStore(List<Value.Access> stores) {
    List<Piece> pieces = new ArrayList<>();
    Value source = sourceOf(stores.getFirst().operand(1));
    for (Value.Access store : stores) {
      Value part = store.operand(1);
      if (sourceOf(part) != source) {
        return false;
      }
      boolean shifted = source != null && part != source && part.operand(0) != source;
      pieces.add(Piece.of(store, shifted ? ((Value.Literal) part.operand(0).operand(1)).bits : 0));
    }
    if (!areAdjacent(pieces)) {
      return false;
    }
    Piece first = pieces.getFirst();
    Scalar type = Scalar.integer((long) pieces.size() * first.type().size(wordSize));
    at(first.access);
    Value whole = source == null ? joinConstants(pieces, type) : joinParts(pieces, source, type);
    if (whole != null) {
      store(first.access.operand(0), first.access.offset, whole);
    }
    return whole != null;
  }

  /** Returns the integer that a value is some bits of, or null for a constant. */
  private static @Nullable Value sourceOf(Value part) {
    if (part.op() != Op.TRUNCATE) {
      return part.op() == Op.CONSTANT ? null : part;
    }
    Value wide = part.operand(0);
    boolean shift = wide.op() == Op.SHIFT_RIGHT_UNSIGNED || wide.op() == Op.SHIFT_RIGHT_SIGNED;
    return shift && wide.operand(1).op() == Op.CONSTANT ? wide.operand(0) : wide;
  }

  private Value joinConstants(List<Piece> pieces, Scalar type) {
    long bits = 0;
    for (Piece piece : pieces.reversed()) {
      long part = piece.type().zeroExtend(((Value.Literal) piece.access.operand(1)).bits);
      bits = bits << piece.type().bits() | part;
    }
    return literal(type, bits);
  }

  private @Nullable Value joinParts(List<Piece> pieces, Value source, Scalar type) {
    boolean swapped = !hasShifts(pieces, 1);
    long shift = Math.min(pieces.getFirst().shift, pieces.getLast().shift);
    if (swapped && !hasShifts(pieces, -1) || type.bits() + shift > source.type().bits()) {
      return null;
    }
    Value whole = resize(apply(Op.SHIFT_RIGHT_UNSIGNED, source, word(shift)), type, false);
    return swapped ? swapBytes(whole) : whole;
  }
}
