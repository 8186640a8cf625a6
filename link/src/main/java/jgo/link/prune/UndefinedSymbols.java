package jgo.link.prune;

import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.importcfg.ImportConfig;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/** Words the error for a reference that nothing defines, with the likely cause. */
public record UndefinedSymbols(SymbolTable symbols, @Nullable ImportConfig configuration) {
  String describe(int source, int symbol) {
    String name = symbols.name(symbol);
    if (name.equals("main.main")) {
      return "function main is undeclared in the main package";
    }
    String message = symbols.name(source) + ": relocation target " + name + " not defined";
    if (symbols.abi(symbol) == Abi.ABI0 && symbols.find(SymbolName.internal(name)) != 0) {
      return message + " for ABI0 (but is defined for ABIInternal)";
    }
    if (symbols.abi(symbol) == Abi.INTERNAL && symbols.find(SymbolName.abi0(name)) != 0) {
      return message + " for ABIInternal (but is defined for ABI0)";
    }
    return message + GoRelease.packageOf(name).map(this::absence).orElse("");
  }

  private String absence(String path) {
    if (symbols.units().stream().anyMatch(unit -> unit.packagePath().equals(path))) {
      return "";
    }
    boolean unlisted = configuration != null && !configuration.packageFiles().containsKey(path);
    return " (nothing imports package "
        + path
        + (unlisted ? ", and the importcfg file has no line for it)" : ")");
  }
}
