package jgo.driver.cache;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpiryTest {
  private static final Key USED = Key.of("used").build();
  private static final Key UNUSED = Key.of("unused").build();

  @TempDir Path folder;

  private Expiry after(int days) {
    return new Expiry(new Cache(folder), Instant.now().plus(Duration.ofDays(days)));
  }

  @Test
  void removesOnlyWhatWasNotUsedForAMonth() throws IOException {
    Cache cache = new Cache(folder);
    Path generated = cache.generatedFolder().resolve("old/file");
    for (Path file : new Path[] {cache.file(USED, "a"), cache.file(UNUSED, "a"), generated}) {
      Cache.publish(new byte[1], file);
    }
    Files.createSymbolicLink(cache.file(UNUSED, "sources"), generated.getParent());

    after(20).renew(USED);
    after(20).renew(Key.of("absent").build());
    after(20).sweep();
    assertTrue(Files.exists(cache.file(UNUSED, "a")));

    after(40).sweep();
    assertFalse(Files.exists(cache.folder(UNUSED)));
    assertTrue(Files.exists(cache.file(USED, "a")));
    assertTrue(Files.exists(generated));
  }
}
