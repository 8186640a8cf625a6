package jgo.objfile.goobj;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/** Finds all the symbols and files of one object, merges duplicates, and numbers what is left. */
final class ObjectIndex {
  /** A symbol that describes another. */
  record Attachment(Auxiliary role, @Nullable SymbolRef target) {}

  /** A numbered symbol. Its hash is empty unless it is content-addressed. */
  record Definition(Symbol symbol, long reference, byte[] hash, List<Attachment> attachments) {}

  private static final byte[] NO_HASH = {};
  private static final Comparator<Relocation> BY_OFFSET =
      Comparator.comparingInt(Relocation::offset);

  private final String packagePath;
  private final List<Definition> anonymous = new ArrayList<>();
  private final List<Definition> hashed = new ArrayList<>();
  private final List<Definition> named = new ArrayList<>();
  private final List<Definition> all = new ArrayList<>();
  private final Map<Symbol, Definition> byIdentity = new IdentityHashMap<>();
  private final Map<SymbolName, Definition> byName = new HashMap<>();
  private final Map<ByteBuffer, Definition> byHash = new HashMap<>();
  private final Object2IntLinkedOpenHashMap<String> files = new Object2IntLinkedOpenHashMap<>();
  private final Object2IntLinkedOpenHashMap<SymbolName> undefined =
      new Object2IntLinkedOpenHashMap<>();

  ObjectIndex(String packagePath, List<Symbol> roots) {
    this.packagePath = packagePath;
    roots.forEach(this::define);
    for (int next = 0; next < all.size(); next++) {
      defineTargets(all.get(next).symbol());
      defineDebugging(all.get(next));
    }
    // Undefined names are numbered after the named definitions, which are now all known.
    for (int next = 0, count = all.size(); next < count; next++) {
      attach(all.get(next));
    }
  }

  List<Definition> anonymous() {
    return anonymous;
  }

  List<Definition> hashed() {
    return hashed;
  }

  List<Definition> named() {
    return named;
  }

  Collection<String> files() {
    return files.keySet();
  }

  /** Returns the undefined names that {@link #reference} has met. */
  Collection<SymbolName> undefined() {
    return undefined.keySet();
  }

  /** Returns a target's space in the low half and its index in the high half. */
  long reference(@Nullable SymbolRef target) {
    return switch (target) {
      case null -> 0;
      case Symbol symbol -> byIdentity.get(symbol).reference();
      case SymbolName name -> {
        Definition definition = byName.get(name);
        yield definition != null
            ? definition.reference()
            : reference(ObjectFormat.SPACE_NAMED, named.size() + number(undefined, name));
      }
    };
  }

  private static long reference(int space, int index) {
    return (long) index << 32 | space;
  }

  static List<Relocation> sortedRelocations(Symbol symbol) {
    List<Relocation> relocations = symbol.relocations();
    return Comparators.isInOrder(relocations, BY_OFFSET)
        ? relocations
        : ImmutableList.sortedCopyOf(BY_OFFSET, relocations);
  }

  private static <T> int number(Object2IntLinkedOpenHashMap<T> numbers, T key) {
    numbers.putIfAbsent(key, numbers.size());
    return numbers.getInt(key);
  }

  private Definition define(Symbol symbol) {
    Definition definition = byIdentity.get(symbol);
    if (definition == null) {
      if (symbol.has(SymbolFlag.CONTENT_ADDRESSED)) {
        definition = defineHashed(symbol);
      } else if (symbol.name().isEmpty()) {
        definition = add(anonymous, ObjectFormat.SPACE_SELF, symbol, NO_HASH);
      } else {
        definition = defineNamed(symbol);
      }
      byIdentity.put(symbol, definition);
    }
    return definition;
  }

  private Definition defineNamed(Symbol symbol) {
    Definition first = byName.get(symbol.symbolName());
    if (first == null) {
      first = add(named, ObjectFormat.SPACE_NAMED, symbol, NO_HASH);
      byName.put(symbol.symbolName(), first);
    } else if (!symbol.has(SymbolFlag.DUPOK)) {
      throw new ToolException("symbol " + symbol + " redeclared");
    }
    return first;
  }

  private Definition defineHashed(Symbol symbol) {
    byte[] hash = hash(symbol);
    return byHash.computeIfAbsent(
        ByteBuffer.wrap(hash), _ -> add(hashed, ObjectFormat.SPACE_HASHED, symbol, hash));
  }

  private Definition add(List<Definition> list, int space, Symbol symbol, byte[] hash) {
    Definition definition =
        new Definition(symbol, reference(space, list.size()), hash, new ArrayList<>());
    list.add(definition);
    all.add(definition);
    return definition;
  }

  private void defineTargets(Symbol symbol) {
    for (Relocation relocation : symbol.relocations()) {
      defineTarget(relocation.target());
    }
    defineTarget(symbol.goType());
    FunctionInfo function = symbol.function();
    if (function != null) {
      function.funcdata().forEach(this::defineTarget);
      function.inlineTree().forEach(call -> defineTarget(call.callee()));
    }
  }

