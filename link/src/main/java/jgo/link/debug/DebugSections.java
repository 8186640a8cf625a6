package jgo.link.debug;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import jgo.arch.relocation.LinkTarget;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.objfile.dwarf.Abbreviation;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.GoRelease;

/**
 * Builds a program's debugging sections. The entries need the symbol table, which only the linker's
 * own thread may use; the frames, and all compression, go to other threads.
 */
public final class DebugSections {
  /** Debuggers read descriptors and interfaces through these, though no variable may have them. */
  private static final List<String> RUNTIME_TYPES =
      List.of(
          "Type",
          "ArrayType",
          "ChanType",
          "FuncType",
          "MapType",
          "PtrType",
          "SliceType",
          "StructType",
          "InterfaceType",
          "ITab",
          "Imethod");

  /** One object's share, and where its line program is. */
  private record Part(CompilationUnit unit, UnitCopier copier, int lineOffset) {}

  private final SymbolTable symbols;
  private final Layout layout;
  private final IntToLongFunction addresses;
  private final DebugOptions options;
  private final InfoSections info;
  private final LineTables lines;
  private final List<ForkJoinTask<DebugSection>> tasks = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final BitSet describedVariables = new BitSet();

  /** What each package says of itself, by the name of the symbol that says it. */
  private final Map<String, String> packageFacts = new HashMap<>();

  private DebugSections(
      SymbolTable symbols, Layout layout, IntToLongFunction addresses, DebugOptions options) {
    this.symbols = symbols;
    this.layout = layout;
    this.addresses = addresses;
    this.options = options;
    int types = symbols.find(SymbolName.abi0("runtime.types"));
    this.info =
        new InfoSections(
            options.dwarf(),
            symbols,
            type ->
                layout.section(type) == null
                    ? 0
                    : addresses.applyAsLong(type) - addresses.applyAsLong(types));
    this.lines = new LineTables(options);
  }

  /** Starts on the sections that need only the addresses of the code. */
  public static DebugSections start(
      SymbolTable symbols,
      Layout layout,
      LinkTarget target,
      IntToLongFunction addresses,
      DebugOptions options) {
    DebugSections builder = new DebugSections(symbols, layout, addresses, options);
    builder.describeCode(target);
    return builder;
  }

  private void describeCode(LinkTarget target) {
    List<CompilationUnit> units = gatherFunctions();
    add("frame", () -> FrameTable.of(target, units));
    for (CompilationUnit unit : units) {
      UnitCopier copier = new UnitCopier(info, symbols, addresses, unit);
      parts.add(new Part(unit, copier, unit.functions.isEmpty() ? 0 : lines.add(unit)));
    }
    add("line", () -> lines.lines);
    forEachPart(part -> part.copier().copyLocations());
    ByteSink locations = info.finishLocations();
    add(options.dwarf().isCompact() ? "loclists" : "loc", () -> locations);
  }

  private void forEachPart(Consumer<Part> work) {
    for (Part part : parts) {
      try {
        work.accept(part);
      } catch (IndexOutOfBoundsException e) {
        throw part.unit().file.corrupt();
      }
    }
  }

  /**
   * Starts on the rest, once all symbols have their addresses. The result waits for the sections,
   * so the caller does well to finish its other work first.
   */
  public Supplier<List<DebugSection>> resume() {
    forEachPart(this::addUnit);
    addRuntimeTypes();
    ByteSink entries = info.finish();
    boolean compact = options.dwarf().isCompact();
    add("info", () -> entries);

    add(compact ? "rnglists" : "ranges", () -> info.ranges);
    if (compact) {
      add("addr", () -> info.addresses);
    }
    if (lines.scripts.size() > 0) {
      ByteSink scripts = lines.scripts;
      tasks.add(
          ForkJoinTask.adapt(() -> new DebugSection("gdb_scripts", scripts.size(), false, scripts))
              .fork());
    }
    add("abbrev", () -> Abbreviation.table(options.dwarf()));
    return () -> tasks.reversed().stream().map(ForkJoinTask::join).toList();
  }

