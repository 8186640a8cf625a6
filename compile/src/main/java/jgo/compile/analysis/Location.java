package jgo.compile.analysis;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * Some bytes of memory.
 *
 * @param object what is left of the address without any arithmetic
 * @param base what is left of it without the constants that were added last
 */
public record Location(Value object, Value base, long offset, long size) {
  public static Location of(Value address, long offset, long size) {
    Value base = address;
    long total = offset;
    while (base.op() == Op.POINTER_ADD && base.operand(1) instanceof Value.Literal distance) {
      total += distance.bits;
      base = base.operand(0);
    }
    return new Location(objectOf(base), base, total, size);
  }

  /** Returns what a load reads, or what a store, a move or a clearing writes. */
  public static Location accessedBy(Value value, int wordSize) {
    if (value instanceof Value.Access access) {
      Scalar type = (access.op() == Op.LOAD ? access : access.operand(1)).type();
      return of(access.operand(0), access.offset, type.size(wordSize));
    }
    return of(value.operand(0), 0, ((Value.Bulk) value).contents.size());
  }

  public static Value objectOf(Value address) {
    Value object = address;
    while (object.op() == Op.POINTER_ADD) {
      object = object.operand(0);
    }
    return object;
  }

  /** Tells whether the offset counts from the start of the object. */
  public boolean isExact() {
    return base == object;
  }

  public long end() {
    return offset + size;
  }

  /** Tells whether all of another location is certainly part of this one. */
  public boolean covers(Location other) {
    return base == other.base && offset <= other.offset && other.end() <= end();
  }
}
