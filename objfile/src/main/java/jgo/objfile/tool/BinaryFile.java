package jgo.objfile.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.Bytes;

/** Reads little-endian fields at offsets that come from the file itself, and so may be wrong. */
public final class BinaryFile {
  private final String origin;
  private final String format;
  private final Member member;

  /** The origin and the name of the format are for messages. */
  public BinaryFile(String origin, String format, Member member) {
    this.origin = origin;
    this.format = format;
    this.member = member;
  }

  public ToolException corrupt() {
    return new ToolException(origin + ": truncated or corrupt " + format + " file");
  }

  public int u8(long offset) {
    return member.bytes()[position(offset, 1)] & 0xff;
  }

  public int u16(long offset) {
    return Bytes.getUnsignedShort(member.bytes(), position(offset, Short.BYTES));
  }

  public int i32(long offset) {
    return Bytes.getInt(member.bytes(), position(offset, Integer.BYTES));
  }

  public long u32(long offset) {
    return Integer.toUnsignedLong(i32(offset));
  }

  public long i64(long offset) {
    return Bytes.getLong(member.bytes(), position(offset, Long.BYTES));
  }

  /** Returns the text up to a zero byte. */
  public String string(long offset) {
    return string(offset, Integer.MAX_VALUE);
  }

  /** Returns the text up to a zero byte or the end of its field. */
  public String string(long offset, int fieldSize) {
    int length = 0;
    while (length < fieldSize && u8(offset + length) != 0) {
      length++;
    }
    return new String(member.bytes(), position(offset, length), length, UTF_8);
  }

  private int position(long offset, int size) {
    if (offset < 0 || offset > member.size() - size) {
      throw corrupt();
    }
    return member.offset() + (int) offset;
  }
}
