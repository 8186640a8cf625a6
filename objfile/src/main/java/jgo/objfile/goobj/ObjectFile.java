package jgo.objfile.goobj;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jgo.objfile.goobj.Bytes.getInt;
import static jgo.objfile.goobj.Bytes.getLong;
import static jgo.objfile.goobj.Bytes.getUnsignedShort;
import static jgo.objfile.goobj.ObjectFormat.AUXILIARY_SIZE;
import static jgo.objfile.goobj.ObjectFormat.RELOCATION_SIZE;
import static jgo.objfile.goobj.ObjectFormat.SYMBOL_SIZE;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.ObjectFormat.Block;
import jgo.objfile.tool.ToolException;

/**
 * A Go object, read in place.
 *
 * <p>Symbols are numbered from 0: the definitions first, then the names that are only referred to.
 * Relocations and auxiliary entries are numbered across the whole object, and those of symbol
 * {@code s} run from {@code first(s)} up to {@code first(s + 1)}. A <em>reference</em> is a {@code
 * long} that is 0 for none. A <em>position</em> is an index into {@link #bytes}.
 */
public final class ObjectFile {
  private static final byte[] OPENING = "go object ".getBytes(UTF_8);
  private static final byte[] TEXT_END = ("\n!\n" + ObjectFormat.MAGIC).getBytes(UTF_8);

  private final String origin;
  private final byte[] bytes;
  private final String text;
  private final int base;
  private final int[] blocks = new int[Block.END.ordinal() + 1];
  private final int symbols;
  private final int relocations;
  private final int auxiliaries;
  private final int relocationIndex;
  private final int auxiliaryIndex;
  private final int dataIndex;
  private final int data;
  private final int firstShortHashed;
  private final int firstHashed;
  private final int firstNamed;
  private final int definitionCount;

  /**
   * Opens an object. One of jgo's is checked against its checksum, and one of gc's for structure.
   *
   * @param origin what messages call the object
   * @throws ToolException if the member is not a whole object of this format
   */
  public ObjectFile(String origin, Member member) {
    this.origin = origin;
    bytes = member.bytes();
    int end = member.offset() + member.size();
    int textEnd = findTextEnd(member.offset(), end);
    text = new String(bytes, member.offset(), textEnd + 1 - member.offset(), UTF_8);
    base = textEnd + TEXT_END.length - ObjectFormat.MAGIC.length();
    readBlocks(end);
    symbols = start(Block.INDEXED_DEFINITIONS);
    relocations = start(Block.RELOCATIONS);
    auxiliaries = start(Block.AUXILIARIES);
    relocationIndex = start(Block.RELOCATION_INDEX);
    auxiliaryIndex = start(Block.AUXILIARY_INDEX);
    dataIndex = start(Block.DATA_INDEX);
    data = start(Block.DATA);
    firstShortHashed = (start(Block.SHORT_HASHED_DEFINITIONS) - symbols) / SYMBOL_SIZE;
    firstHashed = (start(Block.HASHED_DEFINITIONS) - symbols) / SYMBOL_SIZE;
    firstNamed = (start(Block.NAMED_DEFINITIONS) - symbols) / SYMBOL_SIZE;
    definitionCount = (start(Block.NAMED_REFERENCES) - symbols) / SYMBOL_SIZE;
    checkIndex(Block.RELOCATION_INDEX, count(Block.RELOCATIONS, RELOCATION_SIZE));
    checkIndex(Block.AUXILIARY_INDEX, count(Block.AUXILIARIES, AUXILIARY_SIZE));
    checkIndex(Block.DATA_INDEX, count(Block.DATA, 1));
    int last = start(Block.END);
    boolean sound =
        last == end && (getInt(bytes, base + 16) & ObjectFormat.CHECKSUMMED) == 0
            ? ObjectStructure.isSound(this)
            : last == end - Integer.BYTES
                && getInt(bytes, last) == ObjectFormat.checksum(bytes, base, last);
    if (!sound) {
      throw corrupt();
    }
  }

  /** Reports whether a member starts as a Go object or export data does. */
  public static boolean hasGoHeader(Member member) {
    int start = member.offset();
    return member.size() >= OPENING.length
        && Arrays.equals(member.bytes(), start, start + OPENING.length, OPENING, 0, OPENING.length);
  }

