package jgo.driver.cache;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What tells one version of a file from the next without reading it.
 *
 * @param changed when the file last changed in any way; where the system keeps that apart from the
 *     time of modification, no program can set it back
 */
public record FileState(long identity, long changed, long size) {
  private static final long SETTLING_MILLIS = 2000;
  private static final boolean UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  public static FileState of(Path file) throws IOException {
    Map<String, Object> status =
        Files.readAttributes(file, UNIX ? "unix:ino,ctime,size" : "lastModifiedTime,size");
    FileTime changed = (FileTime) status.get(UNIX ? "ctime" : "lastModifiedTime");
    return new FileState(
        (Long) status.getOrDefault("ino", 0L),
        changed.to(TimeUnit.NANOSECONDS),
        (Long) status.get("size"));
  }

  /**
   * A file that changed in the last moments could change again within the same tick of the clock.
   */
  public boolean isSettled(Clock clock) {
    return clock.millis() - TimeUnit.NANOSECONDS.toMillis(changed) > SETTLING_MILLIS;
  }
}
