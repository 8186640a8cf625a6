package jgo.compile.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jgo.compile.Compiler;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the compiler shows of its work, and how it shows errors to a person. */
class InspectionTest {
  private static final Host TERMINAL =
      new Host() {
        @Override
        public boolean isTerminal() {
          return true;
        }
      };

  private static final String DOUBLE =
      "package p\n\nfunc double(n int) int {\n\treturn n * 2 // <b>twice\n}\n";
  private static final String MISSPELT =
      "package p\n\nfunc f(count int) int {\n\treturn len(\"é\033\") + cuont\n}\n";

  @TempDir Path folder;

  private String compile(String source, Map<String, String> environment, Host host, String... flags)
      throws IOException {
    Files.writeString(folder.resolve("p.go"), source);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.add("p.go");
    new Compiler().run(new Invocation(arguments, folder, environment, out, out, host));
    return bytes.toString(StandardCharsets.UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          -dump=tokens => p.go:4:13\tinteger 2
          -dump=syntax => results[0]: Binary @4:11 operator=MULTIPLY
          -dump=typed => left: LocalVariable @4:9 local=n int
          -dump=ssa => v0 = parameter i64 #0
          -dump=pixels => -dump takes tokens, syntax, typed or ssa
          -S => p..inittask SNOPTRDATA
          -S=2 => // 4: return n * 2
          -help => example:
          """)
  void showsEachStage(String flag, String expected) throws IOException {
    String output = compile(DOUBLE, Map.of(), Host.NONE, flag);
    assertTrue(output.contains(expected), output);
  }

  @Test
  void explainsEscapesAndRefusals() throws IOException {
    String source =
        """
        package p
        type node struct{ next *node }
        func link() *node {
        	var tail node
        	head := new(node)
        	head.next = &tail
        	return head
        }
        func loop(n int) int { if n == 0 { return 1 }; return n * loop(n-1) }
        """;
    String output = compile(source, Map.of(), Host.NONE, "-m=2");
    assertTrue(
        output.matches(
            "(?s).*moved to heap: tail\n\tp.go:6:\\d+: stored in new.*?\n\tp.go:7:2: returned\n.*"),
        output);
    assertTrue(output.contains("cannot inline loop: calls itself"), output);
    assertFalse(compile(source, Map.of(), Host.NONE, "-m").contains("returned"));
  }

  @Test
  void pointsAtAnErrorOnlyOnATerminal() throws IOException {
    assertEquals("p.go:4:22: undefined: cuont\n", compile(MISSPELT, Map.of(), Host.NONE));
    assertEquals(
        """
        p.go:4:22: undefined: cuont
            4 | \treturn len("é?") + cuont
              | \t                   ^ did you mean count?
        """,
        compile(MISSPELT, Map.of("NO_COLOR", "1"), TERMINAL));
    assertTrue(compile(MISSPELT, Map.of(), TERMINAL).startsWith("p.go:4:22: \033[1;31mundefined"));
  }

  @Test
  void writesThePageOnlyForAFunctionThatIsThere() throws IOException {
    assertEquals("", compile(DOUBLE, Map.of("GOSSAFUNC", "triple"), Host.NONE));
    assertFalse(Files.exists(folder.resolve("ssa.html")));
    compile(DOUBLE, Map.of("GOSSAFUNC", "p.double"), Host.NONE);
    String page = Files.readString(folder.resolve("ssa.html"));
    assertTrue(page.contains("// &lt;b&gt;twice"));
    assertTrue(page.contains("<details open><summary>regalloc"));
    assertTrue(page.contains("<details><summary>hoist"));
  }
}
