package jgo.testsuite.input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import jgo.objfile.archive.Archive;
import jgo.objfile.tool.Platform;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever has happened to a file, its reader succeeds or names it. It never crashes, hangs or
 * allocates by a damaged length. {@code -Dmutants=N} tries more; those that fail are kept in
 * target/mutants.
 */
@Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MutationTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 150);
  private static final long MOST_BYTES = 64 << 20;
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private Bench bench;

  @BeforeEach
  void openBench(@TempDir Path folder) {
    bench = new Bench(folder);
  }

  @Test
  void goSource() throws IOException {
    bench.write("sample.go", Bench.sample("sample.go"));
    mutate("sample.go", Mutations.TEXT, "compile -d=ssa/check/on sample.go");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amd64", "arm64", "arm"})
  void assembly(String architecture) throws IOException {
    bench = new Bench(bench.folder(), new Platform("linux", architecture));
    String file = "sample_" + architecture + ".s";
    bench.write(file, Bench.sample(file));
    mutate(file, Mutations.TEXT, "asm -p p " + file);
  }

  @Test
  void importConfiguration() throws IOException {
    bench.compileTinyProgram();
    bench.write(
        "importcfg",
        "# imports\npackagefile lib=lib.a\npackagefile runtime=runtime.a\nimportmap old=lib\n"
            + "modinfo \"path\\tm\\n\\xff\"\n");
    // A sound line that names the wrong file is blamed on that file, or on the import.
    String blamed =
        "importcfg|main.go|open |not a Go|is a directory|file name|fingerprint|runtime|lib\\.";
    mutate("importcfg", blamed, Mutations.TEXT, "compile -importcfg importcfg main.go");
    mutate("importcfg", blamed, Mutations.TEXT, "link -importcfg importcfg main.a");
  }

  @Test
  void archive() throws IOException {
    bench.compileTinyProgram();
    mutate("lib.a", Mutations.BINARY, "nm lib.a");
    mutate("lib.a", Mutations.BINARY, "pack t lib.a");
    mutate("lib.a", Mutations.BINARY, "compile -I . main.go");
    mutate("lib.a", Mutations.BINARY, "link -L . main.a");
  }

  @Test
  void object() throws IOException {
    bench.write("sample.o", member(compileSample(), Archive.GO_OBJECT));
    mutate("sample.o", Mutations.BINARY, "nm -by package sample.o");
    bench.compileTinyProgram();
    bench.write("main.o", member("main.a", Archive.GO_OBJECT));
    mutate("main.o", Mutations.BINARY, "link -L . main.o");
  }

  /** gc's objects and export data have no checksum of ours. */
  @Test
  void outputOfGc() throws IOException {
    bench.write("sample.go", Bench.sample("sample.go"));
    Outcome.ofProcess(
            bench.folder(),
            ReferenceToolchain.tool("compile").toString(),
            "-p=sample",
            "-pack",
            "sample.go")
        .succeeded();
    mutate("sample.a", Mutations.BINARY, "nm -export sample.a");
    bench.write("sample.o", member("sample.a", Archive.GO_OBJECT));
    mutate("sample.o", Mutations.BINARY, "nm -by package sample.o");
    bench.compileTinyProgram();
    bench.write("main.go", "package main\nvar count int\nfunc main() { count++ }\n");
    Outcome.ofProcess(
            bench.folder(),
            ReferenceToolchain.tool("compile").toString(),
            "-p=main",
            "-pack",
            "main.go")
        .succeeded();
    bench.write("main.o", member("main.a", Archive.GO_OBJECT));
    // Damage that keeps the structure shows as a symbol that is missing or makes no sense.
    mutate("main.o", "main|not defined|malformed type", Mutations.BINARY, "link -L . main.o");
  }

  @Test
  void exportData() throws IOException {
    bench.write("sample.a", member(compileSample(), Archive.EXPORT_DATA));
    bench.write("p.go", "package p\nimport \"sample\"\nvar X = sample.Sum(1, sample.Big)\n");
    mutate("sample.a", Mutations.BINARY, "compile -I . p.go");
    mutate("sample.a", Mutations.BINARY, "nm -export sample.a");
  }

  @Test
  void exportDataOfGccgo() throws IOException {
    Path samples = ReferenceToolchain.root().resolve("src/go/internal/gccgoimporter/testdata");
    bench.write("p.gox", Files.readAllBytes(samples.resolve("aliases.gox")));
    mutate("p.gox", Mutations.TEXT, "nm -export p.gox");
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux/amd64", "linux/386", "windows/amd64", "darwin/amd64"})
  void executable(String platform) throws IOException {
    bench = new Bench(bench.folder(), Platform.parse(platform));
    bench.compileTinyProgram();
    bench.run("link -w -buildid=a/b -o program -L . main.a").succeeded();
    mutate("program", Mutations.BINARY, "nm -by package program");
    mutate("program", Mutations.BINARY, "buildid program");
  }

  private String compileSample() throws IOException {
    bench.write("sample.go", Bench.sample("sample.go"));
    bench.run("compile -pack sample.go").succeeded();
    return "sample.a";
  }

  private byte[] member(String archive, String name) throws IOException {
    return Archive.read(archive, bench.read(archive)).stream()
        .filter(member -> member.name().equals(name))
        .findFirst()
        .orElseThrow()
        .contents();
  }

  private void mutate(String file, Mutations mutations, String command) throws IOException {
    mutate(file, file, mutations, command);
  }

  private void mutate(String file, String blamed, Mutations mutations, String command)
      throws IOException {
    byte[] original = bench.read(file);
    bench.run(command).succeeded();
    Map<String, Path> faults = new TreeMap<>();
    int changed = 0;
    for (int seed = 0; seed < MUTANTS; seed++) {
      byte[] mutant = mutations.apply(original, seed);
      changed += Arrays.equals(mutant, original) ? 0 : 1;
      bench.write(file, mutant);
      String fault = fault(command, blamed);
      if (!fault.isEmpty() && !faults.containsKey(fault)) {
        faults.put(
            fault,
            Files.write(
                Files.createDirectories(Path.of("target/mutants")).resolve(seed + "-" + file),
                mutant));
      }
    }
    bench.write(file, original);
    assertTrue(changed > MUTANTS / 2);
    assertEquals(Map.of(), faults, command);
  }

  private String fault(String command, String blamed) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    Outcome outcome = bench.run(command);
    if (THREADS.getCurrentThreadAllocatedBytes() - before > MOST_BYTES) {
      return "\nallocates too much";
    }
    String output = outcome.output();
    boolean explained =
        output.matches("(?s).*(" + blamed + ").*") && !output.contains("fault in jgo");
    return outcome.exitCode() == 0 || explained ? "" : "\n" + output.lines().findFirst().orElse("");
  }
}
