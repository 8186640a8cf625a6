package jgo.compile.symbols;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/**
 * Writes one descriptor as Go 1.26's internal/abi declares it: the common part, the part for its
 * kind, the part for names and methods if it has either, and then the lists that those point to.
 */
final class DescriptorWriter {
  static final int UNCOMMON_SIZE = 16;

  private static final int HAS_UNCOMMON = 1;
  private static final int EXTRA_STAR = 2;
  private static final int NAMED = 4;
  private static final int PLAIN_MEMORY = 8;
  private static final int POINTER_MAP_ON_DEMAND = 16;
  private static final int DIRECT = 32;
  private static final int STRUCT_KIND = 25;

  private final Symbols symbols;
  private final TypeFunctions functions;
  private final ReflectedNames names;
  private final Algorithms algorithms;
  private final Symbol symbol;
  private final int word;
  private int at;

  DescriptorWriter(Symbols symbols, TypeFunctions functions, ReflectedNames names, Symbol symbol) {
    this.symbols = symbols;
    this.functions = functions;
    this.names = names;
    this.algorithms = new Algorithms(symbols, functions);
    this.symbol = symbol;
    this.word = symbols.shapes().wordSize();
  }

  /** Writes a struct type that admits to no fields. */
  void writeLayout(Layout layout) {
    header(layout, 0, 0, STRUCT_KIND);
    address(null);
    address(pointerMap(layout));
    offset(RelocationType.ADDROFF, names.plain("struct {}", false));
    // gc's linker reads the count of fields, so the zeros must be stored.
    symbol.putBytes(at, new byte[Integer.BYTES + 4 * word]);
  }

  void write(Shape shape) {
    List<Member> methods = shape.isInterface() ? List.of() : MethodSets.of(shape.type());
    boolean named = shape.type() instanceof Named || shape.type() instanceof Basic;
    boolean uncommon = named || !methods.isEmpty();
    common(shape, (uncommon ? HAS_UNCOMMON : 0) | (named ? NAMED : 0));
    int listSize = kindPart(shape, uncommon ? UNCOMMON_SIZE : 0);
    if (uncommon) {
      uncommon(shape, methods, listSize);
    }
    kindList(shape);
    for (Member member : methods) {
      method(shape, member.method());
    }
    symbol.setSize(at);
    if (!named && !shape.isInterface()) {
      symbol.set(SymbolFlag.TYPELINK);
    }
  }

  private void common(Shape shape, int nameFlags) {
    // T shares the text of *T, which is nearly always there too.
    String text = TypeNames.reflected(shape.type());
    boolean extraStar = !text.startsWith("*");
    boolean onDemand = shape.pointerBytes() / word > Descriptors.LONGEST_POINTER_MAP;
    int flags =
        nameFlags
            | (extraStar ? EXTRA_STAR : 0)
            | (shape.isPlainMemory() ? PLAIN_MEMORY : 0)
            | (onDemand ? POINTER_MAP_ON_DEMAND : 0)
            | (shape.isDirect() ? DIRECT : 0);
    header(shape, symbols.descriptors().of(shape).hash(), flags, kind(shape.underlying()));
    address(Types.isComparable(shape.type()) ? algorithms.equality(shape) : null);
    address(onDemand ? pointerMapCache(shape) : pointerMap(shape));
    boolean exported =
        Types.dereference(shape.type()) instanceof Named named && Names.isExported(named.name());
    offset(RelocationType.ADDROFF, names.plain(extraStar ? "*" + text : text, exported));
    // Where this is left out, reflect finds the pointer type by its name or makes one.
    boolean needsPointer =
        (nameFlags & NAMED) != 0
            || shape.type() instanceof Struct && !MethodSets.of(shape.pointer().type()).isEmpty();
    offset(RelocationType.ADDROFF, needsPointer ? descriptor(shape.pointer()) : null);
  }

  private void header(Layout layout, int hash, int flags, int kind) {
    integer(word, layout.size());
    integer(word, layout.pointerBytes());
    integer(Integer.BYTES, hash);
    integer(1, flags);
    integer(1, layout.alignment());
    integer(1, layout.alignment());
    integer(1, kind);
  }

  private SymbolRef pointerMap(Layout layout) {
    byte[] bits = layout.pointerWords().toByteArray();
    byte[] padded = Arrays.copyOf(bits, Math.ceilDiv(bits.length, word) * word);
    return Symbol.contentAddressed("runtime.gcbits.", padded, word);
  }

  private SymbolRef pointerMapCache(Shape shape) {
    String name = "go:gcmask." + symbols.descriptors().of(shape).uniqueName();
    return symbols.shared(name, SymbolKind.NOPTR_BSS, cache -> cache.setSize(word)).symbol();
  }

  /** Writes the part that depends on the kind, and returns the size of the list it points to. */
  private int kindPart(Shape shape, int gap) {
    switch (shape.underlying()) {
      case Pointer _, Slice _ -> address(descriptor(shape.element()));
      case Array array -> {
        address(descriptor(shape.element()));
        address(descriptor(new Slice(array.element())));
        integer(word, array.length());
      }
      case Channel channel -> {
        address(descriptor(shape.element()));
        integer(word, direction(channel));
      }
      case MapType _ -> map(shape);
      case Signature signature -> {
        integer(2, signature.parameters().size());
        integer(word - 2, signature.results().size() | (signature.variadic() ? 1 << 15 : 0), 2);
        return (signature.parameters().size() + signature.results().size()) * word;
      }
      case Struct struct -> {
        Optional<Field> hidden = struct.fields().stream().filter(f -> !f.isExported()).findFirst();
        listHeader(hidden.map(Field::pkg).map(GoPackage::path), struct.fields().size(), gap);
        return struct.fields().size() * 3 * word;
      }
      case Interface methods -> {
        listHeader(Optional.ofNullable(packageOf(shape.type())), methods.methods().size(), gap);
        return methods.methods().size() * 2 * Integer.BYTES;
      }
      default -> {}
    }
    return 0;
  }

