package jgo.objfile.goobj;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.objfile.archive.Archive;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import org.junit.jupiter.api.Test;

class ObjectWriterTest {
  private static byte[] write(Symbol... roots) {
    return ObjectWriter.write(ObjectHeader.ofAssembly(Platform.LINUX_AMD64, "p"), List.of(roots));
  }

  private static ObjectFile read(byte[] bytes) {
    return new ObjectFile("p.o", new Archive.Member("", bytes));
  }

  private static Symbol data(String name) {
    return new Symbol(name, Abi.ABI0, SymbolKind.DATA);
  }

  private static Symbol function(String name, String... files) {
    FunctionInfo info = new FunctionInfo();
    PcTable table = new PcTable(1, 0);
    for (int pc = 0; pc < files.length; pc++) {
      table.set(pc, info.fileIndex(files[pc]));
    }
    return new Symbol(name, Abi.INTERNAL, SymbolKind.TEXT)
        .setFunction(info.setPcfile(table.finish(files.length)));
  }

  @Test
  void mergesEqualContentsAndListsUndefinedNames() {
    Symbol root = data("p.v");
    root.putAddress(16, 8, SymbolName.abi0("q.w"), 3);
    root.putAddress(0, 8, Symbol.contentAddressed("s", new byte[] {1}, 1), 0);
    root.putAddress(8, 8, Symbol.contentAddressed("s", new byte[] {1}, 1), 0);
    ObjectFile file = read(write(root));
    assertEquals(2, file.definitionCount());
    assertEquals(file.relocationReference(0), file.relocationReference(1));
    assertEquals("q.w", file.name(file.symbolOf(file.relocationReference(2))));
    assertEquals(3, file.relocationAddend(2));
  }

  @Test
  void renumbersEachFunctionsFiles() {
    ObjectFile file = read(write(function("p.f", "a.go"), function("p.g", "b.go", "a.go")));
    int table = file.symbolOf(file.auxiliary(file.firstNamed() + 1, Auxiliary.PCFILE));
    var runs = new PcTable.Runs(file.bytes(), file.dataPosition(table), file.dataLength(table));
    List<String> names = new ArrayList<>();
    while (runs.next()) {
      names.add(runs.start() + ":" + file.file(runs.value()));
    }
    assertEquals(List.of("0:b.go", "1:a.go"), names);
  }

  @Test
  void givesTheCryptographicModuleItsOwnKinds() {
    ObjectFile file =
        read(
            write(
                data("crypto/internal/fips140/aes.v"), data("crypto/internal/fips140..inittask")));
    assertEquals(SymbolKind.DATA_FIPS, file.kind(0));
    assertEquals(SymbolKind.DATA, file.kind(1));
  }

  @Test
  void aMarkerLeavesDataInTheCryptographicModule() {
    Symbol marked = data("crypto/internal/fips140/aes.v");
    marked.addMarker(RelocationType.KEEP, SymbolName.internal("p.initializer"), 0);
    assertEquals(SymbolKind.DATA_FIPS, read(write(marked)).kind(0));
  }

  @Test
  void rejectsTwoDefinitionsOfAName() {
    assertThrows(ToolException.class, () -> write(data("p.v"), data("p.v")));
  }

  @Test
  void everyTruncationIsNoticed() {
    byte[] whole = write(function("p.f", "a.go"));
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThrows(ToolException.class, () -> read(cut));
    }
  }
}
