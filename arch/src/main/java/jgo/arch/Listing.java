package jgo.arch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** Prints symbols in the layout of gc's {@code -S}. */
public final class Listing {
  private static final int BYTES_PER_LINE = 16;

  private final StringBuilder text = new StringBuilder();

  private @Nullable Position quoted;

  private Listing() {}

  /** Returns the listing of a data symbol. */
  public static String of(Symbol symbol) {
    Listing listing = new Listing();
    listing.heading(symbol);
    listing.text.append('\n');
    return listing.contents(symbol);
  }

  /** Returns the listing of a function, with whatever source is given for each new line. */
  public static String of(AssembledFunction function, Function<Position, @Nullable String> source) {
    Listing listing = new Listing();
    FunctionInfo info = function.info();
    listing.heading(function.symbol());
    listing.print(
        " args=0x%x locals=0x%x funcid=0x%x align=0x%x\n",
        (long) info.args(), (long) info.locals(), info.funcId(), function.symbol().alignment());
    listing.quote(function.start(), source);
    listing.line(0, function.start(), directive(function));
    List<Instruction> instructions = function.framed().instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      if (instruction.opcode() != Pseudo.LABEL) {
        listing.quote(instruction.position(), source);
        listing.line(function.code().offsets()[i], instruction.position(), instruction.toString());
      }
    }
    return listing.contents(function.symbol());
  }

  private static String directive(AssembledFunction function) {
    List<String> flags = new ArrayList<>();
    for (TextFlag flag : function.framed().flags()) {
      if (flag != TextFlag.ASSEMBLY && flag != TextFlag.NOPREEMPT) {
        flags.add(flag.name());
      }
    }
    if (function.symbol().abi() == Abi.INTERNAL) {
      flags.add("ABIInternal");
    }
    int arguments = function.info().args();
    return "TEXT\t"
        + function.symbol().name()
        + "(SB), "
        + (flags.isEmpty() ? "" : String.join("|", flags) + ", ")
        + "$"
        + function.info().locals()
        + (arguments == FunctionInfo.UNKNOWN_ARGS ? "" : "-" + arguments);
  }

  private void heading(Symbol symbol) {
    text.append(symbol.name()).append(" S").append(symbol.kind().name().replace("_", ""));
    text.append(symbol.abi() == Abi.STATIC ? " static" : "");
    text.append(symbol.has(SymbolFlag.DUPOK) ? " dupok" : "");
    text.append(symbol.has(SymbolFlag.NOSPLIT) ? " nosplit" : "");
    text.append(" size=").append(symbol.size());
  }

  private void quote(Position position, Function<Position, @Nullable String> source) {
    if (!position.equals(quoted) && source.apply(position) instanceof String line) {
      print("\t// %d: %s\n", position.line(), line);
    }
    quoted = position;
  }

  private void line(int pc, Position position, String instruction) {
    print("\t0x%04x %05d (%s)\t%s\n", pc, pc, position, instruction);
  }

  private String contents(Symbol symbol) {
    byte[] data = symbol.data();
    for (int start = 0; start < data.length; start += BYTES_PER_LINE) {
      int end = Math.min(start + BYTES_PER_LINE, data.length);
      print("\t0x%04x %-47s  ", start, HexFormat.ofDelimiter(" ").formatHex(data, start, end));
      for (int i = start; i < end; i++) {
        text.append(data[i] >= ' ' && data[i] <= '~' ? (char) data[i] : '.');
      }
      text.append('\n');
    }
    List<Relocation> relocations = new ArrayList<>(symbol.relocations());
    relocations.sort(Comparator.comparingInt(Relocation::offset));
    for (Relocation relocation : relocations) {
      SymbolRef target = relocation.target();
      print(
          "\trel %d+%d t=R_%s %s%+d\n",
          relocation.offset(),
          relocation.size(),
          relocation.type(),
          target == null ? "" : target.name(),
          relocation.addend());
    }
    return text.toString();
  }

  private void print(String format, Object... arguments) {
    text.append(String.format(Locale.ROOT, format, arguments));
  }
}
