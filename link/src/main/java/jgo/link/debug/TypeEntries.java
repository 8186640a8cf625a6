package jgo.link.debug;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.IntToLongFunction;
import jgo.link.debug.TypeTable.Entry;
import jgo.link.load.SymbolTable;
import jgo.link.runtime.TypeDescriptors;
import jgo.link.runtime.TypeDescriptors.Kind;
import jgo.objfile.dwarf.Abbreviation;
import jgo.objfile.goobj.ByteSink;

/**
 * Turns type descriptors into entries. Maps and channels are shown as the runtime's structures,
 * specialized for their elements under the names that Delve and the runtime's gdb script expect.
 */
final class TypeEntries {
  private static final int BOOLEAN = 2;
  private static final int COMPLEX = 3;
  private static final int FLOAT = 4;
  private static final int SIGNED = 5;
  private static final int UNSIGNED = 7;

  private static final int GROUP_SLOTS = 8;
  private static final int LARGEST_INLINE_SLOT = 128;

  final TypeTable table;
  private final TypeDescriptors types;
  private final ByteSink out;
  private final int word;
  private final IntToLongFunction descriptorOffsets;

  /** Takes where each descriptor is among the program's, or 0 for one that was left out. */
  TypeEntries(SymbolTable symbols, ByteSink out, int word, IntToLongFunction descriptorOffsets) {
    this.table = new TypeTable(symbols, out, this::describe);
    this.types = new TypeDescriptors(symbols, word);
    this.out = out;
    this.word = word;
    this.descriptorOffsets = descriptorOffsets;
  }

  /** Describes a type whose values interfaces may hold. Funcs are many, and mostly methods'. */
  void addDynamic(int descriptor, String symbolName) {
    if (types.kind(descriptor) != Kind.FUNC && !symbolName.startsWith("type:noalg.")) {
      table.offset(table.of(descriptor));
    }
  }

  private void describe(Entry entry) {
    int type = entry.descriptor;
    Kind kind = types.kind(type);
    if (needsTypeName(kind, entry.name)) {
      Abbreviation.TYPE_NAME.open(out).putText(entry.name);
      out.putInt(out.size() + Integer.BYTES);
    }
    switch (kind) {
      case BOOL -> basic(entry, kind, BOOLEAN);
      case INT, INT8, INT16, INT32, INT64 -> basic(entry, kind, SIGNED);
      case UINT, UINT8, UINT16, UINT32, UINT64, UINTPTR -> basic(entry, kind, UNSIGNED);
      case FLOAT32, FLOAT64 -> basic(entry, kind, FLOAT);
      case COMPLEX64, COMPLEX128 -> basic(entry, kind, COMPLEX);
      case ARRAY -> array(entry, element(type), types.length(type), types.size(type));
      case CHANNEL -> channel(entry);
      case FUNC -> function(entry);
      case INTERFACE -> {
        String header = types.methodCount(type) == 0 ? "runtime.eface" : "runtime.iface";
        openDerived(Abbreviation.INTERFACE_TYPE, entry, kind, table.named(header));
        close();
      }
      case MAP -> map(entry);
      case POINTER -> openDerived(Abbreviation.POINTER_TYPE, entry, kind, element(type));
      case SLICE -> slice(entry);
      case STRING -> {
        openSized(Abbreviation.STRING_TYPE, entry, kind, types.size(type));
        field("str", 0, pointerTo(table.named("uint8")));
        field("len", word, table.named("int"));
        close();
      }
      case STRUCT -> struct(entry, type, Map.of());
      case UNSAFE_POINTER -> {
        Abbreviation.UNSAFE_POINTER_TYPE.open(out).putText(entry.name);
        out.putInteger(word, descriptorOffsets.applyAsLong(type));
      }
    }
  }

  /** A C debugger finds a struct or the like by its name only through a typedef. */
  private static boolean needsTypeName(Kind kind, String name) {
    return switch (kind) {
      case ARRAY, SLICE -> name.charAt(0) != '[';
      case POINTER -> name.charAt(0) != '*';
      case STRUCT -> !name.startsWith("struct {");
      case FUNC, INTERFACE -> true;
      default -> false;
    };
  }

  private void basic(Entry entry, Kind kind, int encoding) {
    Abbreviation.BASIC_TYPE.open(out).putText(entry.name);
    out.putByte(encoding).putByte((int) types.size(entry.descriptor));
    identify(entry, kind);
  }

  private void array(Entry entry, Entry element, long length, long size) {
    Abbreviation.ARRAY_TYPE.open(out).putText(entry.name);
    table.refer(element);
    out.putVarint(size);
    identify(entry, Kind.ARRAY);
    Abbreviation.ARRAY_LENGTH.open(out);
    table.refer(table.named("uintptr"));
    out.putVarint(length);
    close();
  }

  private void slice(Entry entry) {
    Entry element = element(entry.descriptor);
    openSized(Abbreviation.SLICE_TYPE, entry, Kind.SLICE, 3L * word);
    table.refer(element);
    field("array", 0, pointerTo(element));
    field("len", word, table.named("int"));
    field("cap", 2L * word, table.named("int"));
    close();
  }

