package jgo.link.write;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import jgo.link.debug.DebugSection;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.layout.Section.Access;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.pe.PeHeader;
import jgo.objfile.pe.PeHeader.Directory;
import jgo.objfile.pe.PeHeader.Range;
import jgo.objfile.pe.PeSection;

/**
 * Writes a Windows program. The loader adjusts addresses in any section, code included.
 *
 * <pre>
 * headers | .text | .rdata | .data, with bss | .pdata, .xdata | DWARF | .idata | .reloc | symbols
 * </pre>
 */
final class PeExecutable {
  private static final int CONSTANTS = PeSection.DATA | PeSection.READ;

  private final PeMachine machine;
  private final Program program;
  private final Layout layout;
  private final OutputOptions options;
  private final Addresses addresses;
  private final PeSymbolTable symbolTable;
  private final List<PeSection> sections = new ArrayList<>();
  private final Map<Directory, Range> directories = new EnumMap<>(Directory.class);
  private final FileParts parts = new FileParts();

  /** Where the next section starts: in memory, from the base, and in the file. */
  private int address = PeHeader.SECTION_ALIGNMENT;

  private int position = PeHeader.SIZE;

  PeExecutable(PeMachine machine, Program program, OutputOptions options) {
    this.machine = machine;
    this.program = program;
    this.layout = program.layout();
    this.options = options;
    this.addresses = new Addresses(layout);
    this.symbolTable = new PeSymbolTable(program, addresses);
  }

  byte[] write() {
    int word = program.target().pointerSize();
    PeImports imports = new PeImports(program);
    addLoaded(".text", PeSection.CODE | PeSection.EXECUTE | PeSection.READ, Access.EXECUTE);
    Program.Debugging started = program.complete(addresses);
    addLoaded(".rdata", CONSTANTS, Access.READ, Access.READ_AFTER_LOADING);
    addLoaded(".data", CONSTANTS | PeSection.WRITE, Access.WRITE);
    Supplier<List<DebugSection>> debugging = started.resume();
    byte[] image = new byte[position];
    BaseRelocations relocations = new BaseRelocations(machine.base(), word);
    new Image(program, addresses, image, relocations).fill();

    if (machine.hasUnwindTables()) {
      PeUnwindTables tables =
          new PeUnwindTables(program, image, addresses, machine.base(), address);
      add(".xdata", CONSTANTS, tables.descriptions());
      directories.put(Directory.EXCEPTIONS, add(".pdata", CONSTANTS, tables.functions()));
    }
    for (DebugSection section : debugging.get()) {
      add("." + section.markedName(), CONSTANTS | PeSection.DISCARDABLE, section.markedContents());
    }
    Range slots =
        new Range(relative(Section.IMPORT_ADDRESSES), layout.size(Section.IMPORT_ADDRESSES));
    ByteSink directory = imports.directory(address, slots.address());
    parts.add(addresses.position(Section.IMPORT_ADDRESSES), imports.initialSlots());
    directories.put(Directory.IMPORTS, add(".idata", CONSTANTS | PeSection.WRITE, directory));
    directories.put(Directory.IMPORT_ADDRESSES, slots);
    directories.put(
        Directory.BASE_RELOCATIONS,
        add(".reloc", CONSTANTS | PeSection.DISCARDABLE, relocations.encode()));

    ByteSink symbols = symbolTable.encode();
    parts.add(position, symbols);
    int entry = (int) (addresses.address(program.entry()) - machine.base());
    boolean movable = options.positionIndependent() || machine.mustMove();
    parts.add(
        0,
        new PeHeader(
                machine.number(),
                word,
                machine.base(),
                movable,
                options.graphical(),
                entry,
                sections,
                directories,
                position,
                symbolTable.count())
            .encode());
    return parts.over(image, (long) position + symbols.size());
  }

  /** Adds one section of the file, which holds all the program's that have some kinds of access. */
  private void addLoaded(String name, int flags, Access... kinds) {
    long size = 0;
    long stored = 0;
    for (Section section : Section.values()) {
      if (List.of(kinds).contains(section.access())) {
        size = Layout.alignUp(size, program.alignment(section));
        addresses.set(
            section,
            machine.base() + address + size,
            section.isZeroed() ? 0 : FileParts.position(position + size));
        if (options.symbolTable()) {
          symbolTable.addAll(section, sections.size() + 1, machine.base() + address);
        }
        size += layout.size(section);
        stored = section.isZeroed() ? stored : size;
      }
    }
    reserve(name, flags, size, stored);
  }

  private Range add(String name, int flags, ByteSink contents) {
    if (contents.size() == 0) {
      return new Range(0, 0);
    }
    parts.add(position, contents);
    return reserve(name, flags, contents.size(), contents.size());
  }

  private Range reserve(String name, int flags, long size, long stored) {
    Range range = new Range(address, FileParts.position(size));
    int fileSize = FileParts.position(Layout.alignUp(stored, PeHeader.FILE_ALIGNMENT));
    sections.add(
        new PeSection(
            symbolTable.sectionName(name), range.size(), address, fileSize, position, flags));
    address = FileParts.position(Layout.alignUp(address + size, PeHeader.SECTION_ALIGNMENT));
    position = FileParts.position((long) position + fileSize);
    return range;
  }

  private int relative(Section section) {
    return (int) (addresses.address(section) - machine.base());
  }
}
