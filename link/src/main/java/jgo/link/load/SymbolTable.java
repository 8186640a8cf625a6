package jgo.link.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.Builtins;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.ObjectWriter;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;

/**
 * The symbols of a program, numbered from 1; 0 is no symbol.
 *
 * <p>A symbol is only a place: a unit and an index in its object, where the prevailing definition
 * is (or, failing one, a mention of the name). Everything else is read from the object on demand.
 * Named definitions are numbered as their object is added. All others are numbered when a reference
 * first leads to them, so that dead code and debugging data cost nothing.
 */
public final class SymbolTable {
  /** Starts the name by which a generated symbol refers to a number. */
  private static final String BY_NUMBER = "#";

  private final List<Unit> units = new ArrayList<>();
  private final Map<String, Unit> packages = new HashMap<>();
  private final NameIndex names;
  private final HashIndex hashes = new HashIndex();
  private final int[] builtins = new int[Builtins.NAMES.size()];
  private final Problems problems = new Problems();

  /** For a variable that is defined without a Go type: a number for its Go declaration. */
  private final Int2IntOpenHashMap declarations = new Int2IntOpenHashMap();

  private Unit[] unitOf = new Unit[1 << 15];
  private int[] indexOf = new int[unitOf.length];
  private int count = 1;

  /** Makes an empty table. Without two calling conventions, both ABIs name the same function. */
  public SymbolTable(boolean twoConventions) {
    names = new NameIndex(this, twoConventions);
  }

  /** Returns one more than the highest number given out so far. */
  public int count() {
    return count;
  }

  /** Returns the objects, in the order in which they were added. */
  public List<Unit> units() {
    return Collections.unmodifiableList(units);
  }

  public Problems problems() {
    return problems;
  }

  /** Says which object the references by index into a package mean. */
  void namePackage(String path, Unit compiled) {
    packages.put(GoRelease.symbolPrefix(path), compiled);
  }

  /** Adds the definitions of an object. */
  public void add(Unit unit) {
    units.add(unit);
    ObjectFile file = unit.file();
    try {
      defineAll(unit, 0, file.firstContentAddressed());
      defineAll(unit, file.firstNamed(), file.definitionCount());
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw file.corrupt();
    }
  }

  /**
   * Defines symbols that the linker makes, in place of any definitions that have their names.
   *
   * @param generated named symbols, which refer to others by name or through {@link #reference}
   * @return their numbers
   */
  public int[] generate(List<Symbol> generated) {
    // The header is never checked, so any platform will do.
    byte[] bytes = ObjectWriter.write(ObjectHeader.ofAssembly(Platform.LINUX_AMD64, ""), generated);
    ObjectFile file = new ObjectFile("<linker>", new Member("", bytes));
    Unit unit = new Unit("", file);
    units.add(unit);
    for (int index = file.firstNamed(); index < file.symbolCount(); index++) {
      String name = file.name(index);
      if (name.startsWith(BY_NUMBER)) {
        unit.numbers[index] = Integer.parseInt(name.substring(BY_NUMBER.length()));
      } else {
        int symbol = numberByName(unit, index);
        if (index < file.definitionCount()) {
          replace(symbol, unit, index);
        }
      }
    }
    return Arrays.copyOfRange(
        unit.numbers, file.firstNamed(), file.firstNamed() + generated.size());
  }

  /** Returns a reference that a generated symbol can make to any symbol, named or not. */
  public static SymbolName reference(int symbol) {
    return SymbolName.abi0(BY_NUMBER + symbol);
  }

  /** Returns the symbol that is defined with a name, or 0. */
  public int find(SymbolName name) {
    byte[] bytes = name.name().getBytes(UTF_8);
    int symbol = names.putIfAbsent(bytes, 0, bytes.length, name.abi(), 0);
    return isDefined(symbol) ? symbol : 0;
  }

  /** Returns the symbol that a reference in a unit leads to, which may be undefined, or 0. */
  public int resolve(Unit unit, long reference) {
    int index = unit.file().symbolOf(reference);
    if (index >= 0) {
      return number(unit, index);
    }
    if (reference == 0) {
      return 0;
    }
    return ObjectFile.isBuiltin(reference)
        ? builtin(ObjectFile.indexOf(reference))
        : number(
            referencedPackage(unit, ObjectFile.packageOf(reference)),
            ObjectFile.indexOf(reference));
  }