  private void listHeader(Optional<String> packagePath, int count, int gap) {
    address(packagePath.map(names::packagePath).orElse(null));
    symbol.putAddress(at, word, symbol.symbolName(), at + 3L * word + gap);
    at += word;
    integer(word, count);
    integer(word, count);
  }

  private void kindList(Shape shape) {
    switch (shape.underlying()) {
      case Signature signature -> {
        signature.parameters().forEach(parameter -> address(descriptor(parameter.type())));
        signature.results().forEach(result -> address(descriptor(result.type())));
      }
      case Struct struct -> {
        for (int i = 0; i < struct.fields().size(); i++) {
          address(names.field(struct.fields().get(i)));
          address(descriptor(shape.fields().get(i)));
          integer(word, shape.offsetOf(i));
        }
      }
      case Interface methods -> {
        for (Function method : methods.methods()) {
          offset(RelocationType.ADDROFF, names.method(method, packageOf(shape.type())));
          offset(RelocationType.ADDROFF, descriptor(method.signature().plain()));
        }
      }
      default -> {}
    }
  }

  private void map(Shape map) {
    RuntimeLayouts layouts = new RuntimeLayouts(symbols.shapes());
    Shape key = map.key();
    Shape slot = layouts.slot(map);
    Shape group = layouts.group(map);
    address(descriptor(key));
    address(descriptor(map.element()));
    address(group.descriptor().symbol());
    address(algorithms.hash(key));
    integer(word, group.size());
    integer(word, slot.size());
    integer(word, slot.offsetOf(1));
    int flags =
        (contains(key, DescriptorWriter::hasEqualValuesThatDiffer) ? 1 : 0)
            | (contains(key, Shape::isInterface) ? 2 : 0)
            | (key.size() > RuntimeLayouts.LARGEST_INLINE_SLOT ? 4 : 0)
            | (map.element().size() > RuntimeLayouts.LARGEST_INLINE_SLOT ? 8 : 0);
    integer(word, flags);
  }

  private static boolean hasEqualValuesThatDiffer(Shape shape) {
    Basic basic = shape.basic();
    return shape.isInterface() || basic.isFloat() || basic.isComplex() || basic.isString();
  }

  private static boolean contains(Shape shape, Predicate<Shape> test) {
    return test.test(shape)
        || shape.underlying() instanceof Array && contains(shape.element(), test)
        || shape.fields().stream().anyMatch(field -> contains(field, test));
  }

  private void uncommon(Shape shape, List<Member> methods, int listSize) {
    String path = packageOf(shape.type());
    offset(RelocationType.ADDROFF, path == null ? null : names.packagePath(path));
    integer(2, methods.size());
    integer(2, methods.stream().filter(member -> member.method().isExported()).count());
    integer(Integer.BYTES, UNCOMMON_SIZE + listSize);
    integer(Integer.BYTES, 0);
  }

  private void method(Shape shape, Function method) {
    Shape inInterface = shape.isDirect() ? shape : shape.pointer();
    offset(RelocationType.ADDROFF, names.method(method, packageOf(shape.type())));
    offset(RelocationType.METHODOFF, descriptor(method.signature().plain()));
    for (Shape receiver : List.of(inInterface, shape)) {
      offset(
          RelocationType.METHODOFF,
          functions.method(receiver, method.pkg(), method.name()).symbol());
    }
  }

  private static @Nullable String packageOf(Type type) {
    return switch (Types.dereference(type)) {
      case Basic.UNSAFE_POINTER -> "unsafe";
      case Named named when named.pkg() != null -> named.pkg().path();
      default -> null;
    };
  }

  private static int direction(Channel channel) {
    return switch (channel.direction()) {
      case RECEIVE -> 1;
      case SEND -> 2;
      case BOTH -> 3;
    };
  }

  private static int kind(Type underlying) {
    return switch (underlying) {
      case Array _ -> 17;
      case Channel _ -> 18;
      case Signature _ -> 19;
      case Interface _ -> 20;
      case MapType _ -> 21;
      case Pointer _ -> 22;
      case Slice _ -> 23;
      case Basic.STRING -> 24;
      case Basic.UNSAFE_POINTER -> 26;
      case Basic basic -> basic.ordinal(); // bool and the numbers are listed in the runtime's order
      default -> STRUCT_KIND;
    };
  }

  private SymbolRef descriptor(Type type) {
    return descriptor(symbols.shapes().of(type));
  }

  private SymbolRef descriptor(Shape shape) {
    return symbols.descriptors().of(shape).symbol();
  }

  private void integer(int width, long value) {
    integer(width, value, width);
  }

  /** Writes a value of some width and the padding that makes it up to a size. */
  private void integer(int size, long value, int width) {
    symbol.putInteger(at, width, value);
    at += size;
  }

  private void address(@Nullable SymbolRef target) {
    if (target != null) {
      symbol.putAddress(at, word, target, 0);
    }
    at += word;
  }

  private void offset(RelocationType type, @Nullable SymbolRef target) {
    if (target != null) {
      symbol.putOffset(at, type, target);
    }
    at += Integer.BYTES;
  }
}
