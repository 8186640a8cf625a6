package jgo.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import jgo.driver.Sandbox.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JgoTest {
  private Sandbox box;

  @BeforeEach
  void writeProject(@TempDir Path root) throws IOException {
    box = new Sandbox(root);
    box.write("main.go", "package main\nimport \"example.com/m/a\"\n");
    box.write("a/a.go", "package a\n");
    box.write("b/b.go", "package b\n");
  }

  @Test
  void rebuildsOnlyWhatChanged() throws IOException {
    box.write("testdata/t.go", "package t\n");
    box.write("nested/go.mod", "module nested\n");
    box.write("nested/n.go", "package n\n");
    assertEquals(
        List.of("example.com/m/a", "example.com/m/b", "main", "runtime"), box.build("./..."));
    assertEquals(List.of(), box.build("./..."));
    box.write("a/a.go", "package a // edited\n");
    assertEquals(List.of("example.com/m/a", "main"), box.build("./..."));
    assertEquals(List.of("example.com/m/b"), box.build("-a", "./b"));
    box.jgo("clean");
    assertEquals(List.of("example.com/m/b"), box.build("./b"));
  }

  @Test
  void rebuildsWhateverIsDamagedInTheCache() throws IOException {
    Result expected = box.jgo("run", ".");
    for (Path file : MoreFiles.fileTraverser().breadthFirst(box.project.resolve("../.cache"))) {
      if (Files.isRegularFile(file) && !file.toString().endsWith(".crc32c")) {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.setLastModifiedTime(Files.write(file, bytes), FileTime.fromMillis(0));
      }
    }
    box.compiled.clear();
    assertEquals(expected, box.jgo("run", "."));
    assertEquals(
        List.of("example.com/m/a", "main", "runtime"), box.compiled.stream().sorted().toList());
  }

  @Test
  void embeddedFilesAreInputs() throws IOException {
    box.write("b/b.go", "package b\nimport _ \"embed\"\n//go:embed data\nvar s string\n");
    box.write("b/data/x.txt", "1");
    box.build("./b");
    box.write("b/data/_hidden", "1");
    assertEquals(List.of(), box.build("./b"));
    box.write("b/data/x.txt", "2");
    assertEquals(List.of("example.com/m/b"), box.build("./b"));
  }

  @Test
  void concurrentBuildsCompileEachPackageOnce() {
    IntStream.range(0, 8).parallel().forEach(i -> box.jgo("build", "-o", "out" + i));
    assertEquals(
        List.of("example.com/m/a", "main", "runtime"), box.compiled.stream().sorted().toList());
  }

  @Test
  void failureHoldsBackOnlyDependants() throws IOException {
    box.write("a/a.go", "package a // BROKEN\n");
    assertEquals(
        new Result(1, "# example.com/m/a\na/a.go:1:1: broken\n"), box.jgo("build", "./..."));
    assertTrue(box.compiled.contains("example.com/m/b"));
    assertFalse(box.compiled.contains("main"));
  }

  @Test
  void flagsFollowPatternsAndRemarksComeBackFromTheCache() {
    Result remark = new Result(0, "# example.com/m\n./main.go:1:1: remark\n");
    assertEquals(
        remark, box.jgo("build", "-gcflags=all=-N -l", "-gcflags", "-m", "-o", "/dev/null"));
    assertTrue(box.commands.get("runtime").containsAll(List.of("-N", "-l", "-std")));
    assertFalse(box.commands.get("main").contains("-N"));
    assertEquals(
        remark, box.jgo("build", "-gcflags=all=-N -l", "-gcflags", "-m", "-o", "/dev/null"));
    assertEquals(3, box.compiled.size());
  }

  @Test
  void runPassesOnArgumentsAndExitCode() {
    assertEquals(
        new Result(3, "[-x][@a b][c.go]"), box.jgo("run", "main.go", "-x", "@a b", "c.go"));
  }

  @Test
  void neverOverwritesASourceFile() {
    assertEquals(
        new Result(1, "jgo: build output main.go already exists and is not an object file\n"),
        box.jgo("build", "-o", "main.go"));
  }

  @Test
  void findsModulesInTheCacheAndThenInVendor() throws IOException {
    box.write(
        "go.mod",
        "\uFEFFmodule example.com/m\r\n"
            + "go 1.26\r\n"
            + "require (\r\n"
            + "\tx.org/Dep v1.0.0 // indirect\r\n"
            + ")");
    box.write("b/b.go", "package b\nimport \"x.org/Dep/p\"\n");
    box.environment.put("GOMODCACHE", box.project.resolve("../mod").toString());
    assertTrue(box.jgo("build", "./b").output().contains("run go mod download"));
    box.write("../mod/x.org/!dep@v1.0.0/go.mod", "module x.org/Dep\ngo 1.19\n");
    box.write("../mod/x.org/!dep@v1.0.0/p/p.go", "package p\n");
    box.build("./b");
    assertTrue(box.commands.get("x.org/Dep/p").contains("-lang=go1.19"));
    box.write("vendor/modules.txt", "# x.org/Dep v1.0.0\n## explicit; go 1.20\nx.org/Dep/p\n");
    box.write("vendor/x.org/Dep/p/p.go", "package p\n");
    box.build("./b");
    assertTrue(box.commands.get("x.org/Dep/p").contains("-lang=go1.20"));
  }

  @Test
  void findsModulesOfAWorkspace() throws IOException {
    box.write("../go.work", "go 1.26\nuse (\n./project\n./other\n)\n");
    box.write("../other/go.mod", "module other\n");
    box.write("../other/o.go", "package other\n");
    box.write("b/b.go", "package b\nimport \"other\"\n");
    assertEquals(List.of("example.com/m/b", "other"), box.build("./b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          package a; import "example.com/m/a" | import cycle not allowed
          package a; import "example.com/m"   | a/a.go:1:19: import "example.com/m" is a program
          package a; import "internal/secret" | a/a.go:1:19: use of internal package
          package a; import "nope"            | package nope is not in std
          package a; import "x.org/nope"      | no required module provides package x.org/nope
          package a; import "../b"            | only import paths are supported
          package a; import "C"               | build constraints exclude all Go files
          //go:build a &&                     | a/a.go: parsing //go:build line
          package a; import "embed" //go:embed ../x | pattern ../x: invalid pattern syntax
          """)
  void explainsBadPackages(String source, String complaint) throws IOException {
    box.write("a/a.go", source);
    Result result = box.jgo("build");
    assertEquals(1, result.exitCode());
    assertTrue(result.output().contains(complaint), result.output());
  }

  @Test
  void rejectsUnknownTargets() {
    box.environment.put("GOOS", "darwin");
    box.environment.put("GOARCH", "386");
    Result result = box.jgo("build");
    assertEquals(1, result.exitCode());
    assertTrue(
        result
            .output()
            .startsWith("jgo: unsupported GOOS/GOARCH pair darwin/386; jgo builds for "));
  }

  @Test
  void importcfgListsDependenciesAndTheRuntime() {
    List<String> lines =
        box.jgo("importcfg", "./a").output().replaceAll("=.*", "").lines().toList();
    assertEquals(List.of("packagefile example.com/m/a", "packagefile runtime"), lines);
  }

  @Test
  void packsAndUnpacksAndRewritesBuildIds() throws IOException {
    String id = "action/" + "0".repeat(20);
    box.write("one", "\nbuild id \"" + id + "\"\n");
    box.write("two", "2");
    box.jgo("tool", "pack", "c", "x.a", "one");
    box.jgo("tool", "pack", "r", "x.a", "two");
    Files.delete(box.project.resolve("two"));
    box.jgo("tool", "pack", "x", "x.a", "two");
    assertEquals("2", Files.readString(box.project.resolve("two")));
    assertEquals(new Result(0, "one\ntwo\n"), box.jgo("tool", "pack", "t", "x.a"));
    assertEquals(new Result(0, id + "\n"), box.jgo("tool", "buildid", "x.a"));
    assertEquals(new Result(0, ""), box.jgo("tool", "buildid", "-w", "x.a"));
    assertNotEquals(id + "\n", box.jgo("tool", "buildid", "x.a").output());
  }
}
