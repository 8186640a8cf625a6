package jgo.link.load;

import java.util.Arrays;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Bytes;

/** An open-addressed map from a name and ABI to a symbol. Names stay in the objects' bytes. */
final class NameIndex {
  private final SymbolTable symbols;
  private final boolean twoConventions;

  /** A name's hash in the high half and its symbol in the low half; 0 is a free slot. */
  private long[] slots = new long[1 << 16];

  private int count;

  NameIndex(SymbolTable symbols, boolean twoConventions) {
    this.twoConventions = twoConventions;
    this.symbols = symbols;
  }

  /**
   * Returns the symbol that has a name. If none has, returns the candidate and, unless that is 0,
   * gives it the name.
   */
  int putIfAbsent(byte[] bytes, int start, int length, Abi abi, int candidate) {
    int hash = hash(bytes, start, length) + namespace(abi).ordinal();
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = slot + 1 & mask) {
      int symbol = (int) slots[slot];
      if ((int) (slots[slot] >> 32) == hash && hasName(symbol, bytes, start, length, abi)) {
        return symbol;
      }
    }
    if (candidate != 0) {
      slots[slot] = (long) hash << 32 | candidate;
      if (++count > mask / 2) {
        grow();
      }
    }
    return candidate;
  }

  private boolean hasName(int symbol, byte[] bytes, int start, int length, Abi abi) {
    var file = symbols.file(symbol);
    int index = symbols.index(symbol);
    int position = file.namePosition(index);
    return namespace(file.abi(index)) == namespace(abi)
        && Arrays.equals(
            bytes,
            start,
            start + length,
            file.bytes(),
            position,
            position + file.nameLength(index));
  }

  private Abi namespace(Abi abi) {
    return abi == Abi.INTERNAL && !twoConventions ? Abi.ABI0 : abi;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 4];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >> 32) & mask;
        while (slots[slot] != 0) {
          slot = slot + 1 & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  private static int hash(byte[] bytes, int start, int length) {
    long hash = length;
    int at = start;
    int end = start + length;
    for (; at + 4 <= end; at += 4) {
      hash = (Long.rotateLeft(hash, 23) ^ Bytes.getInt(bytes, at)) * HashIndex.MIXER;
    }
    for (; at < end; at++) {
      hash = (Long.rotateLeft(hash, 23) ^ bytes[at]) * HashIndex.MIXER;
    }
    return (int) (hash >>> 32);
  }
}
