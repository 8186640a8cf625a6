package jgo.link.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jgo.objfile.elf.ElfSection.ALLOC;
import static jgo.objfile.elf.ElfSection.WRITE;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import jgo.link.debug.DebugSection;
import jgo.link.layout.Layout;
import jgo.link.layout.Placement;
import jgo.link.layout.Section;
import jgo.link.layout.Section.Access;
import jgo.objfile.elf.ElfClass;
import jgo.objfile.elf.ElfHeader;
import jgo.objfile.elf.ElfSection;
import jgo.objfile.elf.ElfSegment;
import jgo.objfile.goobj.ByteSink;

/**
 * Writes an ELF executable. Each segment starts in a new page of memory, but in the file it follows
 * the one before without a gap.
 *
 * <pre>
 * headers, notes, text | read-only data | read-only after loading | data, bss | symbols, sections
 * </pre>
 *
 * <p>A position-independent one imports nothing, but names the dynamic loader, which adjusts the
 * addresses in its data and then protects the third segment.
 */
final class ElfExecutable {

  private static final int MAX_SEGMENTS = 12;
  private static final int RELOCATION_SIZE = 24;
  private static final int COMPRESSED_WITH_ZLIB = 1;
  private static final int NOTE_GO_BUILD_ID = 4;
  private static final int NOTE_GNU_BUILD_ID = 3;

  private final ElfMachine machine;
  private final ElfClass elfClass;

  private final Program program;
  private final Layout layout;
  private final OutputOptions options;
  private final Addresses addresses;
  private final List<ElfSection> sections = new ArrayList<>();
  private final List<ElfSegment> loads = new ArrayList<>();
  private final List<ElfSegment> otherSegments = new ArrayList<>();
  private final FileParts parts = new FileParts();
  private final Map<Section, Integer> sectionNumbers = new EnumMap<>(Section.class);
  private final ByteSink relocations = new ByteSink();

  /** What to add to an offset in the present segment to get its address. */
  private long base;

  /** The end of the memory that is assigned so far, as an offset from the base. */
  private long end;

  /** The end of the part of that memory which is in the file. */
  private long fileEnd;

  ElfExecutable(ElfMachine machine, Program program, OutputOptions options) {
    this.machine = machine;
    this.elfClass = machine.elfClass();
    this.base = machine.base();
    this.end = elfClass.headerSize + MAX_SEGMENTS * elfClass.segmentSize;
    this.program = program;
    this.layout = program.layout();
    this.options = options;
    this.addresses = new Addresses(layout);
    sections.add(new ElfSection("", 0, 0, 0, 0, 0, 0, 0, 0, 0));
  }

  byte[] write() {
    addCode();
    Program.Debugging started = program.complete(addresses);
    addData();
    end = fileEnd;
    Supplier<List<DebugSection>> debugging = started.resume();
    byte[] loaded = new byte[FileParts.position(end)];
    new Image(program, addresses, loaded, options.positionIndependent() ? this::rebase : null)
        .fill();
    if (options.symbolTable()) {
      addSymbolTable();
    }
    debugging.get().forEach(this::addDebugSection);
    addHeaders();
    return parts.over(loaded, end);
  }

  private void addCode() {
    if (options.positionIndependent()) {
      String path = options.interpreter().isEmpty() ? machine.interpreter() : options.interpreter();
      ElfSection name = add(".interp", ElfSection.PROGBITS, ALLOC, 1, text(path));
      otherSegments.add(segment(ElfSegment.INTERP, ElfSegment.READ, name));
    }
    addNote(".note.go.buildid", "Go\0", NOTE_GO_BUILD_ID, options.buildId().getBytes(UTF_8));
    addNote(".note.gnu.build-id", "GNU", NOTE_GNU_BUILD_ID, options.hostBuildId());
    addAll(Access.EXECUTE, ALLOC | ElfSection.EXECUTE);
  }

  private void addData() {
    long start = endSegment(0, ElfSegment.READ | ElfSegment.EXECUTE);
    addAll(Access.READ, ALLOC);
    if (options.positionIndependent()) {
      start = addRelocatedSections(start);
    } else {
      addAll(Access.READ_AFTER_LOADING, ALLOC);
      start = endSegment(start, ElfSegment.READ);
    }
    addAll(Access.WRITE, ALLOC | WRITE);
    endSegment(start, ElfSegment.READ | ElfSegment.WRITE);
  }