  private void add(String name, Supplier<ByteSink> contents) {
    Callable<DebugSection> task =
        () -> {
          ByteSink plain = contents.get();
          ByteSink stored = options.compress() ? Compression.deflate(plain.view()) : plain;
          return new DebugSection(name, plain.size(), options.compress(), stored);
        };
    tasks.add(ForkJoinTask.adapt(task).fork());
  }

  private List<CompilationUnit> gatherFunctions() {
    Map<Unit, CompilationUnit> units = new LinkedHashMap<>();
    symbols.units().forEach(unit -> units.put(unit, new CompilationUnit(unit)));
    IntList text = layout.members(Section.TEXT);
    CompilationUnit previous = null;
    for (int i = 0; i < text.size(); i++) {
      int symbol = text.getInt(i);
      int index = symbols.index(symbol);
      if (symbols.file(symbol).auxiliary(index, Auxiliary.DWARF_INFO) != 0
          && symbols.size(symbol) > 0) {
        CompilationUnit unit = units.get(symbols.unit(symbol));
        unit.add(index, addresses.applyAsLong(symbol), unit == previous);
        previous = unit;
      }
    }
    return List.copyOf(units.values());
  }

  private void addUnit(Part part) {
    CompilationUnit unit = part.unit();
    IntArrayList data = gatherData(unit);
    if (unit.functions.isEmpty() && data.isEmpty()) {
      return;
    }
    String path = GoRelease.symbolPrefix(unit.unit.packagePath());
    String flags = packageFacts.getOrDefault(Dwarf.PRODUCER_PREFIX + path, "");
    String name = packageFacts.getOrDefault(Dwarf.PACKAGE_NAME_PREFIX + path, "");
    int start = info.openUnit(unit, part.lineOffset(), flags, name);
    part.copier().copyFunctions();
    data.forEach(part.copier()::copyData);
    info.closeUnit(start);
  }

  /** Returns the symbols that describe constants and the variables that are in the program. */
  private IntArrayList gatherData(CompilationUnit unit) {
    IntArrayList data = new IntArrayList();
    ObjectFile file = unit.file;
    for (int index = 0; index < file.definitionCount(); index++) {
      SymbolKind kind = file.kind(index);
      if (kind == SymbolKind.DWARF_UNIT) {
        String text =
            new String(
                file.bytes(),
                file.dataPosition(index),
                file.dataLength(index),
                StandardCharsets.UTF_8);
        packageFacts.put(file.name(index), text);
      } else if (kind == SymbolKind.DWARF_CONSTANT
          || kind == SymbolKind.DWARF_VARIABLE && isFirstOfLiveVariable(unit, index)) {
        data.add(index);
      }
    }
    return data;
  }

  /** An entry's first relocation is its variable's address. Linknames give a variable several. */
  private boolean isFirstOfLiveVariable(CompilationUnit unit, int entry) {
    int variable = symbols.target(unit.unit, unit.file.firstRelocation(entry));
    boolean wanted = layout.section(variable) != null && !describedVariables.get(variable);
    describedVariables.set(variable);
    return wanted;
  }

  private void addRuntimeTypes() {
    TypeTable table = info.types.table;
    RUNTIME_TYPES.forEach(name -> table.offset(table.named("internal/abi." + name)));
    for (Section section : List.of(Section.RODATA, Section.RELOCATED_RODATA)) {
      IntList members = layout.members(section);
      for (int i = 0; i < members.size(); i++) {
        int symbol = members.getInt(i);
        if (symbols.has(symbol, SymbolFlag.GO_TYPE)
            && symbols.file(symbol).dataLength(symbols.index(symbol)) > 0) {
          info.types.addDynamic(symbol, symbols.name(symbol));
        }
      }
    }
  }
}