  /** Returns the target of one of a unit's relocations, or 0. */
  public int target(Unit unit, int relocation) {
    return resolve(unit, unit.file().relocationReference(relocation));
  }

  /** Returns what the address or offset stored at an offset of a symbol points into, or 0. */
  public int targetAt(int symbol, int offset) {
    int relocation = file(symbol).relocationAt(index(symbol), offset);
    return relocation < 0 ? 0 : target(unit(symbol), relocation);
  }

  /** Returns those of the wanted symbols that are defined, in the order of their definitions. */
  public IntArrayList inInputOrder(BitSet wanted) {
    IntArrayList ordered = new IntArrayList();
    for (Unit unit : units) {
      for (int index = 0, end = unit.file().definitionCount(); index < end; index++) {
        int symbol = unit.numbers[index];
        if (symbol != 0
            && wanted.get(symbol)
            && unitOf[symbol] == unit
            && indexOf[symbol] == index) {
          ordered.add(symbol);
        }
      }
    }
    return ordered;
  }

  public Unit unit(int symbol) {
    return unitOf[symbol];
  }

  public ObjectFile file(int symbol) {
    return unitOf[symbol].file();
  }

  /** Returns the number that a symbol has in its {@link #file}. */
  public int index(int symbol) {
    return indexOf[symbol];
  }

  public boolean isDefined(int symbol) {
    return symbol != 0 && indexOf[symbol] < file(symbol).definitionCount();
  }

  public String name(int symbol) {
    return file(symbol).name(index(symbol));
  }

  public Abi abi(int symbol) {
    return file(symbol).abi(index(symbol));
  }

  public SymbolKind kind(int symbol) {
    return file(symbol).kind(index(symbol));
  }

  public boolean has(int symbol, SymbolFlag flag) {
    return file(symbol).has(index(symbol), flag);
  }

  /** Returns a symbol's size, which is never less than Go declares. */
  public int size(int symbol) {
    int size = file(symbol).size(index(symbol));
    int declaration = declaration(symbol);
    return declaration == symbol || kind(symbol).isText()
        ? size
        : Math.max(size, size(declaration));
  }

  /** Returns a copy of the stored bytes, which may be fewer than the size. */
  public byte[] data(int symbol) {
    ObjectFile file = file(symbol);
    int position = file.dataPosition(index(symbol));
    return Arrays.copyOfRange(file.bytes(), position, position + file.dataLength(index(symbol)));
  }

  /** Returns the Go declaration of a variable that is defined elsewhere, or else the symbol. */
  public int declaration(int symbol) {
    return declarations.getOrDefault(symbol, symbol);
  }

  /** Returns the type descriptor of a variable, or 0. */
  public int goType(int symbol) {
    int declaration = declaration(symbol);
    long type = file(declaration).auxiliary(index(declaration), Auxiliary.GO_TYPE);
    return resolve(unit(declaration), type);
  }

  private void defineAll(Unit unit, int from, int to) {
    ObjectFile file = unit.file();
    for (int index = from; index < to; index++) {
      if (hasGlobalName(file, index) && !isDebugging(file.kind(index))) {
        int symbol = numberByName(unit, index);
        if (unitOf[symbol] != unit || indexOf[symbol] != index) {
          choose(symbol, unit, index);
        }
      }
    }
  }

  private static boolean hasGlobalName(ObjectFile file, int index) {
    return file.nameLength(index) > 0 && file.abi(index) != Abi.STATIC;
  }

  private static boolean isDebugging(SymbolKind kind) {
    return kind.compareTo(SymbolKind.DWARF_UNIT) >= 0
        && kind.compareTo(SymbolKind.DWARF_ADDRESS) <= 0;
  }

