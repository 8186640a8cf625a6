package jgo.link.prune;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import jgo.arch.RuntimeLayout;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.link.runtime.FunctionTable;
import jgo.link.runtime.TypeDescriptors;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolFlag;

/**
 * Finds the symbols that a program can reach from its roots.
 *
 * <p>A symbol keeps alive the targets of its strong relocations, and its funcdata. A type does not
 * keep its methods: one can be called dynamically only if its receiver is <em>boxed</em> (a value
 * of that type gets into an interface) and some live code asks for it, which {@link MethodMatcher}
 * decides. Reflection leads from a boxed type to every type that it mentions, so those are boxed
 * too. A type that is not boxed does without its pointer type and, as a rule, its equality
 * function. A type is therefore scanned at most twice: when it comes alive, and when it is boxed.
 *
 * <p>A method that is never called loses its name too, unless something may still read that.
 */
public final class Reachability {
  /** Told why each symbol is live. The source of a root is 0. */
  @FunctionalInterface
  public interface Observer {
    void reached(int source, int symbol);
  }

  /** A method's relocations count from its signature, which its two entry points follow. */
  private static final int METHOD_NAME = -1;

  private static final int METHOD_OFFSETS = 3;

  private final SymbolTable symbols;
  private final TypeDescriptors types;
  private final Observer observer;
  private final UndefinedSymbols undefined;

  /** How many kinds of funcdata, from the first, the runtime reads. */
  private final int funcdataKinds;

  private final MethodMatcher methods = new MethodMatcher(this::keepMethod);
  private final IntArrayList pending = new IntArrayList();
  private final BitSet live = new BitSet();
  private final BitSet boxed = new BitSet();
  private final BitSet methodsOffered = new BitSet();
  private final BitSet funcdata = new BitSet();

  public Reachability(
      SymbolTable symbols, TypeDescriptors types, UndefinedSymbols undefined, Observer observer) {
    this.undefined = undefined;
    this.symbols = symbols;
    this.types = types;
    this.observer = observer;
    this.funcdataKinds =
        FunctionTable.isForLeanRuntime(symbols)
            ? RuntimeLayout.FUNCDATA_ARGUMENT_INFO
            : Integer.MAX_VALUE;
  }

  /** Marks the roots and all that they lead to, nearest first, so that chains are shortest. */
  public void keep(IntList roots) {
    roots.forEach((int root) -> mark(0, root));
    scanPending();
    methods.forEachStillNamed(live::get, method -> keepPart(method, METHOD_NAME));
    scanPending();
  }

  private void scanPending() {
    for (int next = 0; next < pending.size(); next++) {
      int symbol = pending.getInt(next);
      try {
        scan(symbol);
      } catch (IndexOutOfBoundsException e) {
        throw symbols.file(symbol).corrupt();
      }
    }
    pending.clear();
  }

  public BitSet live() {
    return live;
  }

  /** Returns the live symbols that some function has as funcdata. */
  public BitSet funcdata() {
    return funcdata;
  }

  private void mark(int source, int symbol) {
    if (symbol == 0 || live.get(symbol)) {
      return;
    }
    if (symbols.isDefined(symbol)) {
      live.set(symbol);
      pending.add(symbol);
      observer.reached(source, symbol);
    } else {
      symbols.problems().add(undefined.describe(source, symbol));
    }
  }

  private void box(int type) {
    if (type != 0 && !boxed.get(type)) {
      boxed.set(type);
      if (live.get(type)) {
        pending.add(type);
      }
    }
  }

