package jgo.objfile.goobj;

import java.util.zip.CRC32C;

/** The numbers that the reader and the writer of objects must agree on. */
final class ObjectFormat {
  static final String MAGIC = "\0go120ld";

  /** The blocks of an object, in file order. The header holds the offset of each. */
  enum Block {
    IMPORTS,
    PACKAGES,
    FILES,
    INDEXED_DEFINITIONS,
    SHORT_HASHED_DEFINITIONS,
    HASHED_DEFINITIONS,
    NAMED_DEFINITIONS,
    NAMED_REFERENCES,
    REFERENCE_FLAGS,
    SHORT_HASHES,
    HASHES,
    RELOCATION_INDEX,
    AUXILIARY_INDEX,
    DATA_INDEX,
    RELOCATIONS,
    AUXILIARIES,
    DATA,
    REFERENCE_NAMES,
    END
  }

  static final int BLOCK_OFFSETS = 20;
  static final int HEADER_SIZE = BLOCK_OFFSETS + 4 * (Block.END.ordinal() + 1);
  static final int SYMBOL_SIZE = 21;
  static final int RELOCATION_SIZE = 23;
  static final int AUXILIARY_SIZE = 9;
  static final int HASH_SIZE = 16;

  // A reference is a space and an index in it. Any other space is an entry of PACKAGES.
  static final int SPACE_NAMED = Integer.MAX_VALUE;
  static final int SPACE_SHORT_HASHED = SPACE_NAMED - 1;
  static final int SPACE_HASHED = SPACE_NAMED - 2;
  static final int SPACE_BUILTIN = SPACE_NAMED - 3;
  static final int SPACE_SELF = SPACE_NAMED - 4;

  /** The flag of an object that ends in a checksum, far from the bits that gc's tools test. */
  static final int CHECKSUMMED = 1 << 31;

  private ObjectFormat() {}

  /** Returns what jgo writes after an object's last block, where gc's tools do not look. */
  static int checksum(byte[] bytes, int from, int to) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, from, to - from);
    return (int) sum.getValue();
  }
}
