package jgo.link.layout;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import jgo.arch.relocation.LinkTarget;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.ToolException;

/** Sorts the live symbols of the objects into sections. */
public final class Placement {
  /** The runtime's function lookup table relies on this least distance between functions. */
  private static final int MIN_FUNCTION_SIZE = 16;

  private static final int MAX_DEFAULT_ALIGNMENT = 32;

  /** Stands for the initializer of a variable that was removed. */
  public static final SymbolName NOTHING = SymbolName.internal("runtime.mapinitnoop");

  /** Symbols that lie together, between the labels that the runtime knows them by, if any. */
  private enum Group {
    TEXT(Section.TEXT, "runtime.text", ""),
    TEXT_FIPS(Section.TEXT, "go:textfipsstart", "go:textfipsend"),
    RODATA(Section.RODATA, "", ""),
    RODATA_FIPS(Section.RODATA, "go:rodatafipsstart", "go:rodatafipsend"),
    FUNCDATA(Section.PCLNTAB, "", ""),
    RELOCATED_RODATA(Section.RELOCATED_RODATA, "", ""),
    NOPTRDATA(Section.NOPTRDATA, "runtime.noptrdata", ""),
    NOPTRDATA_FIPS(Section.NOPTRDATA, "go:noptrdatafipsstart", "go:noptrdatafipsend"),
    DATA(Section.DATA, "runtime.data", ""),
    DATA_FIPS(Section.DATA, "go:datafipsstart", "go:datafipsend"),
    BSS(Section.BSS, "runtime.bss", "runtime.ebss"),
    NOPTRBSS(Section.NOPTRBSS, "runtime.noptrbss", ""),
    COVERAGE(Section.NOPTRBSS, "runtime.covctrs", "runtime.ecovctrs");

    final Section section;
    final String startLabel;
    final String endLabel;

    Group(Section section, String startLabel, String endLabel) {
      this.section = section;
      this.startLabel = startLabel;
      this.endLabel = endLabel;
    }
  }

  private final SymbolTable symbols;
  private final LinkTarget target;
  private final boolean positionIndependent;
  private final Map<Group, IntList> groups = new EnumMap<>(Group.class);

  public Placement(SymbolTable symbols, LinkTarget target, boolean positionIndependent) {
    this.symbols = symbols;
    this.target = target;
    this.positionIndependent = positionIndependent;
    for (Group group : Group.values()) {
      groups.put(group, new IntArrayList());
    }
  }

  /** Assigns symbols to their groups. Functions keep the order in which they are given. */
  public void classify(IntList live, BitSet funcdata) {
    for (int i = 0; i < live.size(); i++) {
      int symbol = live.getInt(i);
      groups.get(funcdata.get(symbol) ? Group.FUNCDATA : groupOf(symbol)).add(symbol);
    }
  }

  /** Returns the functions, in address order. Once they are placed, trampolines are among them. */
  public IntList functions() {
    IntList functions = new IntArrayList(groups.get(Group.TEXT));
    functions.addAll(groups.get(Group.TEXT_FIPS));
    return functions;
  }

  /** Lays out everything but the funcdata. */
  public Layout place() {
    Trampolines trampolines = new Trampolines(symbols, target);
    trampolines.insert(
        List.of(groups.get(Group.TEXT), groups.get(Group.TEXT_FIPS)), this::mostRoom);
    Layout layout = new Layout(symbols, trampolines);
    layout.label(Section.RODATA, "runtime.rodata");
    layout.label(Section.RODATA, "runtime.types");
    // An offset of 0 from runtime.types means "none", so nothing real may sit there.
    layout.append(
        Section.RODATA,
        new Symbol("type:*", Abi.ABI0, SymbolKind.RODATA).setSize(target.pointerSize()));
    for (Group group : Group.values()) {
      if (group != Group.FUNCDATA) {
        place(group, layout);
      }
    }
    layout.label(Section.TEXT, "runtime.etext");
    layout.label(positionIndependent ? Section.RELOCATED_RODATA : Section.RODATA, "runtime.etypes");
    layout.label(Section.NOPTRDATA, "runtime.enoptrdata");
    layout.label(Section.DATA, "runtime.edata");
    layout.label(Section.NOPTRBSS, "runtime.enoptrbss");
    layout.label(Section.NOPTRBSS, "runtime.end");
    return layout;
  }

  /** Lays out the funcdata, which belongs inside the function table's section. */
  public void placeFuncdata(Layout layout) {
    place(Group.FUNCDATA, layout);
  }

