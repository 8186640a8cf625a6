package jgo.link.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import jgo.arch.RuntimeLayout;
import jgo.arch.relocation.LinkTarget;
import jgo.link.layout.Layout;
import jgo.link.layout.Placement;
import jgo.link.layout.Section;
import jgo.link.load.HashIndex;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.StoredFunction;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.ToolFiles;

/**
 * Builds the pclntab, from which the runtime learns all that it knows about the code at a pc.
 *
 * <p>The section holds a header; the funcdata and the inline trees; the function names; for each
 * object, where its file names are; the file names; the pc tables; a sorted index of the functions
 * followed by a record for each; and a coarse map from pc to index.
 */
public final class FunctionTable {
  private static final int MAGIC = 0xfffffff1;
  private static final int PCDATA_INLINE_INDEX = 2;
  private static final int FUNCDATA_INLINE_TREE = 3;
  private static final int ABSENT = -1;
  private static final int BUCKET_SIZE = 4096;
  private static final int SUBBUCKET_SIZE = 256;
  private static final String GOROOT_PREFIX = "$GOROOT";

  /** The description of a function that has none. */
  private final StoredFunction blank = new StoredFunction(new byte[24], 0);

  private final SymbolTable symbols;
  private final Layout layout;
  private final LinkTarget target;
  private final String goRoot;
  private final int deferReturn;

  /** Whether the runtime is the lean one, which prints neither arguments nor its own frames. */
  private final boolean lean;

  // Offset 0 of the names and of the pc tables stands for "none".
  private final ByteSink names = new ByteSink().putByte(0);
  private final ByteSink tables = new ByteSink().putByte(0);
  private final ByteSink unitFiles = new ByteSink();
  private final ByteSink fileNames = new ByteSink();
  private final ByteSink inlineTrees = new ByteSink();
  private final ByteSink records = new ByteSink();
  private final Object2IntOpenHashMap<Unit> unitStarts = new Object2IntOpenHashMap<>();
  private final Object2IntOpenHashMap<String> fileOffsets = new Object2IntOpenHashMap<>();
  private final HashIndex tableOffsets = new HashIndex();
  private final IntList pcdata = new IntArrayList();
  private final IntList funcdata = new IntArrayList();
  private int[] nameOffsets = {};

  private final BitSet filesSeen = new BitSet();
  private int inlineTreesStart;

  /** Prepares a table. Unless {@code goRoot} is empty, it replaces $GOROOT in file names. */
  public FunctionTable(SymbolTable symbols, Layout layout, LinkTarget target, String goRoot) {
    this.symbols = symbols;
    this.layout = layout;
    this.target = target;
    this.goRoot = ToolFiles.slashed(goRoot);
    this.deferReturn = symbols.find(SymbolName.internal("runtime.deferreturn"));
    this.lean = isForLeanRuntime(symbols);
  }

  public static boolean isForLeanRuntime(SymbolTable symbols) {
    return symbols.find(SymbolName.abi0("runtime.leanTables")) != 0;
  }

  /** Fills the section, once the functions have their offsets. */
  public void build(Placement placement) {
    IntList functions = placement.functions();
    layout.label(Section.PCLNTAB, "runtime.pclntab");
    layout.append(Section.PCLNTAB, header(functions.size()));
    placement.placeFuncdata(layout);
    inlineTreesStart = (int) Layout.alignUp(layout.size(Section.PCLNTAB), target.pointerSize());

    records.putZeros(8 * functions.size() + 4);
    for (int i = 0; i < functions.size(); i++) {
      int function = functions.getInt(i);
      records.align(target.pointerSize());
      records.setInt(8 * i, layout.offset(function));
      records.setInt(8 * i + 4, records.size());
      try {
        describe(function);
      } catch (IndexOutOfBoundsException e) {
        throw symbols.file(function).corrupt();
      }
    }
    records.setInt(8 * functions.size(), layout.size(Section.TEXT));

    append("runtime.inlinetrees", inlineTrees);
    Symbol header = header(functions.size());
    int word = target.pointerSize();
    header.putInteger(8 + word, word, fileOffsets.size());
    header.putInteger(8 + 3 * word, word, append("runtime.funcnametab", names));
    header.putInteger(8 + 4 * word, word, append("runtime.cutab", unitFiles));
    header.putInteger(8 + 5 * word, word, append("runtime.filetab", fileNames));
    header.putInteger(8 + 6 * word, word, append("runtime.pctab", tables));
    header.putInteger(8 + 7 * word, word, append("runtime.functab", records));
    symbols.generate(List.of(header));
    append("runtime.findfunctab", buckets(functions));
    layout.label(Section.PCLNTAB, "runtime.epclntab");
  }

