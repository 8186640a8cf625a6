package jgo.compile.symbols;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Global;
import jgo.compile.tree.ImportedCode;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/** The data symbols of one compilation. */
public final class Symbols {
  /** Longer strings are not spelled out in their symbols' names. */
  private static final int LONGEST_NAMED_STRING = 40;

  private final GoPackage pkg;
  private final ImportedCode imported;
  private final Definitions definitions = new Definitions();
  private final Shapes shapes;
  private final Descriptors descriptors;
  private final Itabs itabs;
  private final Map<String, Global> strings = new HashMap<>();
  private final Map<String, Global> named = new ConcurrentHashMap<>();
  private final Map<Variable, Global> variables = new IdentityHashMap<>();
  private final List<String> instances = new ArrayList<>();

  /** A value is split into scalars if it has at most {@code mostIntegers} that are not floats. */
  public Symbols(
      GoPackage pkg,
      ImportedCode imported,
      int wordSize,
      int mostIntegers,
      TypeFunctions functions) {
    this.pkg = pkg;
    this.imported = imported;
    this.descriptors = new Descriptors(this, functions, wordSize);
    this.shapes = new Shapes(wordSize, mostIntegers, descriptors::ofLayout);
    this.itabs = new Itabs(this, functions, wordSize);
  }

  /** Returns the package being compiled. */
  public GoPackage pkg() {
    return pkg;
  }

  public Shapes shapes() {
    return shapes;
  }

  public Definitions definitions() {
    return definitions;
  }

  public Descriptors descriptors() {
    return descriptors;
  }

  public Itabs itabs() {
    return itabs;
  }

  /** Returns the symbol name of a package-level declaration. */
  public static String qualified(GoPackage pkg, String name) {
    return GoRelease.symbolPrefix(pkg.path()) + "." + name;
  }

  /** Offers the definition of a generic instance, unless an import has emitted it already. */
  public void offerInstance(SymbolName name, Runnable define) {
    if (!imported.hasInstance(name.name())) {
      definitions.offer(
          name,
          () -> {
            instances.add(name.name());
            define.run();
          });
    }
  }

  /** Returns the names of the generic instances that this package has emitted. */
  public List<String> instances() {
    return instances;
  }

  /** Returns a package-level variable. Those of this package must have been declared. */
  public Global variable(Variable variable) {
    if (shapes.of(variable.type()).size() == 0 && !variable.pkg().path().equals("runtime")) {
      // As with gc, all empty variables have one address. The runtime's mark places in the program.
      return writable("runtime.zerobase");
    }
    Global global = variables.get(variable);
    return global != null ? global : declare(variable, imported.linkname(variable));
  }

  public Global declare(Variable variable, @Nullable String linkname) {
    Global global =
        writable(linkname != null ? linkname : qualified(variable.pkg(), variable.name()));
    variables.put(variable, global);
    return global;
  }

  /** Declares a variable that only this object can name. */
  public Global declareHidden(Variable variable) {
    SymbolName name = new SymbolName(qualified(pkg, variable.name()), Abi.STATIC);
    Global global = new DataSymbol(name, false);
    variables.put(variable, global);
    return global;
  }

  /** Returns the variable with a symbol name, wherever it is defined. */
  public Global writable(String name) {
    return named.computeIfAbsent(name, _ -> new DataSymbol(SymbolName.abi0(name), false));
  }

  /** Returns the bytes of a string constant, which holds one byte in each char. */
  public Global string(String bytes) {
    return strings.computeIfAbsent(
        bytes,
        _ -> {
          StringConstant constant = new StringConstant(bytes);
          String name = bytes.length() <= LONGEST_NAMED_STRING ? constant.quoted() : "long";
          return readOnly(Symbol.contentAddressed("go:string." + name, constant.toByteArray(), 1));
        });
  }

  public Global readOnly(Symbol symbol) {
    return new DataSymbol(symbol, true);
  }

  /** Returns the func value of a function that captures nothing. */
  public Global functionValue(Global code) {
    String name = code.symbol().name() + "·f";
    return named.computeIfAbsent(
        name,
        _ -> {
          offerShared(
              name,
              SymbolKind.RODATA,
              symbol -> symbol.putAddress(0, shapes.wordSize(), code.symbol(), 0));
          return new DataSymbol(SymbolName.abi0(name), true) {
            @Override
            public @Nullable Global addressAt(long offset) {
              return offset == 0 && code instanceof Callee ? code : null;
            }
          };
        });
  }

  /** Returns a symbol that any package may define, and this one does if it uses it. */
  public Global shared(String name, SymbolKind kind, Consumer<Symbol> fill) {
    return named.computeIfAbsent(
        name, _ -> new DataSymbol(offerShared(name, kind, fill), kind == SymbolKind.RODATA));
  }

  /** Returns a read-only run of zeros. The linker keeps the longest that any package asks for. */
  public Global zeros(long size) {
    long rounded = Long.highestOneBit(size) << 1;
    return shared("go:zeros." + rounded, SymbolKind.RODATA, symbol -> symbol.setSize(rounded));
  }

  /** Returns the symbol whose presence makes the linker keep all exported methods. */
  public Global reflectedMethods() {
    return shared(
        "go:reflectedMethods",
        SymbolKind.RODATA,
        symbol -> symbol.setSize(1).set(SymbolFlag.REFLECT_METHOD));
  }

  SymbolName offerShared(String name, SymbolKind kind, Consumer<Symbol> fill) {
    SymbolName reference = SymbolName.abi0(name);
    definitions.offer(reference, () -> emitShared(reference, kind, fill));
    return reference;
  }

  void emitShared(SymbolName name, SymbolKind kind, Consumer<Symbol> fill) {
    Symbol symbol = new Symbol(name, kind).set(SymbolFlag.DUPOK).setAlignment(shapes.wordSize());
    fill.accept(symbol);
    definitions.emit(symbol);
  }
}
