package jgo.compile.backend.abi;

import java.util.BitSet;
import java.util.List;
import jgo.objfile.goobj.ByteSink;

/** The runtime's format for a list of bitmaps over the words of a frame. */
public final class PointerMaps {
  private PointerMaps() {}

  public static byte[] encode(List<BitSet> maps, int words) {
    int bytes = (words + Byte.SIZE - 1) / Byte.SIZE;
    ByteSink out = new ByteSink(2 * Integer.BYTES + maps.size() * bytes);
    out.putInt(maps.size()).putInt(words);
    for (BitSet map : maps) {
      byte[] bits = map.toByteArray();
      out.put(bits).putZeros(bytes - bits.length);
    }
    return out.toArray();
  }
}
