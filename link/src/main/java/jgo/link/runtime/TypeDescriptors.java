package jgo.link.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.tool.ToolException;

/** Reads the runtime's type descriptors ({@code internal/abi}) before they are relocated. */
public final class TypeDescriptors {
  private static final int FLAG_EXTRA_STAR = 2;
  private static final int FLAG_MASK_ON_DEMAND = 16;
  private static final int KIND_ARRAY = 17;

  /** A field of a struct, at an offset in bytes. */
  record Field(int type, long offset) {}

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

  long size(int type) {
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

  boolean isArray(int type) {
    return integer(type, 2 * word + 7, 1) == KIND_ARRAY;
  }

  int element(int array) {
    return symbols.targetAt(array, common);
  }

  long length(int array) {
    return integer(array, common + 2 * word, word);
  }

  List<Field> fields(int struct) {
    int slice = common + word;
    ObjectFile file = symbols.file(struct);
    int holder = symbols.targetAt(struct, slice);
    int start = (int) file.relocationAddend(file.relocationAt(symbols.index(struct), slice));
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < integer(struct, slice + word, word); i++) {
      int entry = start + 3 * word * i;
      fields.add(
          new Field(
              symbols.targetAt(holder, entry + word), integer(holder, entry + 2 * word, word)));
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
