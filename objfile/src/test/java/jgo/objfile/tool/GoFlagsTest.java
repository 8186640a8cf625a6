package jgo.objfile.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Option;

class GoFlagsTest {
  private static final class Flags {
    @Option(names = "-o")
    String output = "default";

    @Option(names = "-w")
    boolean quiet;

    @Option(names = "-m", arity = "0..1")
    int level;

    @Option(names = "-I")
    List<String> folders = new ArrayList<>();
  }

  @TempDir Path directory;
  private final Flags flags = new Flags();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();

  private List<String> parse(String... arguments) throws IOException {
    PrintStream stream = new PrintStream(output, true, UTF_8);
    Invocation invocation =
        new Invocation(List.of(arguments), directory, Map.of(), stream, stream, Host.NONE);
    return new GoFlags("tool", "file", "tool -o out file", flags, invocation).parse();
  }

  @Test
  void acceptsEverySpellingUpToTheFirstOperand() throws IOException {
    assertEquals(
        List.of("x", "-w"), parse("--o=a=b", "-m", "-m", "-I", "-w", "-I=", "-w=false", "x", "-w"));
    assertEquals("a=b", flags.output);
    assertEquals(2, flags.level);
    assertEquals(List.of("-w", ""), flags.folders);
    assertFalse(flags.quiet);
  }

  @Test
  void expandsResponseFiles() throws IOException {
    Files.writeString(directory.resolve("args"), "-m=3\r\n-o\r\na\\nb\\\\n\r\nfile");
    assertEquals(List.of("file"), parse("@args"));
    assertEquals("a\nb\\n", flags.output);
    assertEquals(3, flags.level);
  }

  @Test
  void answersVersionQueries() {
    assertEquals(0, assertThrows(ToolExit.class, () -> parse("-V=full")).code());
    assertEquals("tool version go1.26.3 jgo-devel", output.toString(UTF_8).strip());
  }

  @Test
  void rejectsUnknownFlags() {
    assertEquals(2, assertThrows(ToolExit.class, () -> parse("-z")).code());
    assertTrue(output.toString(UTF_8).startsWith("flag provided but not defined: -z"));
  }
}
