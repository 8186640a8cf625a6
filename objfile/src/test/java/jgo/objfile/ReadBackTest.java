package jgo.objfile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import jgo.objfile.archive.Archive;
import jgo.objfile.export.Container;
import jgo.objfile.export.ContainerWriter;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Root;
import jgo.objfile.export.Section;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.ObjectWriter;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.importcfg.ImportConfig;
import jgo.objfile.tool.Platform;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Each format reads back what was written. */
class ReadBackTest {
  @Provide
  Arbitrary<String> words() {
    return Arbitraries.strings().alpha().numeric().withChars("./_é世").ofMinLength(1).ofMaxLength(5);
  }

  @Provide
  Arbitrary<Map<String, byte[]>> namedContents() {
    return Arbitraries.maps(words(), Arbitraries.bytes().array(byte[].class).ofMaxSize(300))
        .ofMaxSize(20);
  }

  @Property(seed = "1", tries = 200)
  void archive(@ForAll("namedContents") Map<String, byte[]> members) {
    List<Archive.Member> written =
        members.keySet().stream().map(name -> new Archive.Member(name, members.get(name))).toList();
    assertEquals(describe(written), describe(Archive.read("p.a", Archive.write(written))));
  }

  @Property(seed = "2", tries = 200)
  void object(@ForAll("namedContents") Map<String, byte[]> symbols, @ForAll long addend) {
    List<Symbol> written = new ArrayList<>();
    symbols.forEach(
        (name, data) ->
            written.add(
                new Symbol(name, Abi.ABI0, SymbolKind.DATA)
                    .setData(data)
                    .putAddress(data.length, 8, SymbolName.abi0("other " + name), addend)));
    byte[] bytes = ObjectWriter.write(ObjectHeader.ofAssembly(Platform.LINUX_AMD64, "p"), written);
    ObjectFile file = new ObjectFile("p.o", new Archive.Member("", bytes));
    assertEquals(symbols.size(), file.definitionCount());
    for (int symbol = 0; symbol < symbols.size(); symbol++) {
      byte[] data = symbols.get(file.name(symbol));
      int start = file.dataPosition(symbol);
      int relocation = file.relocationAt(symbol, data.length);
      assertArrayEquals(data, Arrays.copyOfRange(file.bytes(), start, start + data.length));
      assertEquals(data.length + 8, file.size(symbol));
      assertEquals(addend, file.relocationAddend(relocation));
      assertEquals(
          "other " + file.name(symbol),
          file.name(file.symbolOf(file.relocationReference(relocation))));
    }
  }

  @Property(seed = "3", tries = 200)
  void pcTable(
      @ForAll @Size(min = 1, max = 50) List<Integer> values,
      @ForAll @IntRange(min = 1, max = 500) int step) {
    PcTable table = new PcTable(1, -1);
    for (int i = 0; i < values.size(); i++) {
      table.set(i * step, values.get(i));
    }
    byte[] bytes = table.finish(values.size() * step);
    PcTable.Runs runs = new PcTable.Runs(bytes, 0, bytes.length);
    for (int i = 0; i < values.size(); i++) {
      assertTrue(runs.reach(i * step));
      assertEquals(values.get(i), runs.value());
    }
    assertFalse(runs.reach(values.size() * step));
  }

  @Property(seed = "4", tries = 200)
  void exportData(@ForAll("namedContents") Map<String, byte[]> items, @ForAll long number) {
    ContainerWriter writer = new ContainerWriter();
    ElementWriter element = writer.element();
    items.forEach((text, bytes) -> element.text(text).signed(number).bytes(bytes).unsigned(number));
    int index = element.intern(Section.TYPE);
    for (Root root : EnumSet.complementOf(EnumSet.of(Root.SIGNATURE))) {
      writer.element().store(Section.META, root.ordinal());
    }
    ElementReader reader = new Container("p.a", writer.finish(), 0).element(Section.TYPE, index);
    items.forEach(
        (text, bytes) -> {
          assertEquals(text, reader.text());
          assertEquals(number, reader.signed());
          assertArrayEquals(bytes, reader.bytes());
          assertEquals(number, reader.unsigned());
        });
  }

  @Property(seed = "5", tries = 200)
  void importConfiguration(
      @ForAll("words") String path,
      @ForAll("words") String actual,
      @ForAll("words") String folder) {
    String file = folder + " =#/p.a";
    ImportConfig config =
        ImportConfig.parse(
            "cfg", "importmap %s=%s\npackagefile %2$s=%3$s\n".formatted(path, actual, file));
    assertEquals(file, config.packageFiles().get(config.resolve(path)));
  }

  private static List<String> describe(List<Archive.Member> members) {
    return members.stream()
        .map(member -> member.name() + " " + HexFormat.of().formatHex(member.contents()))
        .toList();
  }
}
