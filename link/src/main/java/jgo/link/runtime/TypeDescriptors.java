package jgo.link.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.tool.ToolException;

/** Reads the runtime's type descriptors ({@code internal/abi}) before they are relocated. */
public final class TypeDescriptors {
  private static final int FLAG_EXTRA_STAR = 2;
  private static final int FLAG_MASK_ON_DEMAND = 16;
  private static final int FLAG_UNCOMMON = 1;
  private static final int UNCOMMON_SIZE = 16;
  private static final int VARIADIC = 1 << 15;
  private static final int NAME_EMBEDDED = 8;

  /** The kinds of type, in the runtime's order. */
  public enum Kind {
    BOOL,
    INT,
    INT8,
    INT16,
    INT32,
    INT64,
    UINT,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    UINTPTR,
    FLOAT32,
    FLOAT64,
    COMPLEX64,
    COMPLEX128,
    ARRAY,
    CHANNEL,
    FUNC,
    INTERFACE,
    MAP,
    POINTER,
    SLICE,
    STRING,
    STRUCT,
    UNSAFE_POINTER;

    private static final Kind[] BY_ORDINAL = values();

    public int code() {
      return ordinal() + 1;
    }
  }

  /** The layout of a map's key and element, and of a group of them. */
  public record Slot(long groupSize, long size, long elementOffset) {}

  /** A field of a struct, at an offset in bytes. */
  public record Field(int name, int type, long offset) {}

  private final SymbolTable symbols;
  private final int word;

  /** The size of the part that all descriptors share. */
  private final int common;

  public TypeDescriptors(SymbolTable symbols, int pointerSize) {
    this.symbols = symbols;
    this.word = pointerSize;
    this.common = 4 * word + 16;
  }

  /** Returns the dynamic type of an itab, or a type itself. */
  public int concreteType(int typeOrItab) {
    return symbols.has(typeOrItab, SymbolFlag.ITAB)
        ? symbols.targetAt(typeOrItab, word)
        : typeOrItab;
  }

  /** Returns the text of an encoded name, with one char for each byte. */
  public String nameText(int name) {
    ObjectFile file = defining(name);
    byte[] bytes = file.bytes();
    int position = file.dataPosition(symbols.index(name)) + 1;
    int length = 0;
    int shift = 0;
    do {
      length |= (bytes[position] & 0x7f) << shift;
      shift += 7;
    } while (bytes[position++] < 0);
    return new String(bytes, position, length, ISO_8859_1);
  }

  public boolean isExported(int name) {
    return (integer(name, 0, 1) & 1) != 0;
  }

  /** Returns the string by which reflect searches for a type, with one char for each byte. */
  String string(int type) {
    String text = nameText(symbols.targetAt(type, 4 * word + 8));
    return hasFlag(type, FLAG_EXTRA_STAR) ? text.substring(1) : text;
  }

  public long size(int type) {
    return integer(type, 0, word);
  }

  /** Returns how many words at the start of a value may be pointers. */
  long pointerWords(int type) {
    return integer(type, word, word) / word;
  }

  /** Reports whether a type is too large to come with a mask. It is then an array or a struct. */
  boolean lacksMask(int type) {
    return hasFlag(type, FLAG_MASK_ON_DEMAND);
  }

  /** Returns a bit for each word, lowest first. Bytes of zero at the end may be left off. */
  byte[] mask(int type) {
    int mask = symbols.targetAt(type, 3 * word + 8);
    defining(mask);
    return symbols.data(mask);
  }

  public Kind kind(int type) {
    return Kind.BY_ORDINAL[(int) integer(type, 2 * word + 7, 1) - 1];
  }

  /** Returns the func value that compares two values of a type, or 0. */
  public int equality(int type) {
    return symbols.targetAt(type, 2 * word + 8);
  }

  /** Tells whether a field of every descriptor is its equality function or its pointer type. */
  public boolean servesOnlyInterfaces(int offset) {
    return offset == 2 * word + 8 || offset == 4 * word + 12;
  }

  /** Returns what an array, a channel, a pointer or a slice holds. */
  public int element(int type) {
    return symbols.targetAt(type, common);
  }

  public int mapKey(int map) {
    return symbols.targetAt(map, common);
  }

  public int mapElement(int map) {
    return symbols.targetAt(map, common + word);
  }

  public Slot mapSlot(int map) {
    int at = common + 4 * word;
    return new Slot(
        integer(map, at, word), integer(map, at + word, word), integer(map, at + 2 * word, word));
  }

  public long methodCount(int type) {
    return integer(type, common + 2 * word, word);
  }

  public int parameterCount(int func) {
    return (int) integer(func, common, 2);
  }

  public int resultCount(int func) {
    return (int) integer(func, common + 2, 2) & ~VARIADIC;
  }

  public boolean isVariadic(int func) {
    return (integer(func, common + 2, 2) & VARIADIC) != 0;
  }

  /** Returns the type of a parameter or, counting on from those, of a result. */
  public int parameterOrResult(int func, int index) {
    int list = common + word + (hasFlag(func, FLAG_UNCOMMON) ? UNCOMMON_SIZE : 0);
    return symbols.targetAt(func, list + index * word);
  }

  public boolean isEmbedded(int name) {
    return (integer(name, 0, 1) & NAME_EMBEDDED) != 0;
  }

  public long length(int array) {
    return integer(array, common + 2 * word, word);
  }

  public List<Field> fields(int struct) {
    int slice = common + word;
    int count = (int) integer(struct, slice + word, word);
    List<Field> fields = new ArrayList<>(count);
    if (count == 0) {
      return fields;
    }
    ObjectFile file = symbols.file(struct);
    Unit unit = symbols.unit(struct);
    // The list is in the descriptor itself, and has the only addresses there from its start on.
    int entry = (int) file.relocationAddend(file.relocationAt(symbols.index(struct), slice));
    int relocation = file.relocationAt(symbols.index(struct), entry);
    for (; fields.size() < count; entry += 3 * word, relocation += 2) {
      fields.add(
          new Field(
              symbols.target(unit, relocation),
              symbols.target(unit, relocation + 1),
              integer(struct, entry + 2 * word, word)));
    }
    return fields;
  }

  private boolean hasFlag(int type, int flag) {
    return (integer(type, 2 * word + 4, 1) & flag) != 0;
  }

  private long integer(int symbol, int offset, int width) {
    ObjectFile file = defining(symbol);
    int index = symbols.index(symbol);
    long value = 0;
    for (int at = Math.min(offset + width, file.dataLength(index)) - 1; at >= offset; at--) {
      value = value << 8 | file.bytes()[file.dataPosition(index) + at] & 0xff;
    }
    return value;
  }

  private ObjectFile defining(int symbol) {
    if (!symbols.isDefined(symbol)) {
      throw new ToolException(
          symbol == 0 ? "malformed type descriptor" : symbols.name(symbol) + " is not defined");
    }
    return symbols.file(symbol);
  }
}