  /** Ends the read-only segment, adds the relocated one, and returns where the next starts. */
  private long addRelocatedSections(long readOnlyStart) {
    ByteSink table = addLoaderTables();
    long start = endSegment(readOnlyStart, ElfSegment.READ);
    int strings = numberOf(".dynstr");
    ElfSection dynamic =
        reserve(".dynamic", ElfSection.DYNAMIC, ALLOC | WRITE, 8, table.size(), strings, 0, 16);
    parts.add(dynamic.offset(), table);
    addAll(Access.READ_AFTER_LOADING, ALLOC | WRITE);
    // The loader protects whole pages only.
    end = Layout.alignUp(end, machine.pageSize());
    fileEnd = end;
    long size = end - start;
    otherSegments.add(segment(ElfSegment.DYNAMIC, ElfSegment.READ | ElfSegment.WRITE, dynamic));
    otherSegments.add(
        new ElfSegment(ElfSegment.GNU_RELRO, ElfSegment.READ, start, base + start, size, size, 1));
    return endSegment(start, ElfSegment.READ | ElfSegment.WRITE);
  }

  /** Adds the relocations and an empty symbol table, and returns the dynamic table for them. */
  private ByteSink addLoaderTables() {
    int entry = elfClass.symbolSize;
    ElfSection strings = add(".dynstr", ElfSection.STRTAB, ALLOC, 1, text(""));
    ElfSection symbols =
        reserve(".dynsym", ElfSection.DYNSYM, ALLOC, 8, entry, numberOf(".dynstr"), 1, entry);
    int link = numberOf(".dynsym");
    ElfSection hash = reserve(".hash", ElfSection.HASH, ALLOC, 8, 16, link, 0, 4);
    parts.add(hash.offset(), new ByteSink().putInt(1).putInt(1));
    long size = RELOCATION_SIZE * countAddresses();
    ElfSection rela = reserve(".rela", ElfSection.RELA, ALLOC, 8, size, link, 0, RELOCATION_SIZE);
    parts.add(rela.offset(), relocations);
    ByteSink table = new ByteSink();
    table.putLong(4).putLong(hash.address()); // DT_HASH
    table.putLong(5).putLong(strings.address()); // DT_STRTAB
    table.putLong(6).putLong(symbols.address()); // DT_SYMTAB
    table.putLong(7).putLong(rela.address()); // DT_RELA
    table.putLong(8).putLong(size); // DT_RELASZ
    table.putLong(9).putLong(RELOCATION_SIZE); // DT_RELAENT
    table.putLong(10).putLong(strings.size()); // DT_STRSZ
    table.putLong(11).putLong(entry); // DT_SYMENT
    table.putLong(21).putLong(0); // DT_DEBUG
    table.putLong(0x6ffffff9).putLong(size / RELOCATION_SIZE); // DT_RELACOUNT
    table.putLong(0x6ffffffb).putLong(0x08000001); // DT_FLAGS_1: PIE, NOW
    return table.putZeros(16);
  }

  private long countAddresses() {
    long count = 0;
    for (Section section : Section.values()) {
      IntList members = layout.members(section);
      for (int i = 0; section.compareTo(Section.RELOCATED_RODATA) >= 0 && i < members.size(); i++) {
        count += Placement.addressCount(program.symbols(), members.getInt(i));
      }
    }
    return count;
  }

  private void rebase(long place, long value) {
    relocations.putLong(place).putLong(machine.relativeRelocation()).putLong(value);
  }

  private void addNote(String name, String owner, int type, byte[] description) {
    if (description.length > 0) {
      ByteSink note = new ByteSink().putInt(4).putInt(description.length).putInt(type);
      note.put(text(owner)).put(description).align(4);
      ElfSection section = add(name, ElfSection.NOTE, ALLOC, 4, note);
      otherSegments.add(segment(ElfSegment.NOTE, ElfSegment.READ, section));
    }
  }

  private void addAll(Access access, int flags) {
    for (Section section : Section.values()) {
      if (section.access() == access) {
        int type = section.isZeroed() ? ElfSection.NOBITS : ElfSection.PROGBITS;
        int alignment = program.alignment(section);
        // An empty section adds no padding: a loader would try to zero that, even among the code.
        long start = Layout.alignUp(end, alignment);
        addresses.set(section, base + start, section.isZeroed() ? 0 : FileParts.position(start));
        if (!layout.members(section).isEmpty()) {
          sectionNumbers.put(section, sections.size());
          reserve(nameOf(section), type, flags, alignment, layout.size(section), 0, 0, 0);
        }
      }
    }
  }

