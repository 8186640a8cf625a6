package jgo.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.runtimego.sources.TemporaryFolder;

/**
 * The run from which bin/jgo records the JVM's start-up archive. It takes a tiny program through
 * every tool, on a stand-in for Go's sources, only so that their classes get loaded.
 */
public final class Training {
  private static final Map<String, String> FILES =
      Map.of(
          "go/VERSION", GoRelease.VERSION,
          "go/pkg/include/textflag.h", "#define NOSPLIT 4\n",
          "go/src/runtime/runtime.go", "package runtime\n",
          "go/src/box/box.go",
              """
              package box

              type Box[T any] struct{ Items []T }

              func (b *Box[T]) Add(item T) { b.Items = append(b.Items, item) }

              func Nothing()
              """,
          "go/src/box/box.s", "#include \"textflag.h\"\nTEXT ·Nothing(SB),NOSPLIT,$0\n\tRET\n",
          "go.mod", "module example.com/training\n\ngo 1.26\n",
          "main.go",
              """
              package main

              import "box"

              func main() {
              \tvar b box.Box[string]
              \tdefer func() { println(recover(), len(b.Items)) }()
              \tfor key, value := range map[int]string{1: "one"} {
              \t\tif key > 0 {
              \t\t\tb.Add(value + "!")
              \t\t}
              \t}
              }
              """);

  private Training() {}

  public static void main(String[] arguments) throws IOException {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (TemporaryFolder folder = TemporaryFolder.in(temporary, "jgo-training")) {
      Path root = folder.path();
      for (Map.Entry<String, String> file : FILES.entrySet()) {
        Files.createDirectories(root.resolve(file.getKey()).getParent());
        Files.writeString(root.resolve(file.getKey()), file.getValue());
      }
      Map<String, String> environment = Map.of("GOROOT", root + "/go", "JGOCACHE", root + "/cache");
      Jgo jgo = new Jgo(Toolbox.standard("training"));
      for (String command :
          List.of(
              "build -o box.a box", "tool nm box.a", "tool buildid box.a", "build", "version")) {
        jgo.run(
            new Invocation(
                List.of(command.split(" ")), root, environment, System.out, System.err, Host.NONE));
      }
    }
  }
}
