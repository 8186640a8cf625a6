package jgo.link.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import jgo.link.debug.DebugSection;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.layout.Section.Access;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.macho.CodeSignature;
import jgo.objfile.macho.LoadCommand;
import jgo.objfile.macho.MachOFile;
import jgo.objfile.macho.MachOSection;
import jgo.objfile.macho.MachOSegment;

/**
 * Writes a macOS program. Up to the end of the data, an address is a file offset plus one base.
 *
 * <pre>
 * __TEXT: commands, code, stubs, constants | __DATA_CONST | __DATA | __DWARF | __LINKEDIT
 * </pre>
 */
final class MachOExecutable {
  /** Room for the header and all commands but those that name libraries. */
  private static final int COMMANDS_SIZE = 3584;

  private static final int EXECUTABLE = 2;
  private static final int DYNAMIC_AND_MOVABLE = 0x200004;
  private static final int MACOS = 1;
  private static final int OLDEST_MACOS = 12 << 16;
  private static final int UUID_SIZE = 16;

  /** The kind of x86's thread state, and which of its 21 registers is the program counter. */
  private static final int THREAD_STATE = 4;

  private static final int THREAD_REGISTERS = 21;
  private static final int PROGRAM_COUNTER = 16;

  private final MachOMachine machine;
  private final Program program;
  private final Layout layout;
  private final OutputOptions options;
  private final Addresses addresses;
  private final List<MachOSegment> segments = new ArrayList<>();
  private final MachOImports imports;
  private final MachOSymbolTable symbolTable;
  private final List<ByteSink> commands = new ArrayList<>();
  private final FileParts parts = new FileParts();
  private int sectionCount;

  /** Where the next segment starts: in memory, from the base, and in the file. */
  private long address;

  private long position;

  MachOExecutable(MachOMachine machine, Program program, OutputOptions options) {
    this.machine = machine;
    this.program = program;
    this.layout = program.layout();
    this.options = options;
    this.addresses = new Addresses(layout);
    this.imports = new MachOImports(machine.importCode(), program, addresses);
    this.symbolTable = new MachOSymbolTable(program, addresses);
  }

  byte[] write() {
    List<ByteSink> libraries = libraryCommands();
    int headerSize = COMMANDS_SIZE + libraries.stream().mapToInt(ByteSink::size).sum();
    int writable = MachOSegment.READ | MachOSegment.WRITE;
    segments.add(new MachOSegment("__PAGEZERO", 0, machine.base(), 0, 0, 0, 0, List.of()));
    // The code comes first in a segment that it shares with the runtime's tables.
    long code = Layout.alignUp(headerSize, program.alignment(Section.TEXT));
    addresses.set(Section.TEXT, machine.base() + code, FileParts.position(code));
    Program.Debugging started = program.complete(addresses);
    addLoaded(
        "__TEXT",
        headerSize,
        MachOSegment.READ | MachOSegment.EXECUTE,
        0,
        Access.EXECUTE,
        Access.READ);
    addLoaded(
        "__DATA_CONST",
        0,
        writable,
        MachOSegment.READ_ONLY_AFTER_LOADING,
        Access.READ_AFTER_LOADING);
    addLoaded("__DATA", 0, writable, 0, Access.WRITE);
    Supplier<List<DebugSection>> debugging = started.resume();
    byte[] image = new byte[FileParts.position(position)];
    new Image(program, addresses, image, imports).fill();
    addDebugging(debugging.get());

    commands.add(
        LoadCommand.BUILD_VERSION.with(
            new ByteSink().putInt(MACOS).putInt(OLDEST_MACOS).putInt(OLDEST_MACOS).putInt(0)));
    commands.add(entryCommand());
    long tablesStart = position;
    addLoaderTables();
    commands.add(
        LoadCommand.LOAD_DYLINKER.with(new ByteSink().putInt(12).putText("/usr/lib/dyld")));
    commands.addAll(libraries);
    addIdentity();
    long size = position - tablesStart;
    segments.add(
        new MachOSegment(
            "__LINKEDIT",
            machine.base() + address,
            size,
            tablesStart,
            size,
            MachOSegment.READ,
            0,
            List.of()));
    parts.add(0, header());
    byte[] file = parts.over(image, position);
    CodeSignature.renew("the output", file);
    return file;
  }

  /** Adds a segment that holds, after some bytes, the sections that have some kinds of access. */
  private void addLoaded(String name, int start, int access, int flags, Access... kinds) {
    List<MachOSection> sections = new ArrayList<>();
    long size = start;
    long stored = 0;
    for (Section section : Section.values()) {
      if (List.of(kinds).contains(section.access())) {
        size = Layout.alignUp(size, program.alignment(section));
        addresses.set(
            section,
            machine.base() + address + size,
            section.isZeroed() ? 0 : FileParts.position(position + size));
        size += layout.size(section);
        stored = section.isZeroed() ? stored : size;
        if (!layout.members(section).isEmpty()) {
          sections.add(describe(name, section));
        }
      }
    }
    size = Layout.alignUp(size, machine.pageSize());
    stored = Layout.alignUp(stored, machine.pageSize());
    segments.add(
        new MachOSegment(
            name, machine.base() + address, size, position, stored, access, flags, sections));
    address += size;
    position += stored;
  }

