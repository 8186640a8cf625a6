package jgo.driver.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileMemoryTest {
  private final FileMemory memory = new FileMemory();

  @Test
  void seesChangeThatKeepsSizeAndTime(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.a");
    for (String text : new String[] {"one", "two"}) {
      Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(0));
      assertEquals(text, memory.read(file, String.class, bytes -> new String(bytes, UTF_8)));
      assertEquals(3, memory.read(file, Integer.class, bytes -> bytes.length));
    }
  }
}
