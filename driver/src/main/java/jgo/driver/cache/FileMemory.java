package jgo.driver.cache;

import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Function;
import jgo.objfile.tool.ToolFiles;

/** Keeps files open that are read again and again, as a program's archives are at each link. */
public final class FileMemory {
  private record Contents(FileState state, int size, Object opened) {}

  private static final int SHARE_OF_HEAP = 8;

  private final Map<Path, Contents> files =
      CacheBuilder.newBuilder()
          .softValues()
          .concurrencyLevel(1)
          .maximumWeight(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP)
          .<Path, Contents>weigher((_, contents) -> contents.size())
          .build()
          .asMap();

  /**
   * Returns what the opener makes of a file as it is now. Callers share it, and must not change it.
   */
  public <T> T read(Path file, Class<T> kind, Function<byte[], T> opener) throws IOException {
    FileState state = FileState.of(file);
    if (files.get(file) instanceof Contents known
        && known.state().equals(state)
        && kind.isInstance(known.opened())) {
      return kind.cast(known.opened());
    }
    boolean settled = state.isSettled(Clock.systemUTC());
    byte[] bytes = ToolFiles.read(file);
    T opened = opener.apply(bytes);
    if (settled && Files.isRegularFile(file)) {
      files.put(file, new Contents(state, bytes.length, opened));
    }
    return opened;
  }
}