  private static String nameOf(Section section) {
    String plain = section.name().toLowerCase(Locale.ROOT);
    return switch (section) {
      case PCLNTAB -> ".gopclntab";
      case RELOCATED_RODATA -> ".data.rel.ro";
      case BUILDINFO, FIPSINFO, MODULE -> ".go." + plain;
      default -> "." + plain;
    };
  }

  /** Closes a loadable segment and returns where the next one starts. */
  private long endSegment(long start, int flags) {
    int page = machine.pageSize();
    loads.add(
        new ElfSegment(
            ElfSegment.LOAD, flags, start, base + start, fileEnd - start, end - start, page));
    base += page;
    return end;
  }

  private void addSymbolTable() {
    ElfSymbolTable table = new ElfSymbolTable(elfClass, program);
    sectionNumbers.forEach((section, number) -> table.addAll(section, number, addresses));
    ByteSink entries = table.entries();
    int names = sections.size() + 1;
    int size = elfClass.symbolSize;
    ElfSection section =
        reserve(
            ".symtab", ElfSection.SYMTAB, 0, 8, entries.size(), names, table.localCount(), size);
    parts.add(section.offset(), entries);
    add(".strtab", ElfSection.STRTAB, 0, 1, table.names());
  }

  private void addDebugSection(DebugSection section) {
    ByteSink header = new ByteSink();
    int word = program.target().pointerSize();
    if (section.isCompressed()) {
      header
          .putInteger(word, COMPRESSED_WITH_ZLIB)
          .putInteger(word, section.size())
          .putInteger(word, 1);
    }
    int flags = section.isCompressed() ? ElfSection.COMPRESSED : 0;
    int size = header.size() + section.contents().size();
    long offset =
        reserve(
                ".debug_" + section.name(),
                ElfSection.PROGBITS,
                flags,
                section.isCompressed() ? word : 1,
                size,
                0,
                0,
                0)
            .offset();
    parts.add(offset, header);
    parts.add(offset + header.size(), section.contents());
  }

  private void addHeaders() {
    String ownName = ".shstrtab";
    ByteSink names = new ByteSink();
    ByteSink headers = new ByteSink();
    for (ElfSection section : sections) {
      section.encode(elfClass, headers, names.size());
      names.put(text(section.name()));
    }
    int ownOffset = names.size();
    add(ownName, ElfSection.STRTAB, 0, 1, names.put(text(ownName)))
        .encode(elfClass, headers, ownOffset);
    long headersOffset = Layout.alignUp(end, 8);
    end = headersOffset + headers.size();
    parts.add(headersOffset, headers);
    ElfHeader header =
        new ElfHeader(
            elfClass,
            options.positionIndependent(),
            machine.number(),
            machine.flags(),
            addresses.address(program.entry()),
            segments(),
            headersOffset,
            sections.size());
    parts.add(0, header.encode());
  }

  /** ELF wants the entries for the headers and the interpreter before the loadable segments. */
  private List<ElfSegment> segments() {
    List<ElfSegment> all = new ArrayList<>(otherSegments);
    all.addAll(loads);
    all.add(
        new ElfSegment(ElfSegment.GNU_STACK, ElfSegment.READ | ElfSegment.WRITE, 0, 0, 0, 0, 8));
    long size = (all.size() + 1L) * elfClass.segmentSize;
    int start = elfClass.headerSize;
    all.addFirst(
        new ElfSegment(
            ElfSegment.PHDR, ElfSegment.READ, start, machine.base() + start, size, size, 8));
    return all;
  }

  private ElfSection add(String name, int type, int flags, int alignment, ByteSink contents) {
    ElfSection section = reserve(name, type, flags, alignment, contents.size(), 0, 0, 0);
    parts.add(section.offset(), contents);
    return section;
  }

  private ElfSection reserve(
      String name, int type, int flags, int alignment, long size, int link, int info, int entry) {
    long offset = Layout.alignUp(end, alignment);
    long address = (flags & ALLOC) == 0 ? 0 : base + offset;
    end = offset + size;
    if (type != ElfSection.NOBITS) {
      fileEnd = end;
    }
    sections.add(
        new ElfSection(name, type, flags, address, offset, size, link, info, alignment, entry));
    return sections.getLast();
  }

  private int numberOf(String name) {
    return sections.stream().map(ElfSection::name).toList().indexOf(name);
  }

  private static ElfSegment segment(int type, int flags, ElfSection only) {
    return new ElfSegment(
        type, flags, only.offset(), only.address(), only.size(), only.size(), only.alignment());
  }

  private static ByteSink text(String text) {
    return new ByteSink().putText(text);
  }
}
