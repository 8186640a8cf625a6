package jgo.link.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;

/** Gives string variables the values that are known only at link time. */
public final class StringVariables {
  private StringVariables() {}

  /** Sets variables by their symbols' names. Those that the program lacks are ignored. */
  public static void set(SymbolTable symbols, int word, Map<String, byte[]> values) {
    List<Symbol> variables = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          if (isStringVariable(symbols, name)) {
            variables.add(variable(name, value, word));
          }
        });
    symbols.problems().throwIfAny();
    symbols.generate(variables);
  }

  private static boolean isStringVariable(SymbolTable symbols, String name) {
    int symbol = symbols.find(SymbolName.abi0(name));
    if (symbol == 0) {
      return false;
    }
    int type = symbols.goType(symbol);
    String typeName = type == 0 ? "no Go type" : symbols.name(type);
    if (!typeName.equals("type:string")) {
      symbols
          .problems()
          .add(name + ": cannot set with -X: not a var of type string (" + typeName + ")");
    }
    return true;
  }

  private static Symbol variable(String name, byte[] value, int word) {
    Symbol text = new Symbol(name + ".str", Abi.ABI0, SymbolKind.RODATA);
    return new Symbol(name, Abi.ABI0, SymbolKind.DATA)
        .setAlignment(word)
        .putAddress(0, word, text.setData(value).setAlignment(1), 0)
        .putInteger(word, word, value.length);
  }
}
