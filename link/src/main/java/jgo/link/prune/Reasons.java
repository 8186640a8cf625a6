package jgo.link.prune;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.ToolException;

/** Remembers which symbol first led to each live one, to say why something is in the program. */
public final class Reasons implements Reachability.Observer {
  private final SymbolTable symbols;
  private final Int2IntLinkedOpenHashMap sources = new Int2IntLinkedOpenHashMap();

  public Reasons(SymbolTable symbols) {
    this.symbols = symbols;
  }

  @Override
  public void reached(int source, int symbol) {
    sources.put(symbol, source);
  }

  /** Returns a line {@code source -> symbol} for each named symbol, in the order of discovery. */
  public String all() {
    StringBuilder text = new StringBuilder();
    sources.forEach(
        (int symbol, int source) -> {
          if (!symbols.name(symbol).isEmpty()) {
            text.append(source == 0 ? "_" : symbols.name(source));
            text.append(" -> ").append(symbols.name(symbol)).append('\n');
          }
        });
    return text.toString();
  }

  /** Returns the chain from a root to the symbol with a name, one symbol to a line. */
  public String chainTo(String name) {
    int found =
        sources
            .keySet()
            .intStream()
            .filter(symbol -> symbols.name(symbol).equals(name))
            .findFirst()
            .orElse(0);
    if (found == 0) {
      if (symbols.find(SymbolName.internal(name)) == 0
          && symbols.find(SymbolName.abi0(name)) == 0) {
        throw new ToolException(
            "-why: no package defines " + name + "; nm lists the names of symbols");
      }
      return name + " is not in the program: nothing that is kept refers to it\n";
    }
    Deque<String> chain = new ArrayDeque<>();
    for (int symbol = found; symbol != 0; symbol = sources.get(symbol)) {
      // A wrapper for the other ABI has the name of the function that it calls.
      if (!symbols.name(symbol).isEmpty() && !symbols.name(symbol).equals(chain.peek())) {
        chain.push(symbols.name(symbol));
      }
    }
    return String.join("\n  -> ", chain) + "\n";
  }
}
