package jgo.objfile.dwarf;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolRef;

/** Describes what a package has besides functions: its name, flags, variables and constants. */
public final class PackageEntries {
  private final Dwarf dwarf;
  private final String path;
  private final Fragment constants;

  /** Takes the package's path as the names of its symbols have it. */
  public PackageEntries(Dwarf dwarf, String path) {
    this.dwarf = dwarf;
    this.path = path;
    this.constants = new Fragment(dwarf, "go:constinfo." + path, SymbolKind.DWARF_CONSTANT);
  }

  /** Gives a variable an entry, and the descriptor from which a linker makes its type's. */
  public void addVariable(Symbol variable, SymbolRef type) {
    Fragment entry = new Fragment(dwarf, "", SymbolKind.DWARF_VARIABLE);
    Abbreviation.PACKAGE_VARIABLE.open(entry.out).putText(variable.name());
    entry.out.putByte(1 + dwarf.wordSize()).putByte(LocationBuilder.ADDRESS);
    entry.address(variable, 0);
    entry.type(type);
    entry.out.putByte(1);
    variable
        .setGoType(type)
        .setDebugging((_, _, attach) -> attach.accept(Auxiliary.DWARF_INFO, entry.finish()));
  }

  public void addConstant(String name, SymbolRef type, long value) {
    Abbreviation.CONSTANT.open(constants.out).putText(path + "." + name);
    constants.type(type);
    constants.out.putSignedVarint(value);
  }

  /** Returns the symbols to define. Debuggers read the flags to learn how the code was compiled. */
  public List<Symbol> finish(String packageName, String flags) {
    List<Symbol> symbols = new ArrayList<>();
    symbols.add(text(Dwarf.PRODUCER_PREFIX, flags));
    symbols.add(text(Dwarf.PACKAGE_NAME_PREFIX, packageName));
    if (!constants.isEmpty()) {
      symbols.add(constants.finish());
    }
    return symbols;
  }

  private Symbol text(String prefix, String text) {
    Symbol symbol = new Symbol(prefix + path, Abi.ABI0, SymbolKind.DWARF_UNIT);
    return symbol.set(SymbolFlag.DUPOK).setData(text.getBytes(StandardCharsets.UTF_8));
  }
}
