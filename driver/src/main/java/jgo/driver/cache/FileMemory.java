package jgo.driver.cache;

import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import jgo.objfile.tool.ToolFiles;

/**
 * Keeps the bytes of files that are read again and again, as a program's archives are at each link.
 */
public final class FileMemory {
  private record Contents(FileState state, byte[] bytes) {}

  private static final int SHARE_OF_HEAP = 8;

  private final Map<Path, Contents> files =
      CacheBuilder.newBuilder()
          .softValues()
          .concurrencyLevel(1)
          .maximumWeight(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP)
          .<Path, Contents>weigher((_, contents) -> contents.bytes().length)
          .build()
          .asMap();

  /** Returns what a file holds now. Callers share the array, and must not change it. */
  public byte[] read(Path file) throws IOException {
    FileState state = FileState.of(file);
    if (files.get(file) instanceof Contents known && known.state().equals(state)) {
      return known.bytes();
    }
    boolean settled = state.isSettled(Clock.systemUTC());
    byte[] bytes = ToolFiles.read(file);
    if (settled && Files.isRegularFile(file)) {
      files.put(file, new Contents(state, bytes));
    }
    return bytes;
  }
}