  private void scan(int symbol) {
    Unit unit = symbols.unit(symbol);
    ObjectFile file = unit.file();
    int index = symbols.index(symbol);
    boolean isType = file.has(index, SymbolFlag.GO_TYPE);
    boolean isBoxedType =
        isType && (boxed.get(symbol) || file.has(index, SymbolFlag.USED_IN_INTERFACE));
    int end = file.firstRelocation(index + 1);
    for (int relocation = file.firstRelocation(index); relocation < end; relocation++) {
      if ((file.relocationCode(relocation) & RelocationType.WEAK) == 0
          && !(isType && isOptional(file, relocation, end, isBoxedType))) {
        follow(symbol, unit, relocation, isBoxedType);
      }
    }
    if (isType && !isBoxedType) {
      keepEquality(symbol);
    }
    if (isBoxedType && !methodsOffered.get(symbol)) {
      methodsOffered.set(symbol);
      offerMethods(symbol, unit, file.firstRelocation(index), end);
    }
    if (file.has(index, SymbolFlag.REFLECT_METHOD)) {
      methods.wantAllExported();
    }
    int wanted = funcdataKinds;
    for (int a = file.firstAuxiliary(index), last = file.firstAuxiliary(index + 1); a < last; a++) {
      if (file.hasRole(a, Auxiliary.FUNCDATA) && wanted-- > 0) {
        keepFuncdata(symbol, symbols.resolve(unit, file.auxiliaryReference(a)));
      }
    }
  }

  /** Maps compare their keys, and reflection may find a listed type by its name and box it. */
  private void keepEquality(int type) {
    if (types.kind(type) == TypeDescriptors.Kind.MAP) {
      mark(type, types.equality(types.mapKey(type)));
    } else if (symbols.has(type, SymbolFlag.TYPELINK)) {
      mark(type, types.equality(type));
    }
  }

  /** Tells whether a type can do without what one of its relocations names. */
  private boolean isOptional(ObjectFile file, int relocation, int end, boolean isBoxed) {
    boolean namesMethod =
        relocation + 1 < end
            && file.relocationCode(relocation + 1) == RelocationType.METHODOFF.code();
    return namesMethod || !isBoxed && types.servesOnlyInterfaces(file.relocationOffset(relocation));
  }

  private void follow(int symbol, Unit unit, int relocation, boolean isBoxedType) {
    switch (RelocationType.of(unit.file().relocationCode(relocation))) {
      case METHODOFF, USETYPE, USEFIELD, INITORDER -> {}
      case USEIFACE -> box(types.concreteType(symbols.target(unit, relocation)));
      case USEIFACEMETHOD -> wantInterfaceMethod(symbol, unit, relocation);
      case USENAMEDMETHOD -> {
        byte[] name = symbols.data(symbols.target(unit, relocation));
        methods.wantNamed(new String(name, ISO_8859_1));
      }
      case null, default -> {
        int target = symbols.target(unit, relocation);
        if (isBoxedType && target != 0 && symbols.has(target, SymbolFlag.GO_TYPE)) {
          box(target);
        }
        mark(symbol, target);
      }
    }
  }

  /** The relocation's addend is the offset of a name and a signature in the interface type. */
  private void wantInterfaceMethod(int symbol, Unit unit, int relocation) {
    int type = symbols.target(unit, relocation);
    if (!symbols.isDefined(type)) {
      symbols.problems().add(undefined.describe(symbol, type));
      return;
    }
    int offset = (int) unit.file().relocationAddend(relocation);
    methods.want(
        types.nameText(symbols.targetAt(type, offset)), symbols.targetAt(type, offset + 4));
  }

  /** A method entry is four relocations in a row: its name, signature and two entry points. */
  private void offerMethods(int type, Unit unit, int first, int end) {
    for (int relocation = first; relocation < end; relocation++) {
      if (unit.file().relocationCode(relocation) == RelocationType.METHODOFF.code()) {
        int name = symbols.target(unit, relocation - 1);
        var method = new MethodMatcher.Method(type, relocation, symbols.target(unit, relocation));
        methods.offer(types.nameText(name), types.isExported(name), method);
        relocation += 2;
      }
    }
  }

  private void keepMethod(MethodMatcher.Method method) {
    box(method.signature());
    for (int part = METHOD_NAME; part < METHOD_OFFSETS; part++) {
      keepPart(method, part);
    }
  }

  private void keepPart(MethodMatcher.Method method, int part) {
    int receiver = method.receiver();
    mark(receiver, symbols.target(symbols.unit(receiver), method.firstRelocation() + part));
  }

  /** Assembly refers to argument maps that exist only if Go declares the function. */
  private void keepFuncdata(int function, int symbol) {
    if (symbols.isDefined(symbol)) {
      funcdata.set(symbol);
      mark(function, symbol);
    }
  }
}