  public String origin() {
    return origin;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Returns the exception that blames this object for contents that make no sense. */
  public ToolException corrupt() {
    return new ToolException(origin + ": truncated or corrupt object file");
  }

  /** Returns the line that names the platform and release. */
  public String headerLine() {
    return text.substring(0, text.indexOf('\n'));
  }

  public boolean has(ObjectHeader.Trait trait) {
    return trait == ObjectHeader.Trait.MAIN
        ? text.contains("\nmain\n")
        : (getInt(bytes, base + 16) & trait.mask()) != 0;
  }

  /** Returns the words of each {@code //go:cgo_*} directive. */
  public List<List<String>> cgoDirectives() {
    int mark = text.indexOf(ObjectHeader.CGO_MARK);
    if (mark < 0) {
      return List.of();
    }
    try {
      String json = text.substring(mark + ObjectHeader.CGO_MARK.length(), text.lastIndexOf("$$"));
      return Arrays.stream(new Gson().fromJson(json, String[][].class)).map(List::of).toList();
    } catch (JsonParseException | IndexOutOfBoundsException e) {
      throw corrupt();
    }
  }

  public long fingerprint() {
    return getLong(bytes, base + 8);
  }

  public List<ObjectHeader.Import> imports() {
    List<ObjectHeader.Import> imports = new ArrayList<>();
    for (int i = 0; i < count(Block.IMPORTS, 16); i++) {
      int entry = start(Block.IMPORTS) + 16 * i;
      imports.add(new ObjectHeader.Import(string(entry), getLong(bytes, entry + 8)));
    }
    return imports;
  }

  /** Returns the number of packages that references may point into, counting the unused 0. */
  public int packageCount() {
    return count(Block.PACKAGES, 8);
  }

  public String packagePath(int number) {
    return string(start(Block.PACKAGES) + 8 * number);
  }

  public int fileCount() {
    return count(Block.FILES, 8);
  }

  public String file(int number) {
    return string(start(Block.FILES) + 8 * number);
  }

  /** Returns the names of the symbols of other packages that are referred to by index. */
  public List<String> indexedReferenceNames() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count(Block.REFERENCE_NAMES, 16); i++) {
      names.add(string(start(Block.REFERENCE_NAMES) + 16 * i + 8));
    }
    return names;
  }

  public int definitionCount() {
    return definitionCount;
  }

  public int symbolCount() {
    return definitionCount + count(Block.NAMED_REFERENCES, SYMBOL_SIZE);
  }

  /** Returns the first of the content-addressed symbols, which are numbered consecutively. */
  public int firstContentAddressed() {
    return firstShortHashed;
  }

  /** Returns the first symbol after the content-addressed ones. */
  public int firstNamed() {
    return firstNamed;
  }

  public boolean isContentAddressed(int symbol) {
    return symbol >= firstShortHashed && symbol < firstNamed;
  }

  /** Returns half of the 128 bits that identify a content-addressed symbol. */
  public long hashLow(int symbol) {
    return getLong(bytes, hashPosition(symbol));
  }

  /** Returns the other half. A short hash is the padded contents, so the size completes it. */
  public long hashHigh(int symbol) {
    return symbol < firstHashed ? size(symbol) : getLong(bytes, hashPosition(symbol) + 8);
  }

  public String name(int symbol) {
    return string(symbols + symbol * SYMBOL_SIZE);
  }

  public int nameLength(int symbol) {
    return getInt(bytes, symbols + symbol * SYMBOL_SIZE);
  }

  public int namePosition(int symbol) {
    return base + getInt(bytes, symbols + symbol * SYMBOL_SIZE + 4);
  }

  public Abi abi(int symbol) {
    return switch (bytes[symbols + symbol * SYMBOL_SIZE + 8]) {
      case 0 -> Abi.ABI0;
      case 1 -> Abi.INTERNAL;
      default -> Abi.STATIC;
    };
  }

  public SymbolKind kind(int symbol) {
    return SymbolKind.of(bytes[symbols + symbol * SYMBOL_SIZE + 10] & 0xff);
  }

  public boolean has(int symbol, SymbolFlag flag) {
    return (getUnsignedShort(bytes, symbols + symbol * SYMBOL_SIZE + 11) & flag.mask()) != 0;
  }

  public int size(int symbol) {
    return getInt(bytes, symbols + symbol * SYMBOL_SIZE + 13);
  }

  public int alignment(int symbol) {
    return getInt(bytes, symbols + symbol * SYMBOL_SIZE + 17);
  }

  public int dataPosition(int symbol) {
    return data + getInt(bytes, dataIndex + 4 * symbol);
  }

  /** Returns the offset of a symbol's data from the start of the binary part. */
  public int dataOffset(int symbol) {
    return dataPosition(symbol) - base;
  }

  /** Returns how many bytes are stored; the rest, up to the size, are zero. */
  public int dataLength(int symbol) {
    return dataPosition(symbol + 1) - dataPosition(symbol);
  }

  public int firstRelocation(int symbol) {
    return getInt(bytes, relocationIndex + 4 * symbol);
  }

  public int relocationOffset(int relocation) {
    return getInt(bytes, relocations + relocation * RELOCATION_SIZE);
  }

  public int relocationSize(int relocation) {
    return bytes[relocations + relocation * RELOCATION_SIZE + 4] & 0xff;
  }

  /** Returns the number of a relocation's {@link RelocationType}, with the weak bit. */
  public int relocationCode(int relocation) {
    return getUnsignedShort(bytes, relocations + relocation * RELOCATION_SIZE + 5);
  }

  public long relocationAddend(int relocation) {
    return getLong(bytes, relocations + relocation * RELOCATION_SIZE + 7);
  }

  public long relocationReference(int relocation) {
    return getLong(bytes, relocations + relocation * RELOCATION_SIZE + 15);
  }

  /** Returns the relocation that fills in the bytes at an offset of a symbol, or -1. */
  public int relocationAt(int symbol, int offset) {
    for (int r = firstRelocation(symbol), end = firstRelocation(symbol + 1); r < end; r++) {
      if (relocationOffset(r) == offset && relocationSize(r) > 0) {
        return r;
      }
    }
    return -1;
  }

  public int firstAuxiliary(int symbol) {
    return getInt(bytes, auxiliaryIndex + 4 * symbol);
  }

  public boolean hasRole(int auxiliary, Auxiliary role) {
    return bytes[auxiliaries + auxiliary * AUXILIARY_SIZE] == role.ordinal();
  }

  public long auxiliaryReference(int auxiliary) {
    return getLong(bytes, auxiliaries + auxiliary * AUXILIARY_SIZE + 1);
  }

  /** Returns the reference that a symbol has in a role, or 0. */
  public long auxiliary(int symbol, Auxiliary role) {
    for (int a = firstAuxiliary(symbol), end = firstAuxiliary(symbol + 1); a < end; a++) {
      if (hasRole(a, role)) {
        return auxiliaryReference(a);
      }
    }
    return 0;
  }

  /** Returns the symbol of this object that a reference names, or -1 if it leads elsewhere. */
  public int symbolOf(long reference) {
    int index = indexOf(reference);
    return switch ((int) reference) {
      case ObjectFormat.SPACE_SELF -> index;
      case ObjectFormat.SPACE_SHORT_HASHED -> firstShortHashed + index;
      case ObjectFormat.SPACE_HASHED -> firstHashed + index;
      case ObjectFormat.SPACE_NAMED -> firstNamed + index;
      default -> -1;
    };
  }

  /** Reports whether a reference's index is a position in {@link Builtins}. */
  public static boolean isBuiltin(long reference) {
    return (int) reference == ObjectFormat.SPACE_BUILTIN;
  }

  /** Returns the number of the package that any other foreign reference points into. */
  public static int packageOf(long reference) {
    return (int) reference;
  }

  public static int indexOf(long reference) {
    return (int) (reference >>> 32);
  }

  boolean isWithin(int position, int length) {
    return length >= 0 && position >= base && length <= start(Block.END) - position;
  }

  private int hashPosition(int symbol) {
    return symbol < firstHashed
        ? start(Block.SHORT_HASHES) + 8 * (symbol - firstShortHashed)
        : start(Block.HASHES) + ObjectFormat.HASH_SIZE * (symbol - firstHashed);
  }

  private String string(int entry) {
    int length = getInt(bytes, entry);
    int position = base + getInt(bytes, entry + 4);
    if (!isWithin(position, length)) {
      throw corrupt();
    }
    return new String(bytes, position, length, UTF_8);
  }

  private int start(Block block) {
    return blocks[block.ordinal()];
  }

  private int count(Block block, int entrySize) {
    return (blocks[block.ordinal() + 1] - start(block)) / entrySize;
  }

  private int findTextEnd(int start, int end) {
    for (int at = start; at + TEXT_END.length <= end; at++) {
      if (bytes[at] == '\n'
          && Arrays.equals(bytes, at, at + TEXT_END.length, TEXT_END, 0, TEXT_END.length)) {
        return at;
      }
    }
    throw corrupt();
  }

  private void readBlocks(int end) {
    int previous = base + ObjectFormat.HEADER_SIZE;
    if (previous > end) {
      throw corrupt();
    }
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = base + getInt(bytes, base + ObjectFormat.BLOCK_OFFSETS + 4 * i);
      if (blocks[i] < previous || blocks[i] > end) {
        throw corrupt();
      }
      previous = blocks[i];
    }
  }

  private void checkIndex(Block index, int total) {
    if (count(index, 4) != definitionCount + 1
        || getInt(bytes, start(index) + 4 * definitionCount) != total) {
      throw corrupt();
    }
  }
}
