package jgo.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.objfile.archive.Archive;
import jgo.objfile.elf.ElfFile;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.ObjectWriter;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links hand-made objects against a runtime that only calls main. */
class LinkerTest {
  private static final long FINGERPRINT = 7;

  @TempDir Path directory;

  private static Symbol function(String name, int frame, String... callees) {
    int size = 5 * callees.length + 1;
    Symbol function = new Symbol(name, Abi.ABI0, SymbolKind.TEXT).setData(new byte[size]);
    for (int i = 0; i < callees.length; i++) {
      function.add(
          new Relocation(5 * i + 1, 4, RelocationType.CALL, SymbolName.abi0(callees[i]), 0));
    }
    return function.setFunction(new FunctionInfo().setPcsp(new PcTable(1, frame).finish(size)));
  }

  private void writePackage(String path, long fingerprint, Symbol... symbols) throws IOException {
    boolean isMain = path.equals("main");
    ObjectHeader header =
        new ObjectHeader(
            Platform.LINUX_AMD64,
            path,
            "",
            isMain ? Set.of(ObjectHeader.Trait.MAIN) : Set.of(),
            fingerprint,
            isMain ? List.of(new ObjectHeader.Import("runtime", FINGERPRINT)) : List.of(),
            List.of());
    Files.write(directory.resolve(path + ".o"), ObjectWriter.write(header, List.of(symbols)));
  }

  @BeforeEach
  void writeRuntime() throws IOException {
    writePackage("runtime", FINGERPRINT, function("_rt0_amd64_linux", 0, "main.main"));
  }

  /** Links a main package and returns the messages, which must be there exactly if it fails. */
  private String link(Symbol... symbols) throws IOException {
    writePackage("main", 0, symbols);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(output, true, UTF_8);
    List<String> arguments = List.of("-L", ".", "main.o");
    int exitCode =
        new Linker().run(new Invocation(arguments, directory, Map.of(), stream, stream, Host.NONE));
    assertEquals(output.size() == 0, exitCode == 0);
    assertEquals(exitCode == 0, Files.exists(directory.resolve("a.out")));
    return output.toString(UTF_8).strip();
  }

  @Test
  void keepsOnlyWhatIsReached() throws IOException {
    assertEquals(
        "",
        link(
            function("main.main", 0, "main.used"),
            function("main.used", 0),
            function("main.dead", 0, "main.missing")));
    byte[] bytes = Files.readAllBytes(directory.resolve("a.out"));
    List<String> names =
        new ElfFile("a.out", new Archive.Member("", bytes))
            .symbols().orElseThrow().stream()
                .map(ElfFile.ElfSymbol::name)
                .filter(name -> name.startsWith("main."))
                .toList();
    assertEquals(List.of("main.main", "main.used"), names);
  }

  @Test
  void reportsMissingSymbols() throws IOException {
    assertEquals("link: function main is undeclared in the main package", link());
    assertEquals(
        "link: main.main: relocation target main.f not defined",
        link(function("main.main", 0, "main.f")));
  }

  @Test
  void reportsDuplicates() throws IOException {
    assertTrue(
        link(function("_rt0_amd64_linux", 0))
            .startsWith("link: duplicated definition of symbol _rt0_amd64_linux, from "));
  }

  @Test
  void reportsStaleImports() throws IOException {
    writePackage("runtime", FINGERPRINT + 1);
    assertTrue(link().startsWith("link: fingerprint mismatch: runtime has 0800"));
  }

  @Test
  void addsUpNosplitChains() throws IOException {
    Symbol main = function("main.main", 400, "main.f").set(SymbolFlag.NOSPLIT);
    assertEquals(
        """
        link: main.main: nosplit stack over 792 byte limit
        main.main
            grows 408 bytes, calls main.f
            grows 392 bytes
            8 bytes over limit\
        """,
        link(main, function("main.f", 392).set(SymbolFlag.NOSPLIT)));
    assertEquals("", link(main, function("main.f", 384).set(SymbolFlag.NOSPLIT)));
  }

  @Test
  void refusesNosplitRecursion() throws IOException {
    assertTrue(
        link(function("main.main", 0, "main.main").set(SymbolFlag.NOSPLIT))
            .endsWith("infinite cycle"));
  }

  @Test
  void saysThatAPackageIsNotInTheLink() throws IOException {
    assertEquals(
        "link: main.main: relocation target a/b%2ec.F not defined (nothing imports package a/b.c)",
        link(function("main.main", 0, "a/b%2ec.F")));
  }

  @Test
  void explainsByTheShortestChain() throws IOException {
    link(
        function("main.main", 0, "main.near", "main.far"),
        function("main.far", 0, "main.farther"),
        function("main.farther", 0, "main.goal"),
        function("main.near", 0, "main.goal"),
        function("main.goal", 0),
        function("main.dead", 0));
    assertEquals(
        "_rt0_amd64_linux\n  -> main.main\n  -> main.near\n  -> main.goal\n", why("main.goal"));
    assertTrue(why("main.dead").startsWith("main.dead is not in the program"));
    assertTrue(why("main.typo").startsWith("link: -why: no package defines main.typo"));
  }

  private String why(String symbol) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(output, true, UTF_8);
    new Linker()
        .run(
            new Invocation(
                List.of("-L", ".", "-why", symbol, "main.o"),
                directory,
                Map.of(),
                stream,
                stream,
                Host.NONE));
    return output.toString(UTF_8);
  }
}
