package jgo.arch;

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

  private static Symbol of(String name, ByteSink data) {
    return Symbol.contentAddressed(name, data.toArray(), data.size()).set(SymbolFlag.LOCAL);
  }
}