  private MachOSection describe(String segment, Section section) {
    sectionCount++;
    if (options.symbolTable()) {
      symbolTable.addAll(section, sectionCount);
    }
    int flags =
        switch (section) {
          case TEXT -> MachOSection.CODE;
          case STUBS -> MachOSection.CODE | MachOSection.STUBS;
          case IMPORT_ADDRESSES -> MachOSection.SLOTS;
          default -> section.isZeroed() ? MachOSection.ZEROED : 0;
        };
    int count = program.imports().entries().size();
    return new MachOSection(
        segment,
        nameOf(section),
        addresses.address(section),
        layout.size(section),
        addresses.position(section),
        program.alignment(section),
        flags,
        section == Section.IMPORT_ADDRESSES ? count : 0,
        section == Section.STUBS ? layout.size(section) / count : 0);
  }

  private static String nameOf(Section section) {
    String plain = section.name().toLowerCase(Locale.ROOT);
    return switch (section) {
      case PCLNTAB -> "__gopclntab";
      case RELOCATED_RODATA -> "__rodata";
      case IMPORT_ADDRESSES -> "__got";
      case BUILDINFO, FIPSINFO, MODULE -> "__go_" + plain;
      default -> "__" + plain;
    };
  }

  /** Adds a segment that takes no memory. */
  private void addDebugging(List<DebugSection> contents) {
    if (contents.isEmpty()) {
      return;
    }
    long start = position;
    List<MachOSection> sections = new ArrayList<>();
    for (DebugSection section : contents) {
      ByteSink bytes = section.markedContents();
      long size = bytes.size();
      int at = append(bytes);
      sections.add(
          new MachOSection(
              "__DWARF",
              "__" + section.markedName(),
              machine.base() + address + at - start,
              size,
              at,
              1,
              MachOSection.DEBUGGING,
              0,
              0));
    }
    segments.add(
        new MachOSegment(
            "__DWARF", machine.base() + address, 0, start, position - start, 0, 0, sections));
    position = Layout.alignUp(position, machine.pageSize());
  }

  private ByteSink entryCommand() {
    if (machine.modern()) {
      return LoadCommand.MAIN.with(
          new ByteSink().putLong(addresses.position(program.entry())).putLong(0));
    }
    ByteSink state = new ByteSink().putInt(THREAD_STATE).putInt(2 * THREAD_REGISTERS);
    for (int register = 0; register < THREAD_REGISTERS; register++) {
      state.putLong(register == PROGRAM_COUNTER ? addresses.address(program.entry()) : 0);
    }
    return LoadCommand.UNIXTHREAD.with(state);
  }

  private List<ByteSink> libraryCommands() {
    // The name follows its own offset, a time and two versions, none of which is demanded.
    return program.imports().libraries().stream()
        .map(
            library ->
                LoadCommand.LOAD_DYLIB.with(
                    new ByteSink().putInt(24).putZeros(12).putText(library)))
        .toList();
  }

  private void addLoaderTables() {
    ByteSink fixups = new ByteSink();
    for (ByteSink table : List.of(imports.rebases(segments), imports.bindings(segments))) {
      fixups.putInt(append(table)).putInt(table.size());
    }
    commands.add(LoadCommand.DYLD_INFO_ONLY.with(fixups.putZeros(24)));

    int defined = symbolTable.count();
    int undefined = program.imports().entries().size();
    program.imports().entries().forEach(entry -> symbolTable.addUndefined(entry.name()));
    // The stubs, and then the slots, stand for the undefined symbols in order.
    ByteSink indirect = new ByteSink();
    for (int i = 0; i < 2 * undefined; i++) {
      indirect.putInt(defined + i % undefined);
    }
    int entriesPosition = append(symbolTable.entries());
    int indirectPosition = append(indirect);
    ByteSink names = symbolTable.names();
    commands.add(
        LoadCommand.SYMTAB.with(
            new ByteSink()
                .putInt(entriesPosition)
                .putInt(defined + undefined)
                .putInt(append(names))
                .putInt(names.size())));
    ByteSink groups =
        new ByteSink()
            .putInt(0)
            .putInt(defined)
            .putInt(defined)
            .putInt(0)
            .putInt(defined)
            .putInt(undefined);
    commands.add(
        LoadCommand.DYSYMTAB.with(
            groups.putZeros(24).putInt(indirectPosition).putInt(2 * undefined).putZeros(16)));
  }

  private void addIdentity() {
    if (options.hostBuildId().length > 0) {
      commands.add(
          LoadCommand.UUID.with(
              new ByteSink().put(Arrays.copyOf(options.hostBuildId(), UUID_SIZE))));
    }
    if (machine.modern()) {
      int start = FileParts.position(Layout.alignUp(position, UUID_SIZE));
      position = (long) start + CodeSignature.size(start);
      commands.add(
          LoadCommand.CODE_SIGNATURE.with(
              new ByteSink().putInt(start).putInt(CodeSignature.size(start))));
    }
  }

  /** Puts a table at the end of the file, and returns where. */
  private int append(ByteSink table) {
    int start = FileParts.position(position);
    parts.add(start, table);
    position += table.align(Long.BYTES).size();
    return start;
  }

  private ByteSink header() {
    ByteSink all = new ByteSink();
    segments.forEach(segment -> all.put(segment.encode()));
    commands.forEach(all::put);
    ByteSink header =
        new ByteSink()
            .putInt(MachOFile.MAGIC)
            .putInt(machine.processor())
            .putInt(machine.subtype());
    header.putInt(EXECUTABLE).putInt(segments.size() + commands.size()).putInt(all.size());
    return header.putInt(DYNAMIC_AND_MOVABLE).putInt(0).put(all);
  }
}