  /** Settles which of two definitions of one name prevails. */
  private void choose(int symbol, Unit unit, int index) {
    Strength held = Strength.of(file(symbol), index(symbol));
    Strength offered = Strength.of(unit.file(), index);
    if (held == Strength.DEFINITE && offered == Strength.DEFINITE) {
      problems.add(
          "duplicated definition of symbol %s, from %s and %s"
              .formatted(name(symbol), file(symbol).origin(), unit.file().origin()));
    } else if (offered == held
        ? unit.file().size(index) > file(symbol).size(index(symbol))
        : offered.compareTo(held) > 0) {
      replace(symbol, unit, index);
    } else {
      keepDeclaration(symbol, unit, index);
    }
  }

  /** The claims that an entry can have on its name, weakest first. Of equals, the larger wins. */
  private enum Strength {
    MENTIONED,
    ZEROED,
    /** A zeroed variable that names its initializer, which a mere declaration must not displace. */
    INITIALIZED,
    DUPLICABLE,
    DEFINITE;

    static Strength of(ObjectFile file, int index) {
      if (index >= file.definitionCount()) {
        return MENTIONED;
      }
      if (file.has(index, SymbolFlag.DUPOK)) {
        return DUPLICABLE;
      }
      if (file.kind(index).isText() || file.dataLength(index) > 0) {
        return DEFINITE;
      }
      return file.firstRelocation(index + 1) > file.firstRelocation(index) ? INITIALIZED : ZEROED;
    }
  }

  private void replace(int symbol, Unit unit, int index) {
    Unit oldUnit = unitOf[symbol];
    int oldIndex = indexOf[symbol];
    unitOf[symbol] = unit;
    indexOf[symbol] = index;
    if (oldIndex < oldUnit.file().definitionCount()) {
      keepDeclaration(symbol, oldUnit, oldIndex);
    }
  }

  /** Remembers a definition that lost, if it knows the Go type and the winner does not. */
  private void keepDeclaration(int symbol, Unit unit, int index) {
    if (unit.file().auxiliary(index, Auxiliary.GO_TYPE) != 0
        && file(symbol).auxiliary(index(symbol), Auxiliary.GO_TYPE) == 0) {
      declarations.put(symbol, allocate(unit, index));
    }
  }

  private int number(Unit unit, int index) {
    int symbol = unit.numbers[index];
    if (symbol != 0) {
      return symbol;
    }
    ObjectFile file = unit.file();
    if (file.isContentAddressed(index)) {
      symbol = numberByHash(unit, index);
    } else {
      symbol = hasGlobalName(file, index) ? numberByName(unit, index) : allocate(unit, index);
    }
    unit.numbers[index] = symbol;
    return symbol;
  }

  private int numberByName(Unit unit, int index) {
    ObjectFile file = unit.file();
    int symbol =
        names.putIfAbsent(
            file.bytes(), file.namePosition(index), file.nameLength(index), file.abi(index), count);
    unit.numbers[index] = symbol;
    return symbol == count ? allocate(unit, index) : symbol;
  }

  private int numberByHash(Unit unit, int index) {
    ObjectFile file = unit.file();
    int symbol = hashes.putIfAbsent(file.hashLow(index), file.hashHigh(index), count);
    if (symbol == count) {
      return allocate(unit, index);
    }
    // gc hashes a string and a number alike when their bytes are equal.
    int alignment = file.alignment(index);
    if (alignment > 1 && alignment > file(symbol).alignment(index(symbol))) {
      replace(symbol, unit, index);
    }
    return symbol;
  }

  private int allocate(Unit unit, int index) {
    if (count == unitOf.length) {
      unitOf = Arrays.copyOf(unitOf, 2 * count);
      indexOf = Arrays.copyOf(indexOf, 2 * count);
    }
    unitOf[count] = unit;
    indexOf[count] = index;
    return count++;
  }

  private int builtin(int position) {
    if (builtins[position] == 0) {
      SymbolName name = Builtins.NAMES.get(position);
      builtins[position] = find(name);
      if (builtins[position] == 0) {
        throw new ToolException("the runtime does not define " + name.name());
      }
    }
    return builtins[position];
  }

  private Unit referencedPackage(Unit unit, int number) {
    Unit referenced = unit.packages[number];
    if (referenced == null) {
      String path = unit.file().packagePath(number);
      referenced = packages.get(path);
      if (referenced == null) {
        throw new ToolException(unit.file().origin() + ": reference to unimported package " + path);
      }
      unit.packages[number] = referenced;
    }
    return referenced;
  }
}
