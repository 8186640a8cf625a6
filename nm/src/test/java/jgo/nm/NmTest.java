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
}
