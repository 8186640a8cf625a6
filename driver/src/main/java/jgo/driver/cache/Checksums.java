package jgo.driver.cache;

import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.zip.CRC32C;

/** Notices cache entries that have been damaged since they were written. Threads may share one. */
public final class Checksums {
  private static final int MOST_REMEMBERED = 100_000;

  private record State(Path file, FileState state) {}

  private final Set<State> sound =
      Collections.newSetFromMap(
          CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).<State, Boolean>build().asMap());

  /** Records what a file is about to hold. */
  public static void expect(Path file, byte[] contents) throws IOException {
    Cache.publish(sumOf(contents), sumFile(file));
  }

  /** Tells whether a file exists, and holds what was expected. */
  public boolean isSound(Path file) throws IOException {
    try {
      State state = new State(file, FileState.of(file));
      if (!sound.contains(state)
          && Arrays.equals(Files.readAllBytes(sumFile(file)), sumOf(Files.readAllBytes(file)))) {
        sound.add(state);
      }
      return sound.contains(state);
    } catch (NoSuchFileException _) {
      return false;
    }
  }

  private static Path sumFile(Path file) {
    return file.resolveSibling(file.getFileName() + ".crc32c");
  }

  private static byte[] sumOf(byte[] contents) {
    CRC32C sum = new CRC32C();
    sum.update(contents);
    return Ints.toByteArray((int) sum.getValue());
  }
}