  private void defineDebugging(Definition owner) {
    if (owner.symbol().debugging() instanceof DebugInformation debugging) {
      debugging.encode(
          owner.symbol(),
          file -> number(files, file),
          (role, symbol) -> {
            define(symbol);
            owner.attachments().add(new Attachment(role, symbol));
          });
    }
  }

  private void defineTarget(@Nullable SymbolRef target) {
    if (target instanceof Symbol symbol) {
      define(symbol);
    }
  }

  /** Hashes all that matters of a symbol, in terms that mean the same in every object. */
  private byte[] hash(Symbol symbol) {
    ByteSink content = new ByteSink();
    putCounted(content, symbol.name().getBytes(UTF_8));
    content.putByte(symbol.kind().ordinal()).putInt(symbol.alignment()).putLong(symbol.size());
    putCounted(content, symbol.data());
    for (Relocation relocation : sortedRelocations(symbol)) {
      content.putInt(relocation.offset()).putByte(relocation.size());
      content.putShort(relocation.type().code()).putLong(relocation.addend());
      putCounted(content, identity(relocation.target()));
    }
    return Hashing.sha256().hashBytes(content.toArray()).asBytes();
  }

  private static void putCounted(ByteSink sink, byte[] bytes) {
    sink.putInt(bytes.length).put(bytes);
  }

  private byte[] identity(@Nullable SymbolRef target) {
    if (target == null) {
      return NO_HASH;
    }
    if (target instanceof Symbol symbol && symbol.has(SymbolFlag.CONTENT_ADDRESSED)) {
      return define(symbol).hash();
    }
    if (target instanceof Symbol symbol && symbol.name().isEmpty()) {
      return (packagePath + " #" + define(symbol).reference()).getBytes(UTF_8);
    }
    String scope = target.abi() == Abi.STATIC ? packagePath : "";
    return (scope + " " + target.abi().code() + target.name()).getBytes(UTF_8);
  }

  private void attach(Definition definition) {
    List<Attachment> attachments = definition.attachments();
    // gc's linker expects the roles in the order of their numbers.
    List<Attachment> debugging = List.copyOf(attachments);
    attachments.clear();
    if (definition.symbol().goType() != null) {
      attachments.add(new Attachment(Auxiliary.GO_TYPE, definition.symbol().goType()));
    }
    FunctionInfo function = definition.symbol().function();
    if (function == null) {
      attachments.addAll(debugging);
      return;
    }
    int[] fileNumbers = new int[function.files().size()];
    Arrays.setAll(fileNumbers, local -> number(files, function.files().get(local)));
    Symbol info = new Symbol("", Abi.ABI0, SymbolKind.DATA).setData(encode(function, fileNumbers));
    define(info);
    attachments.add(new Attachment(Auxiliary.FUNCTION_INFO, info));
    for (SymbolRef funcdata : function.funcdata()) {
      attachments.add(new Attachment(Auxiliary.FUNCDATA, funcdata));
    }
    attachments.addAll(debugging);
    if (debugging.isEmpty()) {
      // gc's linker crashes on a function that has no debugging entry, but accepts an empty one.
      Symbol debugEntry = new Symbol("", Abi.ABI0, SymbolKind.DWARF_FUNCTION);
      define(debugEntry);
      attachments.add(new Attachment(Auxiliary.DWARF_INFO, debugEntry));
    }
    attachTable(attachments, Auxiliary.PCSP, function.pcsp());
    attachTable(attachments, Auxiliary.PCFILE, PcTable.mapValues(function.pcfile(), fileNumbers));
    attachTable(attachments, Auxiliary.PCLINE, function.pcline());
    attachTable(attachments, Auxiliary.PCINLINE, function.pcinline());
    for (byte[] table : function.pcdata()) {
      attachTable(attachments, Auxiliary.PCDATA, table);
    }
  }

  private void attachTable(List<Attachment> attachments, Auxiliary role, byte[] table) {
    if (table.length > 0 || role == Auxiliary.PCDATA) {
      Symbol symbol = Symbol.contentAddressed("", table, 0);
      define(symbol);
      attachments.add(new Attachment(role, symbol));
    }
  }

  private byte[] encode(FunctionInfo function, int[] fileNumbers) {
    ByteSink info = new ByteSink().putInt(function.args()).putInt(function.locals());
    info.putByte(function.funcId()).putByte(function.flags()).putShort(0);
    info.putInt(function.startLine()).putInt(fileNumbers.length);
    int[] ascending = fileNumbers.clone();
    Arrays.sort(ascending);
    for (int file : ascending) {
      info.putInt(file);
    }
    info.putInt(function.inlineTree().size());
    for (FunctionInfo.InlinedCall call : function.inlineTree()) {
      info.putInt(call.parent()).putInt(number(files, call.file())).putInt(call.line());
      info.putLong(reference(call.callee())).putInt(call.parentPc());
    }
    return info.toArray();
  }
}
