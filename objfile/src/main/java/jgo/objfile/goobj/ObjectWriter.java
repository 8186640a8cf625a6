package jgo.objfile.goobj;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.objfile.goobj.ObjectFormat.Block;
import jgo.objfile.goobj.ObjectHeader.Trait;
import jgo.objfile.goobj.ObjectIndex.Definition;
import jgo.objfile.tool.ToolException;

/** Writes a Go object. The bytes depend only on the header and on the symbols and their order. */
public final class ObjectWriter {
  private static final long MAX_SYMBOL_SIZE = 2_000_000_000;

  private final ObjectHeader header;
  private final ObjectIndex index;
  private final Map<Block, ByteSink> blocks = new EnumMap<>(Block.class);
  private final Set<String> hashedNames = new HashSet<>();
  private final ByteSink strings = new ByteSink();
  private final Object2LongOpenHashMap<String> stringReferences = new Object2LongOpenHashMap<>();

  private ObjectWriter(ObjectHeader header, List<Symbol> roots) {
    this.header = header;
    this.index = new ObjectIndex(header.packagePath(), roots);
    for (Block block : Block.values()) {
      blocks.put(block, new ByteSink());
    }
  }

  /**
   * Returns an object that defines the roots and every {@link Symbol} that they lead to. Of several
   * dupok symbols with one name, the first stands for all.
   *
   * @throws ToolException if a name is defined twice or a symbol is too large
   */
  public static byte[] write(ObjectHeader header, List<Symbol> roots) {
    return new ObjectWriter(header, roots).write();
  }

  private byte[] write() {
    for (ObjectHeader.Import imported : header.imports()) {
      blocks.get(Block.IMPORTS).putLong(string(imported.path())).putLong(imported.fingerprint());
    }
    blocks.get(Block.PACKAGES).putLong(string(""));
    index.files().forEach(file -> blocks.get(Block.FILES).putLong(string(file)));
    index.anonymous().forEach(definition -> define(definition, Block.INDEXED_DEFINITIONS));
    for (Definition definition : index.hashed()) {
      define(definition, Block.HASHED_DEFINITIONS);
      blocks.get(Block.HASHES).put(definition.hash(), 0, ObjectFormat.HASH_SIZE);
    }
    index.named().forEach(definition -> define(definition, Block.NAMED_DEFINITIONS));
    markContents();
    for (SymbolName name : index.undefined()) {
      ByteSink entry = blocks.get(Block.NAMED_REFERENCES).putLong(string(name.name()));
      entry.putShort(name.abi().code()).putZeros(ObjectFormat.SYMBOL_SIZE - 10);
    }
    return assemble();
  }

  private void define(Definition definition, Block block) {
    Symbol symbol = definition.symbol();
    if (symbol.size() > MAX_SYMBOL_SIZE) {
      throw new ToolException(
          "%s: symbol too large (%d bytes > %d bytes)"
              .formatted(symbol, symbol.size(), MAX_SYMBOL_SIZE));
    }
    ByteSink entry = blocks.get(block).putLong(string(distinctName(definition)));
    SymbolKind kind = FipsKinds.of(symbol, header);
    entry.putShort(symbol.abi().code()).putByte(kind.ordinal()).putShort(flags(symbol));
    entry.putInt((int) symbol.size()).putInt(symbol.alignment());

    markContents();
    ByteSink relocations = blocks.get(Block.RELOCATIONS);
    for (Relocation relocation : ObjectIndex.sortedRelocations(symbol)) {
      relocations.putInt(relocation.offset()).putByte(relocation.size());
      relocations.putShort(relocation.type().code()).putLong(relocation.addend());
      relocations.putLong(index.reference(relocation.target()));
    }
    for (ObjectIndex.Attachment attachment : definition.attachments()) {
      ByteSink auxiliaries = blocks.get(Block.AUXILIARIES);
      auxiliaries.putByte(attachment.role().ordinal());
      auxiliaries.putLong(index.reference(attachment.target()));
    }
    blocks.get(Block.DATA).put(symbol.data());
  }

  /** Tells apart content-addressed symbols that share a name, for those who read listings. */
  private String distinctName(Definition definition) {
    String name = definition.symbol().name();
    return definition.hash().length == 0 || name.isEmpty() || hashedNames.add(name)
        ? name
        : name + "#" + HexFormat.of().formatHex(definition.hash(), 0, 4);
  }

  /** Records where one symbol's contents end and the next one's begin. */
  private void markContents() {
    int relocations = blocks.get(Block.RELOCATIONS).size() / ObjectFormat.RELOCATION_SIZE;
    int auxiliaries = blocks.get(Block.AUXILIARIES).size() / ObjectFormat.AUXILIARY_SIZE;
    blocks.get(Block.RELOCATION_INDEX).putInt(relocations);
    blocks.get(Block.AUXILIARY_INDEX).putInt(auxiliaries);
    blocks.get(Block.DATA_INDEX).putInt(blocks.get(Block.DATA).size());
  }

  private int flags(Symbol symbol) {
    String name = symbol.name();
    int flags = symbol.flags();
    if (symbol.kind() == SymbolKind.RODATA) {
      if (name.startsWith("type:") && !name.startsWith("type:.")) {
        flags |= SymbolFlag.GO_TYPE.mask();
      } else if (name.startsWith("go:itab.")) {
        flags |= SymbolFlag.ITAB.mask();
      }
    }
    // gc's linker lets other packages reach a symbol by linkname only if it carries this flag.
    if (name.equals("main.main") || (!name.isEmpty() && header.traits().contains(Trait.ASSEMBLY))) {
      flags |= SymbolFlag.LINKNAME.mask();
    }
    return flags;
  }

  /** Returns a string's length in the low half and its offset in the high half. */
  private long string(String text) {
    long reference = stringReferences.getLong(text);
    if (reference == 0) {
      byte[] bytes = text.getBytes(UTF_8);
      reference = (long) (ObjectFormat.HEADER_SIZE + strings.size()) << 32 | bytes.length;
      strings.put(bytes);
      stringReferences.put(text, reference);
    }
    return reference;
  }

  private byte[] assemble() {
    ByteSink start = new ByteSink().put((header.text() + ObjectFormat.MAGIC).getBytes(UTF_8));
    start.putLong(header.fingerprint());
    start.putInt(header.traits().stream().mapToInt(Trait::mask).sum() | ObjectFormat.CHECKSUMMED);
    int offset = ObjectFormat.HEADER_SIZE + strings.size();
    for (ByteSink block : blocks.values()) {
      start.putInt(offset);
      offset += block.size();
    }
    byte[] object = new byte[start.size() + offset - ObjectFormat.HEADER_SIZE + Integer.BYTES];
    start.copyTo(object, 0);
    strings.copyTo(object, start.size());
    int position = start.size() + strings.size();
    for (ByteSink block : blocks.values()) {
      block.copyTo(object, position);
      position += block.size();
    }
    int base = start.size() - ObjectFormat.HEADER_SIZE;
    new ByteSink().putInt(ObjectFormat.checksum(object, base, position)).copyTo(object, position);
    return object;
  }
}
