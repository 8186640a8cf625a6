package jgo.driver.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import jgo.driver.source.Header.Mention;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTest {
  private final BuildTags tags =
      new BuildTags(new Port("linux", Architecture.ALL.getFirst(), "v2"), List.of("mine"));

  @ParameterizedTest
  @CsvSource({
    "windows.go,true", "a_windows.go,false", "a_linux_arm.s,false", "a_windows_amd64.go,false",
    "windows_amd64.go,true", "a_arm_test.go,false", "a_unix.go,true", "a_arm.pb.go,false"
  })
  void selectsByName(String name, boolean selected) {
    assertEquals(selected, tags.allowsName(name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "//go:build unix && !(cgo || amd64.v3)~;true",
        "//go:build mine || windows && arm~;true",
        "//go:build go1.27~;false",
        "// +build windows linux,!amd64~~;false",
        "// +build windows~;true",
        "//go:build linux~// +build windows~~;true",
        "/*~//go:build windows~*/~;true"
      })
  void selectsByConstraint(String top, boolean selected) {
    Header header = HeaderScanner.scan((top.replace("~", "\r\n") + "package p").getBytes(UTF_8));
    assertEquals(selected, tags.allows(header.constraint()));
  }

  @Test
  void findsImportsAndEmbedsOutsideCommentsAndStrings() {
    String source =
        """
        \uFEFFpackage p // import "no"
        import (. `a`; _ "em\\x62ed")
        var s = `
        //go:embed no
        `
        //go:embed "x y" z
        var t string
        """;
    Header header = HeaderScanner.scan(source.getBytes(UTF_8));
    assertEquals(List.of(new Mention("a", 2, 11), new Mention("embed", 2, 18)), header.imports());
    assertEquals(List.of("x y", "z"), header.embeds().stream().map(Mention::text).toList());
  }

  @Test
  void indexSeesAnEditThatKeepsSizeAndModificationTime(@TempDir Path folder)
      throws IOException, InterruptedException {
    Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
    Path store = folder.resolve("index");
    Path file = Files.writeString(folder.resolve("p.go"), "package a; import \"x\"");
    FileTime modified = Files.getLastModifiedTime(file);
    FolderIndex first = new FolderIndex(folder, store, later);
    SourceFile scanned = first.scan("p.go");
    first.save();
    assertEquals(scanned, new FolderIndex(folder, store, later).scan("p.go"));

    Thread.sleep(Duration.ofMillis(30)); // past one tick of the kernel's clock
    Files.setLastModifiedTime(Files.writeString(file, "package b; import \"x\""), modified);
    assertEquals("b", new FolderIndex(folder, store, later).scan("p.go").header().packageName());
  }

  @Test
  void openIndexSeesAFileThatWasAdded(@TempDir Path root) throws IOException, InterruptedException {
    Path folder = Files.createDirectory(root.resolve("p"));
    Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
    FolderIndex index = new FolderIndex(folder, root.resolve("index"), later);
    assertEquals(List.of(), index.names());

    Thread.sleep(Duration.ofMillis(30)); // past one tick of the kernel's clock
    Files.createFile(folder.resolve("p.go"));
    assertEquals(List.of("p.go"), index.names());
  }
}
