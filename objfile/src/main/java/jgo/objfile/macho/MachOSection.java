package jgo.objfile.macho;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import jgo.objfile.goobj.ByteSink;

/**
 * A section header.
 *
 * @param position in the file
 * @param firstIndirect for stubs and slots: where their entries start in the indirect symbol table
 */
public record MachOSection(
    String segment,
    String name,
    long address,
    long size,
    int position,
    int alignment,
    int flags,
    int firstIndirect,
    int stubSize) {
  public static final int ZEROED = 0x1;
  public static final int SLOTS = 0x6;
  public static final int STUBS = 0x8;
  public static final int DEBUGGING = 0x02000000;
  public static final int CODE = 0x80000400;

  static final int SIZE = 80;
  static final int NAME_SIZE = 16;

  void encode(ByteSink out) {
    out.put(nameField(name))
        .put(nameField(segment))
        .putLong(address)
        .putLong(size)
        .putInt(position);
    out.putInt(Integer.numberOfTrailingZeros(alignment)).putLong(0).putInt(flags);
    out.putInt(firstIndirect).putInt(stubSize).putInt(0);
  }

  static byte[] nameField(String name) {
    return Arrays.copyOf(name.getBytes(UTF_8), NAME_SIZE);
  }
}
