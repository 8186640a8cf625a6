package jgo.testsuite.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jgo.asm.Assembler;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Platform;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;

/** Runs gc's assembler and ours on one command line, in a folder of sources. */
record BothAssemblers(Platform platform, Path sources, Path scratch, List<String> arguments) {
  private static final int DIFFERENCES_SHOWN = 60;
  private static final int WIDTH_SHOWN = 160;

  BothAssemblers(Path sources, Path scratch, List<String> arguments) {
    this(Platform.LINUX_AMD64, sources, scratch, arguments);
  }

  Outcome reference() {
    List<String> command = new ArrayList<>(List.of(ReferenceToolchain.tool("asm").toString()));
    command.addAll(writingTo("gc.out"));
    return Outcome.ofProcess(sources, environment(), Duration.ofMinutes(2), command);
  }

  Outcome ours() {
    return Outcome.ofTool(new Assembler(), sources, environment(), Host.NONE, writingTo("jgo.out"));
  }

  void assertSameText() throws IOException {
    reference().succeeded();
    ours().succeeded();
    assertEquals(
        Files.readString(scratch.resolve("gc.out")), Files.readString(scratch.resolve("jgo.out")));
  }

  void assertSameObject() throws IOException {
    assertSameObject(_ -> true);
  }

  /** Compares those of the objects' facts that are of interest. */
  void assertSameObject(Predicate<String> compared) throws IOException {
    reference().succeeded();
    ours().succeeded();
    Set<String> expected = ObjectText.of(scratch.resolve("gc.out"));
    Set<String> actual = ObjectText.of(scratch.resolve("jgo.out"));
    String differences =
        Sets.symmetricDifference(expected, actual).stream()
            .filter(compared)
            .sorted(
                Comparator.comparing((String line) -> line.contains(" rel "))
                    .thenComparing(line -> line))
            .limit(DIFFERENCES_SHOWN)
            .map(
                line ->
                    (expected.contains(line) ? "\n gc: " : "\njgo: ")
                        + line.substring(0, Math.min(line.length(), WIDTH_SHOWN)))
            .collect(Collectors.joining());
    assertEquals("", differences, arguments.getLast());
  }

  private Map<String, String> environment() {
    return Map.of(
        "GOOS",
        platform.os(),
        "GOARCH",
        platform.architecture(),
        "GOROOT",
        ReferenceToolchain.root().toString());
  }

  private List<String> writingTo(String output) {
    List<String> all =
        new ArrayList<>(
            List.of(
                "-o",
                scratch.resolve(output).toString(),
                "-I",
                scratch.toString(),
                "-I",
                ReferenceToolchain.root().resolve("pkg/include").toString()));
    all.addAll(arguments);
    return all;
  }
}
