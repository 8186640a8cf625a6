package jgo.driver.cache;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;

/**
 * Removes the entries that no build has used for a month. An entry's folder carries the time of its
 * last use, so that its files do not seem to change.
 */
public record Expiry(Cache cache, Instant now) {
  private static final Duration LIFETIME = Duration.ofDays(30);

  /** How often the cache is searched, and an entry's time renewed. */
  private static final Duration INTERVAL = Duration.ofDays(1);

  /** Notes that an entry is needed, whether or not it exists yet. */
  public void renew(Key key) throws IOException {
    try {
      touchIfDue(cache.folder(key));
    } catch (FileSystemException _) {
      // It is about to be made, or the cache is only for reading.
    }
  }

  /** Removes what has expired, unless that was done lately. */
  public void sweep() throws IOException {
    Path shards = cache.shards();
    try {
      if (touchIfDue(Files.createDirectories(shards.resolve("swept")))) {
        for (Path shard : MoreFiles.listFiles(shards)) {
          if (shard.getFileName().toString().matches("\\p{XDigit}{2}")) {
            sweep(shard);
          }
        }
      }
    } catch (FileSystemException _) {
      // Another process is cleaning up too. What is left goes next time.
    }
  }

  private void sweep(Path shard) throws IOException {
    for (Path entry : MoreFiles.listFiles(shard)) {
      if (isOlder(entry, LIFETIME)) {
        // Under another name it is gone at once, however far its removal gets.
        Path doomed = Files.move(entry, shard.resolve(entry.getFileName() + "x"));
        MoreFiles.deleteRecursively(doomed, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
  }

  private boolean touchIfDue(Path folder) throws IOException {
    boolean due = isOlder(folder, INTERVAL);
    if (due) {
      Files.setLastModifiedTime(folder, FileTime.from(now));
    }
    return due;
  }

  private boolean isOlder(Path folder, Duration age) throws IOException {
    return Files.getLastModifiedTime(folder).toInstant().plus(age).isBefore(now);
  }
}