  private void function(Entry entry) {
    int type = entry.descriptor;
    openSized(Abbreviation.FUNCTION_TYPE, entry, Kind.FUNC, word);
    int parameters = types.parameterCount(type);
    for (int i = 0; i < parameters; i++) {
      Abbreviation.PARAMETER_TYPE.open(out);
      table.refer(table.of(types.parameterOrResult(type, i)));
    }
    if (types.isVariadic(type)) {
      Abbreviation.ELLIPSIS.open(out);
    }
    for (int i = 0; i < types.resultCount(type); i++) {
      Abbreviation.RESULT_TYPE.open(out).putByte(1);
      table.refer(table.of(types.parameterOrResult(type, parameters + i)));
    }
    close();
  }

  /** Lays out an entry as a struct type, with other types for some of its fields. */
  private void struct(Entry entry, int layout, Map<String, Entry> replacements) {
    openSized(Abbreviation.STRUCT_TYPE, entry, Kind.STRUCT, types.size(layout));
    for (TypeDescriptors.Field field : types.fields(layout)) {
      String name = types.nameText(field.name());
      Abbreviation.FIELD.open(out).put(name.getBytes(StandardCharsets.ISO_8859_1)).putByte(0);
      out.putVarint(field.offset());
      table.refer(replacements.get(name) instanceof Entry other ? other : table.of(field.type()));
      out.putByte(types.isEmbedded(field.name()) ? 1 : 0);
    }
    close();
  }

  private void channel(Entry entry) {
    Entry element = element(entry.descriptor);
    String arguments = "<" + element.name + ">";
    Entry waiter =
        pointerTo(
            variant("sudog" + arguments, "runtime.sudog", Map.of("elem", pointerTo(element))));
    Entry queue =
        variant("waitq" + arguments, "runtime.waitq", Map.of("first", waiter, "last", waiter));
    Entry header =
        variant("hchan" + arguments, "runtime.hchan", Map.of("recvq", queue, "sendq", queue));
    openDerived(Abbreviation.CHANNEL_TYPE, entry, Kind.CHANNEL, pointerTo(header));
    table.refer(element);
  }

  private void map(Entry entry) {
    Entry key = table.of(types.mapKey(entry.descriptor));
    Entry value = table.of(types.mapElement(entry.descriptor));
    String arguments = "<" + key.name + "," + value.name + ">";
    String home = "internal/runtime/maps.";
    Entry group = pointerTo(group(arguments, key, value, types.mapSlot(entry.descriptor)));
    Entry groups =
        variant("groupReference" + arguments, home + "groupsReference", Map.of("data", group));
    Entry part = variant("table" + arguments, home + "table", Map.of("groups", groups));
    Entry header =
        variant("map" + arguments, home + "Map", Map.of("dirPtr", pointerTo(pointerTo(part))));
    openDerived(Abbreviation.MAP_TYPE, entry, Kind.MAP, pointerTo(header));
    table.refer(key);
    table.refer(value);
  }

  /** The descriptor of a map's groups may give only their layout, so this spells them out. */
  private Entry group(String arguments, Entry key, Entry value, TypeDescriptors.Slot layout) {
    Entry slot =
        table.named(
            "slot" + arguments,
            entry -> {
              openSized(Abbreviation.STRUCT_TYPE, entry, Kind.STRUCT, layout.size());
              field("key", 0, inSlot(key));
              field("elem", layout.elementOffset(), inSlot(value));
              close();
            });
    long size = GROUP_SLOTS * layout.size();
    Entry slots = table.named("[8]" + slot.name, entry -> array(entry, slot, GROUP_SLOTS, size));
    return table.named(
        "group" + arguments,
        entry -> {
          openSized(Abbreviation.STRUCT_TYPE, entry, Kind.STRUCT, layout.groupSize());
          field("ctrl", 0, table.named("uint64"));
          field("slots", Long.BYTES, slots);
          close();
        });
  }

  private Entry inSlot(Entry type) {
    return type.descriptor != 0 && types.size(type.descriptor) > LARGEST_INLINE_SLOT
        ? pointerTo(type)
        : type;
  }

  private Entry variant(String name, String original, Map<String, Entry> replacements) {
    int layout = table.descriptorOf(original);
    return layout == 0
        ? table.of(0)
        : table.named(name, entry -> struct(entry, layout, replacements));
  }

  private Entry pointerTo(Entry target) {
    return table.named(
        "*".concat(target.name),
        entry -> openDerived(Abbreviation.POINTER_TYPE, entry, Kind.POINTER, target));
  }

  private Entry element(int type) {
    return table.of(types.element(type));
  }

  private void field(String name, long offset, Entry type) {
    Abbreviation.FIELD.open(out).putText(name).putVarint(offset);
    table.refer(type);
    out.putByte(0);
  }

  private void openDerived(Abbreviation shape, Entry entry, Kind kind, Entry base) {
    shape.open(out).putText(entry.name);
    table.refer(base);
    identify(entry, kind);
  }

  private void openSized(Abbreviation shape, Entry entry, Kind kind, long size) {
    shape.open(out).putText(entry.name).putVarint(size);
    identify(entry, kind);
  }

  private void identify(Entry entry, Kind kind) {
    out.putByte(kind.code()).putInteger(word, descriptorOffsets.applyAsLong(entry.descriptor));
  }

  private void close() {
    out.putByte(Abbreviation.END_OF_CHILDREN);
  }
}
