package jgo.testsuite.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import jgo.api.BuildRequest;
import jgo.api.BuildResult;
import jgo.api.Diagnostic;
import jgo.api.GoToolchain;
import jgo.api.Symbol;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaApiTest {
  private final GoToolchain toolchain =
      GoToolchain.create(new EmbeddedJgo(Toolbox.standard()).environment());

  @TempDir Path folder;

  @BeforeEach
  void writeModule() throws IOException {
    Files.writeString(folder.resolve("go.mod"), "module example.com/m\ngo 1.26\n");
  }

  @Test
  void buildsForATargetAndListsSymbols() throws IOException {
    Files.writeString(folder.resolve("p.go"), "package p\nvar Table [3]int\n");
    Path archive = folder.resolve("out/p.a");
    assertEquals(
        new BuildResult(true, List.of()),
        toolchain.build(BuildRequest.of(folder, archive).target("linux", "arm64")));
    assertTrue(
        Files.readString(archive, StandardCharsets.ISO_8859_1).contains("go object linux arm64"));
    Symbol table =
        toolchain.symbols(archive).stream()
            .filter(each -> each.name().equals("example.com/m.Table"))
            .findAny()
            .orElseThrow();
    assertEquals('B', table.kind());
    assertEquals(24, table.size());
    assertThrows(IOException.class, () -> toolchain.symbols(folder.resolve("p.go")));
  }

  @Test
  void givesMistakesAsData() throws IOException {
    Path source = Files.writeString(folder.resolve("p.go"), "package p\nvar a int\nvar a = nope\n");
    BuildRequest request = BuildRequest.of(folder, folder.resolve("p.a"));
    BuildResult result = toolchain.build(request);
    assertFalse(result.succeeded());
    assertEquals(
        List.of(
            new Diagnostic(
                Optional.of(source),
                3,
                5,
                "a redeclared in this block\n\t./p.go:2:5: other declaration of a"),
            new Diagnostic(Optional.of(source), 3, 9, "undefined: nope")),
        result.diagnostics());
    Diagnostic refusal =
        toolchain.build(request.target("plan10", "amd64")).diagnostics().getFirst();
    assertEquals(Optional.empty(), refusal.file());
    assertTrue(refusal.message().contains("plan10/amd64"), refusal.message());
  }

  @ParameterizedTest
  @CsvSource({"jcompile,compile", "jasm,asm", "jld,link", "jnm,nm"})
  void providesTheTools(String name, String tool) {
    StringWriter text = new StringWriter();
    PrintWriter writer = new PrintWriter(text);
    assertEquals(0, ToolProvider.findFirst(name).orElseThrow().run(writer, writer, "-V"));
    assertEquals(tool + " version go1.26.3\n", text.toString());
  }
}
