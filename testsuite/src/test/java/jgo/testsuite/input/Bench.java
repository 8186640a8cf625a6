package jgo.testsuite.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Platform;
import jgo.testsuite.Outcome;

/** A folder in which the tools run on this thread, with no standard library. */
record Bench(Path folder, Platform platform) {
  private static final Toolbox TOOLS = Toolbox.standard("test");

  Bench(Path folder) {
    this(folder, Platform.LINUX_AMD64);
  }

  static String sample(String name) throws IOException {
    return Resources.toString(Resources.getResource("input/" + name), UTF_8);
  }

  void write(String name, String text) throws IOException {
    write(name, text.getBytes(UTF_8));
  }

  void write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name), bytes);
  }

  byte[] read(String name) throws IOException {
    return Files.readAllBytes(folder.resolve(name));
  }

  /** Runs a line such as {@code compile p.go}. */
  Outcome run(String line) {
    List<String> words = List.of(line.split(" "));
    return Outcome.ofTool(
        invocation -> TOOLS.run(words.getFirst(), invocation),
        folder,
        Map.of("GOOS", platform.os(), "GOARCH", platform.architecture()),
        Host.NONE,
        words.subList(1, words.size()));
  }

  /** Makes main.a, lib.a, and a runtime.a that only calls main: enough to link with -L. */
  void compileTinyProgram() throws IOException {
    write(
        "lib.go",
        "package lib\n"
            + "var Names = []string{\"a\"}\n"
            + "//go:noinline\n"
            + "func F() { Count++ }\n"
            + "var Count int\n");
    write(
        "main.go",
        "package main\nimport \"lib\"\nfunc main() { lib.Count = len(lib.Names); lib.F() }\n");
    write(
        "runtime.s",
        """
        TEXT _rt0_%s_%s(SB), 4, $0
          JMP main·main<ABIInternal>(SB)
        TEXT runtime·morestack_noctxt(SB), 4, $0
          RET
        TEXT runtime·sehtramp(SB), 4, $0
          RET
        """
            .formatted(platform.architecture(), platform.os()));
    run("asm -p runtime -o runtime.a runtime.s").succeeded();
    run("compile -pack lib.go").succeeded();
    run("compile -I . -pack main.go").succeeded();
  }
}
