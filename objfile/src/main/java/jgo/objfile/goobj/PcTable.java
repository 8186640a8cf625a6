package jgo.objfile.goobj;

/**
 * Encodes a value that varies with the program counter. A table is a series of runs, each a change
 * of value (zig-zag varint, starting from -1) and a length in pc quanta (varint), then a zero byte.
 */
public final class PcTable {
  private final ByteSink encoded = new ByteSink();
  private final int quantum;
  private int encodedPc;
  private int encodedValue = -1;
  private int pendingPc;
  private int pendingValue;
  private int runValue;

  /**
   * Starts a table that has a value at pc 0, for instructions of at least {@code quantum} bytes.
   */
  public PcTable(int quantum, int initialValue) {
    this.quantum = quantum;
    this.pendingValue = initialValue;
    this.runValue = initialValue;
  }

  /** Sets the value from a pc onwards. The pc must not decrease; the last value for a pc counts. */
  public PcTable set(int pc, int value) {
    if (pc > pendingPc) {
      if (pendingValue != runValue) {
        endRun(pendingPc);
        runValue = pendingValue;
      }
      pendingPc = pc;
    }
    pendingValue = value;
    return this;
  }

  /** Returns the table for a function of the given size. */
  public byte[] finish(int size) {
    set(size, pendingValue);
    endRun(size);
    return encoded.putByte(0).toArray();
  }

  private void endRun(int endPc) {
    if (endPc > encodedPc) {
      int change = runValue - encodedValue;
      encoded.putVarint(Integer.toUnsignedLong(change << 1 ^ change >> 31));
      encoded.putVarint((endPc - encodedPc) / quantum);
      encodedPc = endPc;
      encodedValue = runValue;
    }
  }

  /** Returns a table in which each value that is not negative is replaced by its mapping. */
  static byte[] mapValues(byte[] table, int[] mapping) {
    if (table.length == 0) {
      return table;
    }
    PcTable result = new PcTable(1, -1);
    Runs runs = new Runs(table, 0, table.length);
    while (runs.next()) {
      result.set(runs.start(), runs.value() < 0 ? runs.value() : mapping[runs.value()]);
    }
    return result.finish(runs.end());
  }

  /** Tells whether a table is empty, or is pairs of numbers and then a zero. */
  static boolean isWhole(byte[] bytes, int offset, int length) {
    int numbers = 0;
    for (int i = offset; i < offset + length; i++) {
      numbers += bytes[i] >= 0 ? 1 : 0;
    }
    return length == 0 || numbers % 2 == 1 && bytes[offset + length - 1] == 0;
  }

  /** A cursor over the runs of an encoded table. Positions are in pc quanta. */
  public static final class Runs {
    private final byte[] bytes;
    private final int limit;
    private int position;
    private int start;
    private int end;
    private int value = -1;

    public Runs(byte[] bytes, int offset, int length) {
      this.bytes = bytes;
      this.position = offset;
      this.limit = offset + length;
    }

    /** Moves to the next run, if there is one. */
    public boolean next() {
      if (position + 1 >= limit || (bytes[position] == 0 && end > 0)) {
        return false;
      }
      int change = varint();
      value += change >>> 1 ^ -(change & 1);
      start = end;
      end += varint();
      return true;
    }

    /** Moves on to the run that holds a pc, if there is one. */
    public boolean reach(int pc) {
      while (end <= pc) {
        if (!next()) {
          return false;
        }
      }
      return true;
    }

    public int start() {
      return start;
    }

    public int end() {
      return end;
    }

    public int value() {
      return value;
    }

    private int varint() {
      int result = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = bytes[position++];
        result |= (next & 0x7f) << shift;
        if (next >= 0) {
          return result;
        }
      }
    }
  }
}
