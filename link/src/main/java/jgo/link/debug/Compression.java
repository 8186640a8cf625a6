package jgo.link.debug;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.Deflater;
import jgo.objfile.goobj.ByteSink;

/** Makes a zlib stream out of chunks that are deflated side by side. */
final class Compression {
  private static final int CHUNK = 256 << 10;

  /** Announces deflate with a 32 KiB window, at its fastest level. */
  private static final int HEADER = 0x0178;

  private Compression() {}

  static ByteSink deflate(ByteBuffer plain) {
    int size = plain.remaining();
    List<ByteSink> chunks =
        IntStream.range(0, Math.max(1, Math.ceilDiv(size, CHUNK)))
            .parallel()
            .mapToObj(index -> deflate(plain, index * CHUNK, size))
            .toList();
    ByteSink stream = new ByteSink(chunks.stream().mapToInt(ByteSink::size).sum() + Long.BYTES);
    stream.putShort(HEADER);
    chunks.forEach(stream::put);
    Adler32 sum = new Adler32();
    sum.update(plain.duplicate());
    return stream.putInt(Integer.reverseBytes((int) sum.getValue()));
  }

  /** A flush ends a chunk on a byte boundary, so that the next can simply follow. */
  private static ByteSink deflate(ByteBuffer plain, int start, int size) {
    int length = Math.min(CHUNK, size - start);
    try (Deflater deflater = new Deflater(Deflater.BEST_SPEED, true)) {
      deflater.setInput(plain.slice(start, length));
      if (start + length == size) {
        deflater.finish();
      }
      ByteSink out = new ByteSink(length / 2);
      byte[] buffer = new byte[CHUNK / 4];
      int count;
      do {
        count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
        out.put(buffer, 0, count);
      } while (count == buffer.length);
      return out;
    }
  }
}