  private void place(Group group, Layout layout) {
    if (!group.startLabel.isEmpty()) {
      layout.label(group.section, group.startLabel);
    }
    boolean isText = group.section == Section.TEXT;
    IntList members = isText ? groups.get(group) : smallestFirst(groups.get(group));
    for (int i = 0; i < members.size(); i++) {
      int symbol = members.getInt(i);
      int size = symbols.size(symbol);
      int stated = symbols.file(symbol).alignment(symbols.index(symbol));
      if (isText) {
        int alignment = stated >= MIN_FUNCTION_SIZE ? stated : target.functionAlignment();
        layout.append(group.section, symbol, alignment, Math.max(size, MIN_FUNCTION_SIZE));
      } else {
        layout.append(group.section, symbol, stated > 0 ? stated : alignment(symbol, size), size);
      }
    }
    if (!group.endLabel.isEmpty()) {
      layout.label(group.section, group.endLabel);
    }
  }

  private int mostRoom(int function) {
    int stated = symbols.file(function).alignment(symbols.index(function));
    return Math.max(symbols.size(function), MIN_FUNCTION_SIZE)
        + Math.max(stated, target.functionAlignment());
  }

  /** Assembly counts on data being aligned for any access as wide as the data is. */
  private int alignment(int symbol, int size) {
    return symbols.has(symbol, SymbolFlag.GO_TYPE)
        ? target.pointerSize()
        : Math.clamp(
            Integer.highestOneBit(size), target.variableAlignment(), MAX_DEFAULT_ALIGNMENT);
  }

  /** Orders by the magnitude of the size, which saves padding and keeps small variables close. */
  private IntList smallestFirst(IntList members) {
    int[] starts = new int[Integer.SIZE + 2];
    byte[] magnitudes = new byte[members.size()];
    for (int i = 0; i < magnitudes.length; i++) {
      int size = symbols.size(members.getInt(i));
      magnitudes[i] = (byte) (Integer.SIZE - Integer.numberOfLeadingZeros(size));
      starts[magnitudes[i] + 1]++;
    }
    for (int magnitude = 1; magnitude < starts.length; magnitude++) {
      starts[magnitude] += starts[magnitude - 1];
    }
    int[] sorted = new int[magnitudes.length];
    for (int i = 0; i < magnitudes.length; i++) {
      sorted[starts[magnitudes[i]]++] = members.getInt(i);
    }
    return IntArrayList.wrap(sorted);
  }

  private Group groupOf(int symbol) {
    SymbolKind kind = symbols.kind(symbol);
    return switch (kind) {
      case TEXT -> Group.TEXT;
      case TEXT_FIPS -> Group.TEXT_FIPS;
      case RODATA -> isAdjustedByLoader(symbol) ? Group.RELOCATED_RODATA : Group.RODATA;
      case RODATA_FIPS -> isAdjustedByLoader(symbol) ? Group.RELOCATED_RODATA : Group.RODATA_FIPS;
      case DATA, NOPTR_DATA, BSS, NOPTR_BSS -> variableGroup(symbol);
      case DATA_FIPS -> Group.DATA_FIPS;
      case NOPTR_DATA_FIPS -> Group.NOPTRDATA_FIPS;
      case COVERAGE_COUNTER -> Group.COVERAGE;
      case COVERAGE_VARIABLE -> Group.NOPTRDATA;
      // Relocations find a thread's own g without its address.
      case FUZZER_COUNTER, TLS_BSS -> Group.NOPTRBSS;
      default ->
          throw new ToolException(
              symbols.name(symbol) + ": a symbol of kind " + kind + " cannot be linked");
    };
  }

  /** The Go declaration says whether a variable has pointers, wherever it is defined. */
  private Group variableGroup(int symbol) {
    SymbolKind declared = symbols.kind(symbols.declaration(symbol));
    boolean zeroed = symbols.file(symbol).dataLength(symbols.index(symbol)) == 0;
    if (declared == SymbolKind.DATA || declared == SymbolKind.BSS) {
      return zeroed ? Group.BSS : Group.DATA;
    }
    return zeroed ? Group.NOPTRBSS : Group.NOPTRDATA;
  }

  private boolean isAdjustedByLoader(int symbol) {
    return positionIndependent && addressCount(symbols, symbol) > 0;
  }

  /** Returns how many absolute addresses a symbol holds. */
  public static int addressCount(SymbolTable symbols, int symbol) {
    ObjectFile file = symbols.file(symbol);
    int index = symbols.index(symbol);
    int count = 0;
    for (int r = file.firstRelocation(index), end = file.firstRelocation(index + 1); r < end; r++) {
      if (RelocationType.of(file.relocationCode(r)) == RelocationType.ADDR
          && file.relocationSize(r) > 0
          && file.relocationReference(r) != 0) {
        count++;
      }
    }
    return count;
  }
}
