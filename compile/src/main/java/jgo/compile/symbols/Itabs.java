package jgo.compile.symbols;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Global;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** The tables through which interfaces reach methods, and the caches that find them at run time. */
public final class Itabs {
  private record Pair(Shape concrete, Shape methods) {}

  private final Symbols symbols;
  private final TypeFunctions functions;
  private final int word;
  private final Map<Pair, Global> known = new HashMap<>();
  private final Map<Global, Shape> asserted = new HashMap<>();

  Itabs(Symbols symbols, TypeFunctions functions, int word) {
    this.symbols = symbols;
    this.functions = functions;
    this.word = word;
  }

  /** Returns the first word of an interface that holds a type: an itab, or the descriptor. */
  public Global typeWord(Shape concrete, Shape methods) {
    if (methods.isEmptyInterface()) {
      return symbols.descriptors().of(concrete);
    }
    return known.computeIfAbsent(
        new Pair(concrete, methods),
        _ -> {
          String name = "go:itab." + uniqueName(concrete) + "," + uniqueName(methods);
          Itab itab = new Itab(SymbolName.abi0(name), concrete, methods);
          symbols.offerShared(name, SymbolKind.RODATA, itab::write);
          return itab;
        });
  }

  /** Returns the argument of runtime.typeAssert. All assertions to one interface share it. */
  public Global assertionSite(Shape methods, boolean canFail) {
    SymbolRef descriptor = symbols.descriptors().of(methods).symbol();
    Global assertion =
        symbols.shared(
            (canFail ? "go:typeTest." : "go:typeAssert.") + uniqueName(methods),
            SymbolKind.DATA,
            site ->
                site.putAddress(0, word, SymbolName.abi0("runtime.emptyTypeAssertCache"), 0)
                    .putAddress(word, word, descriptor, 0)
                    .putInteger(2 * word, word, canFail ? 1 : 0)
                    .setGoType(symbols.shapes().words(3, 0).descriptor().symbol()));
    asserted.put(assertion, methods);
    return assertion;
  }

  /** Returns the interface of an {@link #assertionSite}. */
  public Shape assertedAt(Global site) {
    return Objects.requireNonNull(asserted.get(site));
  }

  private String uniqueName(Shape shape) {
    return symbols.descriptors().of(shape).uniqueName();
  }

  private final class Itab extends DataSymbol {
    private final RuntimeLayouts layouts = new RuntimeLayouts(symbols.shapes());
    private final Descriptors.Descriptor type;
    private final Shape methods;
    private final List<Callee> code = new ArrayList<>();

    Itab(SymbolName name, Shape concrete, Shape methods) {
      super(name, true);
      this.type = symbols.descriptors().of(concrete);
      this.methods = methods;
      Shape receiver = concrete.isDirect() ? concrete : concrete.pointer();
      for (Function method : ((Interface) methods.underlying()).methods()) {
        code.add(functions.method(receiver, method.pkg(), method.name()));
      }
    }

    void write(Symbol symbol) {
      symbol.putAddress(0, word, symbols.descriptors().of(methods).symbol(), 0);
      symbol.putAddress(layouts.itabTypeOffset(), word, type.symbol(), 0);
      symbol.putInteger(layouts.itabHashOffset(), Integer.BYTES, type.hash());
      for (int i = 0; i < code.size(); i++) {
        // Weak, so that a method stays only if some call through an interface can reach it.
        int offset = layouts.itabMethodOffset(i);
        symbol.add(new Relocation(offset, word, RelocationType.WEAKADDR, code.get(i).symbol(), 0));
      }
    }

    @Override
    public @Nullable Global addressAt(long offset) {
      long index = (offset - layouts.itabMethodOffset(0)) / word;
      if (offset >= layouts.itabMethodOffset(0) && index < code.size()) {
        return code.get((int) index);
      }
      return offset == layouts.itabTypeOffset() ? type : null;
    }

    @Override
    public OptionalLong bitsAt(long offset, int size) {
      return offset == layouts.itabHashOffset()
          ? type.bitsAt(layouts.typeHashOffset(), size)
          : OptionalLong.empty();
    }

    @Override
    public boolean hasUniqueAddress() {
      return true;
    }
  }
}
