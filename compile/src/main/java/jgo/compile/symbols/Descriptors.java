package jgo.compile.symbols;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import jgo.compile.ssa.Global;
import jgo.compile.types.Basic;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** Names the run-time descriptors of types, and decides which of them this package defines. */
public final class Descriptors {
  /** Beyond this many words, the runtime works out a type's pointer map when it needs it. */
  static final int LONGEST_POINTER_MAP = 16384;

  private final Symbols symbols;
  private final TypeFunctions functions;
  private final int wordSize;
  private final Map<Shape, Descriptor> ofTypes = new IdentityHashMap<>();
  private final Map<String, Global> ofLayouts = new HashMap<>();
  private final ReflectedNames names = new ReflectedNames();

  Descriptors(Symbols symbols, TypeFunctions functions, int wordSize) {
    this.symbols = symbols;
    this.functions = functions;
    this.wordSize = wordSize;
  }

  /** A type's descriptor. Its address is the type's identity. */
  public final class Descriptor extends DataSymbol {
    public final Shape shape;
    private final String uniqueName;
    private final int hash;

    private Descriptor(Shape shape, String uniqueName) {
      super(SymbolName.abi0("type:" + uniqueName), true);
      this.shape = shape;
      this.uniqueName = uniqueName;
      this.hash = Hashing.sha256().hashString(uniqueName, StandardCharsets.UTF_8).asInt() ^ 0xff;
    }

    public String uniqueName() {
      return uniqueName;
    }

    /** Returns the hash that type switches compare, computed as gc does so that objects mix. */
    public int hash() {
      return hash;
    }

    @Override
    public OptionalLong bitsAt(long offset, int size) {
      boolean isHash = offset == layouts().typeHashOffset() && size == Integer.BYTES;
      return isHash ? OptionalLong.of(hash) : OptionalLong.empty();
    }

    @Override
    public boolean hasUniqueAddress() {
      return true;
    }
  }

  public synchronized Descriptor of(Shape shape) {
    Descriptor descriptor = ofTypes.get(shape);
    if (descriptor == null) {
      descriptor = new Descriptor(shape, TypeNames.unique(shape.type()));
      ofTypes.put(shape, descriptor);
      offer(shape, (SymbolName) descriptor.symbol());
    }
    return descriptor;
  }

  /** Emits the descriptors that other packages count on this one for: those of T and *T. */
  public void defineDeclared(List<Named> declared) {
    List<Type> types = new ArrayList<>(declared);
    types.removeIf(type -> Types.isGeneric(type) || isConstraint(type));
    if (symbols.pkg().path().equals("runtime")) {
      Arrays.stream(Basic.values())
          .filter(basic -> basic != Basic.INVALID && !basic.isUntyped())
          .forEach(types::add);
      types.add(Universe.ERROR);
    }
    for (Type type : types) {
      // A descriptor of a type with a name refers to that of its pointer type.
      symbols.definitions().demand(of(symbols.shapes().of(type)).symbol());
    }
  }

  /** Returns where in an interface's descriptor one of its methods is described. */
  public int methodOffset(Shape shape, int index) {
    int uncommon = shape.type() instanceof Named ? DescriptorWriter.UNCOMMON_SIZE : 0;
    return layouts().typeSize() + 4 * wordSize + uncommon + 8 * index;
  }

  /**
   * Returns the package that is sure to define the descriptor of a type, and the functions in its
   * method set; null if every user must.
   */
  public static @Nullable String homeOf(Type type) {
    return switch (Types.dereference(type)) {
      case Basic _ -> "runtime";
      case Named named when named.pkg() == null -> "runtime";
      case Named named when named.localNumber() == 0 && named.typeArguments().isEmpty() ->
          named.name().equals("_") ? null : named.pkg().path();
      default -> null;
    };
  }

  /**
   * Returns a descriptor that says only how memory is laid out. Allocating a value then keeps
   * neither its type's names nor its methods in the program, and types of one layout share it.
   */
  synchronized Global ofLayout(Layout layout) {
    if (layout instanceof Shape shape && shape.pointerBytes() / wordSize > LONGEST_POINTER_MAP) {
      return of(shape);
    }
    String mask = HexFormat.of().formatHex(layout.pointerWords().toByteArray());
    String name = "type:noalg.layout." + layout.size() + "." + layout.alignment() + "." + mask;
    return ofLayouts.computeIfAbsent(
        name,
        _ ->
            new DataSymbol(
                symbols.offerShared(
                    name, SymbolKind.RODATA, symbol -> writer(symbol).writeLayout(layout)),
                true));
  }

  private void offer(Shape shape, SymbolName name) {
    Runnable define =
        () -> symbols.emitShared(name, SymbolKind.RODATA, symbol -> writer(symbol).write(shape));
    String home = homeOf(shape.type());
    if (Types.dereference(shape.type()) instanceof Named named
        && !named.typeArguments().isEmpty()) {
      symbols.offerInstance(name, define);
    } else if (home == null || home.equals(symbols.pkg().path())) {
      symbols.definitions().offer(name, define);
    }
  }

  private static boolean isConstraint(Type type) {
    return type.underlying() instanceof Interface methods && !methods.typeSet().isBasic();
  }

  private DescriptorWriter writer(Symbol symbol) {
    return new DescriptorWriter(symbols, functions, names, symbol);
  }

  private RuntimeLayouts layouts() {
    return new RuntimeLayouts(symbols.shapes());
  }
}
