package jgo.objfile.export;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hashing;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The fixed parts of export data. */
final class ExportFormat {
  /** Goes up with every change to what jgo stores, including the order of a stored enum. */
  static final int JGO_VERSION = 1;

  static final int UNIFIED_VERSION = 2;

  static final byte[] OPENING = "$$B\nu".getBytes(US_ASCII);
  static final byte[] CLOSING = "\n$$\n".getBytes(US_ASCII);

  /** An empty table of references and a name. One byte of version follows. */
  static final byte[] SIGNATURE = "\0jgo".getBytes(US_ASCII);

  private ExportFormat() {}

  /** Joins two checksums that processors compute quickly enough to verify on every import. */
  static long fingerprint(byte[] bytes, int start, int end) {
    CRC32 high = new CRC32();
    CRC32C low = new CRC32C();
    high.update(bytes, start, end - start);
    low.update(bytes, start, end - start);
    return high.getValue() << 32 | low.getValue();
  }

  /** gc takes the start of a SHA-256. */
  static long fingerprintOfGc(byte[] bytes, int start, int end) {
    return Hashing.sha256().hashBytes(bytes, start, end - start).asLong();
  }
}
