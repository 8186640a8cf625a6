package jgo.objfile.pe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import jgo.objfile.goobj.ByteSink;

/**
 * A section header.
 *
 * @param address relative to the image's base
 * @param position in the file
 */
public record PeSection(
    String name, int memorySize, int address, int fileSize, int position, int flags) {
  public static final int CODE = 0x20;
  public static final int DATA = 0x40;
  public static final int ZEROED = 0x80;
  public static final int DISCARDABLE = 0x02000000;
  public static final int EXECUTE = 0x20000000;
  public static final int READ = 0x40000000;
  public static final int WRITE = 0x80000000;

  public static final int SIZE = 40;

  /** The longest name that a section or a symbol holds itself; others are in the string table. */
  public static final int NAME_SIZE = 8;

  void encode(ByteSink out) {
    out.put(Arrays.copyOf(name.getBytes(UTF_8), NAME_SIZE));
    out.putInt(memorySize)
        .putInt(address)
        .putInt(fileSize)
        .putInt(position)
        .putZeros(12)
        .putInt(flags);
  }
}
