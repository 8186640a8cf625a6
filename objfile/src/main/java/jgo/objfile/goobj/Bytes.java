package jgo.objfile.goobj;

/** Little-endian integers in arrays. Plain shifts are the fastest form in a JVM that is cold. */
public final class Bytes {
  private Bytes() {}

  public static int getUnsignedShort(byte[] bytes, int at) {
    return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8;
  }

  public static int getInt(byte[] bytes, int at) {
    return bytes[at] & 0xff
        | (bytes[at + 1] & 0xff) << 8
        | (bytes[at + 2] & 0xff) << 16
        | bytes[at + 3] << 24;
  }

  public static long getLong(byte[] bytes, int at) {
    return getInt(bytes, at) & 0xffffffffL | (long) getInt(bytes, at + 4) << 32;
  }

  /** Stores the low {@code width} bytes of a value. */
  public static void put(byte[] bytes, int at, int width, long value) {
    for (int i = 0; i < width; i++) {
      bytes[at + i] = (byte) (value >> (8 * i));
    }
  }
}
