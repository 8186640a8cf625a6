package jgo.compile.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import jgo.compile.syntax.SourceMap;
import jgo.compile.types.GoPackage;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadImportTest {
  @TempDir private Path folder;
  private Path file;
  private byte[] data;

  @BeforeEach
  void buildPackage() throws IOException {
    TestPackages packages = new TestPackages(folder);
    data = packages.build("a", "func F() int { return 1 }").data().bytes();
    file = packages.file("a");
  }

  @Test
  void bareExportDataIsAccepted() throws IOException {
    Files.write(file, TestPackages.member(data));
    assertEquals(List.of("F"), load("main").names());
  }

  @Test
  void everyTruncationIsReported() throws IOException {
    for (byte[] whole : List.of(Files.readAllBytes(file), TestPackages.member(data))) {
      // An archive's last byte may be padding.
      for (int length = 0; length < whole.length - 1; length++) {
        assertTrue(failure(Arrays.copyOf(whole, length)).startsWith(file + ": "));
      }
    }
  }

  @Test
  void everyDamagedByteIsReported() throws IOException {
    for (int i = 0; i < data.length; i++) {
      for (int mask : new int[] {0x01, 0x80}) {
        byte[] damaged = data.clone();
        damaged[i] ^= (byte) mask;
        assertTrue(failure(TestPackages.member(damaged)).startsWith(file + ": "));
      }
    }
  }

  @Test
  void messagesNameTheCause() throws IOException {
    assertEquals(
        file + ": package was built for plan9/arm, not linux/amd64",
        failureWith("linux amd64", "plan9 arm"));
    assertTrue(failureWith("go1.26", "go1.25").contains("object is [linux amd64 go1.25"));
    assertTrue(failureWith("\0jgo", "\0\0\0\0").contains("another compiler, such as gc"));
    assertTrue(failureWith("\0jgo\1", "\0jgo\77").contains("format version 63, but"));
    assertEquals(file + ": truncated or corrupt export data", failureWith("a.go", "b.go"));
    assertEquals(file + ": not a Go package file", failureWith("go object", "text"));
  }

  @Test
  void missingFilesAndCyclesAreReported() throws IOException {
    assertTrue(assertThrows(ToolException.class, () -> load("a")).getMessage().contains("cycle"));
    Files.delete(file);
    assertEquals(
        "open " + file + ": no such file or directory",
        assertThrows(ToolException.class, () -> load("main")).getMessage());
  }

  private String failureWith(String part, String replacement) throws IOException {
    String whole = new String(TestPackages.member(data), ISO_8859_1);
    return failure(whole.replace(part, replacement).getBytes(ISO_8859_1));
  }

  private String failure(byte[] contents) throws IOException {
    Files.write(file, contents);
    return assertThrows(ToolException.class, () -> load("main")).getMessage();
  }

  private GoPackage load(String selfPath) {
    return new Imports(new SourceMap(), Platform.LINUX_AMD64, selfPath).load("a", file);
  }
}