  /** Returns the header without the sizes and offsets, which are known last. */
  private Symbol header(int functionCount) {
    int word = target.pointerSize();
    return new Symbol("runtime.pcheader", Abi.ABI0, SymbolKind.RODATA)
        .setAlignment(word)
        .setSize(8 + 8 * word)
        .putInteger(0, 4, MAGIC)
        .putInteger(6, 1, target.pcQuantum())
        .putInteger(7, 1, word)
        .putInteger(8, word, functionCount);
  }

  /** Adds a part to the section and returns its offset. */
  private int append(String name, ByteSink contents) {
    Symbol part = new Symbol(name, Abi.ABI0, SymbolKind.RODATA).setData(contents.toArray());
    layout.append(Section.PCLNTAB, part.setAlignment(target.pointerSize()));
    return layout.size(Section.PCLNTAB) - contents.size();
  }

  /** Appends the runtime's {@code _func}, with its pcdata and funcdata offsets. */
  private void describe(int function) {
    Unit unit = symbols.unit(function);
    ObjectFile file = unit.file();
    int index = symbols.index(function);
    StoredFunction info = info(function);
    boolean withSource = !(lean && unit.packagePath().equals("runtime"));
    collectData(function, info, withSource);
    records.putInt(layout.offset(function)).putInt(nameOffset(function)).putInt(info.args());
    records.putInt(deferReturnOffset(function));
    records.putInt(tableOffset(unit, file.auxiliary(index, Auxiliary.PCSP)));
    records.putInt(withSource ? tableOffset(unit, file.auxiliary(index, Auxiliary.PCFILE)) : 0);
    records.putInt(withSource ? tableOffset(unit, file.auxiliary(index, Auxiliary.PCLINE)) : 0);
    records
        .putInt(pcdata.size())
        .putInt(withSource ? nameFiles(unit, info) : 0)
        .putInt(info.startLine());
    records.putByte(info.funcId()).putByte(info.flags()).putByte(0).putByte(funcdata.size());
    for (int i = 0; i < pcdata.size(); i++) {
      records.putInt(pcdata.getInt(i));
    }
    for (int i = 0; i < funcdata.size(); i++) {
      records.putInt(funcdata.getInt(i));
    }
  }

  private StoredFunction info(int function) {
    StoredFunction info =
        symbols.isDefined(function)
            ? StoredFunction.of(symbols.file(function), symbols.index(function))
            : null;
    return info == null ? blank : info;
  }

  private void collectData(int function, StoredFunction info, boolean withSource) {
    Unit unit = symbols.unit(function);
    ObjectFile file = unit.file();
    int index = symbols.index(function);
    pcdata.clear();
    funcdata.clear();
    for (int a = file.firstAuxiliary(index), end = file.firstAuxiliary(index + 1); a < end; a++) {
      if (file.hasRole(a, Auxiliary.PCDATA)) {
        boolean unread = lean && pcdata.size() == RuntimeLayout.PCDATA_ARGUMENT_LIVENESS;
        pcdata.add(unread ? 0 : tableOffset(unit, file.auxiliaryReference(a)));
      } else if (file.hasRole(a, Auxiliary.FUNCDATA)) {
        int data = symbols.resolve(unit, file.auxiliaryReference(a));
        funcdata.add(layout.section(data) == Section.PCLNTAB ? layout.offset(data) : ABSENT);
      }
    }
    trim(pcdata, 0);
    trim(funcdata, ABSENT);
    if (withSource && info.inlinedCallCount() > 0) {
      int table = tableOffset(unit, file.auxiliary(index, Auxiliary.PCINLINE));
      setPadded(pcdata, PCDATA_INLINE_INDEX, table, 0);
      setPadded(funcdata, FUNCDATA_INLINE_TREE, inlineTree(unit, info), ABSENT);
    }
  }

  /** The runtime takes what is past the end of a list as absent. */
  private static void trim(IntList list, int absent) {
    while (!list.isEmpty() && list.getInt(list.size() - 1) == absent) {
      list.removeInt(list.size() - 1);
    }
  }

  private static void setPadded(IntList list, int position, int value, int padding) {
    while (list.size() <= position) {
      list.add(padding);
    }
    list.set(position, value);
  }

