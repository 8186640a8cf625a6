package jgo.testsuite.input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import jgo.objfile.tool.Platform;
import jgo.runtimego.sources.TemporaryFolder;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** nm finds in ELF, PE and Mach-O files the variables that were linked into them. */
class ExecutableFormatsTest {
  @Provide
  Arbitrary<Platform> platforms() {
    return Arbitraries.of("linux/amd64", "linux/386", "windows/amd64", "darwin/amd64")
        .map(Platform::parse);
  }

  @Provide
  Arbitrary<Map<String, Integer>> variables() {
    return Arbitraries.maps(
            Arbitraries.strings().alpha().withChars("é世").ofMaxLength(20).map(name -> "v" + name),
            Arbitraries.integers().between(1, 100_000))
        .ofMinSize(1)
        .ofMaxSize(30);
  }

  @Property(seed = "1", tries = 40)
  void readBackWhatWasLinked(
      @ForAll("platforms") Platform platform, @ForAll("variables") Map<String, Integer> sizes)
      throws IOException {
    try (TemporaryFolder folder = TemporaryFolder.in(Path.of("target"), "formats-")) {
      Bench bench = new Bench(folder.path(), platform);
      bench.compileTinyProgram();
      StringBuilder source = new StringBuilder("package main\n");
      sizes.forEach(
          (name, size) ->
              source.append("var " + name + " = [" + size + "]byte{" + size % 2 + "}\n"));
      source.append("func main() {\n");
      sizes.keySet().forEach(name -> source.append(name + "[0]++\n"));
      bench.write("main.go", source + "}\n");
      bench.run("compile -pack main.go").succeeded();
      bench.run("link -L . -o program main.a").succeeded();
      Map<String, Integer> found = new HashMap<>();
      Pattern.compile("(\\d+) [BD] _?main\\.(v.*)")
          .matcher(bench.run("nm -size program").succeeded().out())
          .results()
          .forEach(line -> found.put(line.group(2), Integer.valueOf(line.group(1))));
      assertEquals(sizes.keySet(), found.keySet());
      // Only ELF records sizes; in the others a symbol reaches to the next.
      sizes.forEach(
          (name, size) ->
              assertTrue(
                  platform.os().equals("linux")
                      ? found.get(name).equals(size)
                      : found.get(name) >= size,
                  name));
    }
  }
}
