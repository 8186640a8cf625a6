package jgo.driver.source;

import com.google.common.cache.CacheBuilder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import jgo.driver.cache.Cache;
import jgo.driver.cache.Key;

/** Keeps folders' indexes open from one build to the next. Threads may share one. */
public final class FolderIndexes {
  private static final int MOST_OPEN = 10_000;

  private record Place(Path folder, Cache cache) {}

  private final String buildHash;
  private final Map<Place, FolderIndex> open =
      CacheBuilder.newBuilder().maximumSize(MOST_OPEN).<Place, FolderIndex>build().asMap();

  /** Takes the hash of the code that scans files, so that another jgo's findings are not used. */
  public FolderIndexes(String buildHash) {
    this.buildHash = buildHash;
  }

  /** Returns the index of a folder that is kept in a cache. */
  public FolderIndex of(Path folder, Cache cache) {
    return open.computeIfAbsent(
        new Place(folder, cache),
        _ -> {
          Key key = Key.of("index").add(buildHash).add(folder.toString()).build();
          return new FolderIndex(folder, cache.file(key, "index"), Clock.systemUTC());
        });
  }
}
