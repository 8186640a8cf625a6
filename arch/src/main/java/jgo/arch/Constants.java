package jgo.arch;

import com.google.common.primitives.Bytes;
import java.util.HexFormat;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;

/**
 * The read-only data that floating-point constants are loaded from. The linker merges equal ones.
 */
public final class Constants {
  private Constants() {}

  public static Symbol float32(float value) {
    int bits = Float.floatToRawIntBits(value);
    return of("$f32." + HexFormat.of().toHexDigits(bits), new ByteSink(4).putInt(bits));
  }

  public static Symbol float64(double value) {
    long bits = Double.doubleToRawLongBits(value);
    return of("$f64." + HexFormat.of().toHexDigits(bits), new ByteSink(8).putLong(bits));
  }

  /** Returns an integer of any size, given its bytes from the lowest. */
  public static Symbol integer(byte[] bytes) {
    byte[] highestFirst = bytes.clone();
    Bytes.reverse(highestFirst);
    return of(
        "$i" + bytes.length * Byte.SIZE + "." + HexFormat.of().formatHex(highestFirst),
        new ByteSink().put(bytes));
  }

  private static Symbol of(String name, ByteSink data) {
    return Symbol.contentAddressed(name, data.toArray(), data.size()).set(SymbolFlag.LOCAL);
  }
}
