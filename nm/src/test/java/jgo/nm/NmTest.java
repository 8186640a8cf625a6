package jgo.nm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.ObjectWriter;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NmTest {
  @TempDir Path directory;

  private String run(int exitCode, String... arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(output, true, UTF_8);
    Invocation invocation =
        new Invocation(List.of(arguments), directory, Map.of(), stream, stream, Host.NONE);
    assertEquals(exitCode, new Nm().run(invocation));
    return output.toString(UTF_8);
  }

  @Test
  void listsDefinitionsAndReferences() throws IOException {
    Symbol local = new Symbol("table", Abi.STATIC, SymbolKind.RODATA).setSize(16);
    Symbol variable =
        new Symbol("p.v", Abi.ABI0, SymbolKind.DATA).putAddress(0, 8, SymbolName.abi0("q.w"), 0);
    ObjectHeader header = ObjectHeader.ofAssembly(Platform.LINUX_AMD64, "p");
    Files.write(directory.resolve("p.o"), ObjectWriter.write(header, List.of(variable, local)));
    assertEquals(
        List.of("16 r table<1>", "8 D p.v", "0 U q.w"),
        run(0, "-size", "-sort=size", "p.o")
            .lines()
            .map(line -> line.substring(8).strip())
            .toList());
  }

  @Test
  void namesAFileThatItCannotRead() throws IOException {
    Files.writeString(directory.resolve("notes"), "text");
    assertEquals("open notes: unrecognized object file", run(1, "notes").strip());
  }

  @Test
  void printsJsonAndSumsByPackage() throws IOException {
    List<Symbol> symbols =
        List.of(
            new Symbol("a/p.F[b/q.T]", Abi.INTERNAL, SymbolKind.TEXT).setData(new byte[3000]),
            new Symbol("a/p.v", Abi.ABI0, SymbolKind.DATA).setData(new byte[8]),
            new Symbol("a/p.zeroed", Abi.ABI0, SymbolKind.BSS).setSize(9000));
    Files.write(
        directory.resolve("p.o"),
        ObjectWriter.write(ObjectHeader.ofAssembly(Platform.LINUX_AMD64, "a/p"), symbols));
    assertEquals(
        "{\"file\":\"p.o\",\"package\":\"a/p\",\"size\":3008,\"code\":3000,\"data\":8}",
        run(0, "-by", "package", "-json", "p.o").lines().findFirst().orElseThrow());
    assertEquals(
        3, run(0, "-json", "p.o").lines().filter(line -> line.contains("\"name\":\"a/p.")).count());
  }

  @Test
  void readsGccgoTextAndNamesDamage() throws IOException {
    String text =
        "v2;\n"
            + "package p;\n"
            + "type <type 1 \"T\" <type 2 [] <type -16>>\n"
            + " func (t <type 1>) Len () <type -11>;\n"
            + ">;\n"
            + "const C = -0.25E1 ;\n";
    Files.writeString(directory.resolve("p.gox"), text);
    assertEquals(
        "package p\n\nconst C = -2.5\n\ntype T []string\nfunc (t T) Len() int\n",
        run(0, "-export", "p.gox"));
    Files.writeString(directory.resolve("p.gox"), text.substring(0, 40));
    assertEquals("p.gox: truncated or corrupt export data", run(1, "-export", "p.gox").strip());
    Files.writeString(directory.resolve("p.gox"), "");
    assertEquals("p.gox: no Go export data", run(1, "-export", "p.gox").strip());
  }
}
