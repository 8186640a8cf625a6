package jgo.asm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** The data symbols of an object. DATA gives their contents, and GLOBL defines them. */
final class Variables {
  private static final int MAXIMUM_DATA_OFFSET = 1 << 30;

  private final OperandParser operands;
  private final int wordSize;
  private final Map<SymbolRef, Symbol> symbols = new HashMap<>();
  private final Map<SymbolRef, Long> dataEnds = new HashMap<>();
  private final Map<SymbolRef, DirectiveFlags> definitions = new LinkedHashMap<>();

  Variables(OperandParser operands, int wordSize) {
    this.operands = operands;
    this.wordSize = wordSize;
  }

  /** Obeys {@code GLOBL name(SB), flags, $size}. */
  void define(SymbolName name, Statement directive, DirectiveFlags flags) {
    TokenCursor size = directive.operand(directive.operands().size() - 1);
    if (!(operands.parse(size, null) instanceof Immediate(long bytes)) || bytes < 0) {
      throw size.error("GLOBL: expected the size as an immediate constant");
    }
    symbol(name).setSize(bytes);
    definitions.put(name, flags);
  }

  /** Obeys {@code DATA name+offset(SB)/size, $value}. */
  void initialize(Statement directive) {
    if (directive.operands().size() != 2) {
      throw directive.error("expect two operands for DATA");
    }
    TokenCursor place = directive.operand(0);
    Memory memory = operands.symbol(place);
    if (!place.accept("/")) {
      throw place.error("expect /size for DATA argument");
    }
    long size = new Expressions(place).factor();
    place.expectEnd();
    long offset = memory.offset();
    if (offset < 0
        || size < 0
        || offset > MAXIMUM_DATA_OFFSET
        || size > MAXIMUM_DATA_OFFSET - offset) {
      throw place.error("DATA offset or size out of range");
    }
    SymbolRef name = Objects.requireNonNull(memory.symbol());
    if (offset < dataEnds.getOrDefault(name, 0L)) {
      throw directive.error("overlapping DATA entry for " + name.name());
    }
    dataEnds.put(name, offset + size);
    store(symbol(name), (int) offset, (int) size, directive.operand(1));
  }

  private void store(Symbol symbol, int offset, int size, TokenCursor value) {
    if (value.peek(1).kind() == Token.Kind.STRING) {
      value.expect("$");
      byte[] text = Literals.string(value.next());
      value.expectEnd();
      if (text.length > size) {
        throw value.error("string is longer than the DATA size " + size);
      }
      symbol.putBytes(offset, Arrays.copyOf(text, size));
      return;
    }
    Operand operand = operands.parse(value, null);
    if (operand instanceof Immediate(long integer) && size <= 8 && Integer.bitCount(size) == 1) {
      symbol.putInteger(offset, size, integer);
    } else if (operand instanceof FloatImmediate(double real) && (size == 4 || size == 8)) {
      symbol.putInteger(
          offset,
          size,
          size == 4 ? Float.floatToRawIntBits((float) real) : Double.doubleToRawLongBits(real));
    } else if (operand instanceof Address(Memory memory) && memory.symbol() != null) {
      if (size != wordSize) {
        throw value.error("bad addr size for DATA argument: " + size);
      }
      symbol.putAddress(offset, size, memory.symbol(), memory.offset());
    } else if (operand instanceof Immediate || operand instanceof FloatImmediate) {
      throw value.error("bad size for DATA argument: " + size);
    } else {
      throw value.error("DATA value must be an immediate constant or address");
    }
  }

  private Symbol symbol(SymbolRef name) {
    return symbols.computeIfAbsent(name, _ -> new Symbol(name.name(), name.abi(), SymbolKind.BSS));
  }

  boolean isThreadLocal(@Nullable SymbolRef name) {
    return definitions.containsKey(name)
        && kind(definitions.get(name), false) == SymbolKind.TLS_BSS;
  }

  /** Returns the symbols that GLOBL defined. */
  List<Symbol> finish() {
    List<Symbol> defined = new ArrayList<>();
    definitions.forEach(
        (name, flags) -> {
          Symbol symbol = symbol(name).setKind(kind(flags, dataEnds.containsKey(name)));
          defined.add(flags.has(DirectiveFlags.DUPOK) ? symbol.set(SymbolFlag.DUPOK) : symbol);
        });
    return defined;
  }

  private static SymbolKind kind(DirectiveFlags flags, boolean initialized) {
    if (flags.has(DirectiveFlags.RODATA)) {
      return SymbolKind.RODATA;
    } else if (flags.has(DirectiveFlags.NOPTR)) {
      return initialized ? SymbolKind.NOPTR_DATA : SymbolKind.NOPTR_BSS;
    } else if (flags.has(DirectiveFlags.TLSBSS)) {
      return SymbolKind.TLS_BSS;
    }
    return initialized ? SymbolKind.DATA : SymbolKind.BSS;
  }
}
