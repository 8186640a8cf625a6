package jgo.compile.symbols;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jgo.compile.ssa.Callee;
import jgo.compile.types.Basic;
import jgo.compile.types.Interface;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** Chooses the func values with which the runtime compares and hashes the values of a type. */
public record Algorithms(Symbols symbols, TypeFunctions functions) {
  private static final Set<Long> FIXED_SIZES = Set.of(0L, 1L, 2L, 4L, 8L, 16L);

  /** Returns how the names of the runtime's routines for a type begin, if it has its own. */
  public static @Nullable String family(Shape shape) {
    return switch (shape.underlying()) {
      case Basic.FLOAT32 -> "f32";
      case Basic.FLOAT64 -> "f64";
      case Basic.COMPLEX64 -> "c64";
      case Basic.COMPLEX128 -> "c128";
      case Basic.STRING -> "str";
      case Interface methods -> methods.isEmpty() ? "nilinter" : "inter";
      default -> null;
    };
  }

  SymbolRef equality(Shape shape) {
    return choose(shape, "equal", () -> functions.equality(shape));
  }

  SymbolRef hash(Shape shape) {
    return choose(shape, "hash", () -> functions.hash(shape));
  }

  private SymbolRef choose(Shape shape, String operation, Supplier<Callee> generated) {
    if (family(shape) instanceof String family) {
      return runtime(family + operation);
    }
    if (!shape.isPlainMemory()) {
      return symbols.functionValue(generated.get()).symbol();
    }
    if (FIXED_SIZES.contains(shape.size())) {
      return runtime("mem" + operation + shape.size() * Byte.SIZE);
    }
    int word = symbols.shapes().wordSize();
    SymbolName code = SymbolName.internal("runtime.mem" + operation + "_varlen");
    Consumer<Symbol> closure =
        symbol -> symbol.putAddress(0, word, code, 0).putInteger(word, word, shape.size());
    return symbols.shared("type:." + operation + shape.size(), SymbolKind.RODATA, closure).symbol();
  }

  private SymbolRef runtime(String name) {
    SymbolName code = SymbolName.internal("runtime." + name);
    return symbols.functionValue(() -> code).symbol();
  }
}
