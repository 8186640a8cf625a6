package jgo.link.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.function.ToIntFunction;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;

/** The bounds and checksum with which Go's cryptographic module verifies itself. */
public final class FipsInfo {
  public static final SymbolName NAME = SymbolName.abi0("go:fipsinfo");

  private static final byte[] MAGIC = "\377 Go fipsinfo \377\0".getBytes(ISO_8859_1);
  private static final int SUM_SIZE = 32;
  private static final List<String> RANGES = List.of("text", "rodata", "noptrdata", "data");

  private FipsInfo() {}

  /** Returns the record, with the checksum left blank. */
  public static Symbol symbol(int pointerSize) {
    WordWriter record = new WordWriter(NAME.name(), SymbolKind.NOPTR_DATA, pointerSize);
    record.symbol().putBytes(0, MAGIC);
    record.zeros(SUM_SIZE / pointerSize).address(NAME);
    RANGES.forEach(range -> record.addresses(start(range).name(), end(range).name()));
    return record.symbol();
  }

  /** Fills in the checksum of a relocated image, given where symbols are in it. */
  public static void seal(byte[] image, ToIntFunction<SymbolName> position) {
    Hasher hasher = Hashing.hmacSha256(new byte[SUM_SIZE]).newHasher();
    hasher.putString("go fips object v1\n", ISO_8859_1);
    for (String range : RANGES) {
      int start = position.applyAsInt(start(range));
      int length = position.applyAsInt(end(range)) - start;
      hasher.putBytes(Longs.toByteArray(length)).putBytes(image, start, length);
    }
    hasher.hash().writeBytesTo(image, position.applyAsInt(NAME) + MAGIC.length, SUM_SIZE);
  }

  private static SymbolName start(String range) {
    return SymbolName.abi0("go:" + range + "fipsstart");
  }

  private static SymbolName end(String range) {
    return SymbolName.abi0("go:" + range + "fipsend");
  }
}