  /** Appends the runtime's {@code inlinedCall} records and returns their funcdata offset. */
  private int inlineTree(Unit unit, StoredFunction info) {
    int start = inlineTreesStart + inlineTrees.size();
    for (int call = 0, count = info.inlinedCallCount(); call < count; call++) {
      int callee = symbols.resolve(unit, info.inlinedCallee(call));
      StoredFunction calleeInfo = info(callee);
      inlineTrees.putInt(calleeInfo.funcId()).putInt(nameOffset(callee));
      inlineTrees.putInt(info.inlinedParentPc(call)).putInt(calleeInfo.startLine());
    }
    return start;
  }

  private int deferReturnOffset(int function) {
    Unit unit = symbols.unit(function);
    ObjectFile file = unit.file();
    int index = symbols.index(function);
    for (int r = file.firstRelocation(index), end = file.firstRelocation(index + 1); r < end; r++) {
      RelocationType type = RelocationType.of(file.relocationCode(r));
      if (type != null && target.isDirectCall(type) && symbols.target(unit, r) == deferReturn) {
        return target.callStart(file.relocationOffset(r));
      }
    }
    return 0;
  }

  private int nameOffset(int function) {
    nameOffsets = covering(nameOffsets, function);
    if (nameOffsets[function] == 0) {
      ObjectFile file = symbols.file(function);
      int index = symbols.index(function);
      nameOffsets[function] = names.size();
      names.put(file.bytes(), file.namePosition(index), file.nameLength(index)).putByte(0);
    }
    return nameOffsets[function];
  }

  /** A table is always in its function's object, and so needs no number in the program. */
  private int tableOffset(Unit unit, long reference) {
    ObjectFile file = unit.file();
    int index = file.symbolOf(reference);
    if (reference == 0 || file.dataLength(index) == 0) {
      return 0;
    }
    int offset = tables.size();
    if (file.isContentAddressed(index)) {
      offset = tableOffsets.putIfAbsent(file.hashLow(index), file.hashHigh(index), offset);
    }
    if (offset == tables.size()) {
      tables.put(file.bytes(), file.dataPosition(index), file.dataLength(index));
    }
    return offset;
  }

  private static int[] covering(int[] array, int index) {
    return index < array.length ? array : Arrays.copyOf(array, 2 * index + 1);
  }

  /** Makes sure that a function's files have names, and returns where its unit's entries start. */
  private int nameFiles(Unit unit, StoredFunction info) {
    if (!unitStarts.containsKey(unit)) {
      unitStarts.put(unit, unitFiles.size() / 4);
      for (int i = 0; i < unit.file().fileCount(); i++) {
        unitFiles.putInt(ABSENT);
      }
    }
    int start = unitStarts.getInt(unit);
    for (int i = 0; i < info.fileCount(); i++) {
      int entry = start + info.file(i);
      if (!filesSeen.get(entry)) {
        filesSeen.set(entry);
        unitFiles.setInt(4 * entry, fileOffset(unit.file().file(info.file(i))));
      }
    }
    return start;
  }

  /** Returns a recorded file name with $GOROOT replaced, unless {@code goRoot} is empty. */
  public static String fileName(String recorded, String goRoot) {
    boolean expand = !goRoot.isEmpty() && recorded.startsWith(GOROOT_PREFIX + "/");
    return expand ? goRoot + recorded.substring(GOROOT_PREFIX.length()) : recorded;
  }

  private int fileOffset(String recorded) {
    String name = fileName(recorded, goRoot);
    if (!fileOffsets.containsKey(name)) {
      fileOffsets.put(name, fileNames.size());
      fileNames.put(name.getBytes(UTF_8)).putByte(0);
    }
    return fileOffsets.getInt(name);
  }

  /** For each bucket: the function at its start, then how much later that of each subbucket is. */
  private ByteSink buckets(IntList functions) {
    ByteSink buckets = new ByteSink();
    long end = Layout.alignUp(layout.size(Section.TEXT), BUCKET_SIZE);
    int current = 0;
    int first = 0;
    for (long pc = 0; pc < end; pc += SUBBUCKET_SIZE) {
      while (current + 1 < functions.size() && layout.offset(functions.getInt(current + 1)) <= pc) {
        current++;
      }
      if (pc % BUCKET_SIZE == 0) {
        first = current;
        buckets.putInt(first);
      }
      buckets.putByte(current - first);
    }
    return buckets;
  }
}
