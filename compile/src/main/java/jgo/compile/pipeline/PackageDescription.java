package jgo.compile.pipeline;

import java.util.Map;
import jgo.compile.constant.IntConstant;
import jgo.compile.symbols.Symbols;
import jgo.compile.types.Basic;
import jgo.compile.types.Const;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.dwarf.PackageEntries;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;
import jgo.objfile.tool.GoRelease;

/** Tells debuggers of a package's name, flags, variables and integer constants. */
final class PackageDescription {
  private final Symbols symbols;
  private final PackageEntries entries;

  private PackageDescription(Symbols symbols, Dwarf dwarf) {
    this.symbols = symbols;
    this.entries = new PackageEntries(dwarf, GoRelease.symbolPrefix(symbols.pkg().path()));
  }

  static void emit(Symbols symbols, Map<Variable, Symbol> variables, PipelineOptions options) {

    PackageDescription description = new PackageDescription(symbols, options.target().dwarf());
    variables.forEach(
        (variable, symbol) -> {
          if (symbol.abi() != Abi.STATIC) {
            description.entries.addVariable(symbol, description.descriptor(variable.type()));
          }
        });
    symbols.pkg().names().forEach(description::addConstant);
    description
        .entries
        .finish(symbols.pkg().name(), flags(options))
        .forEach(symbols.definitions()::emit);
  }

  private void addConstant(String name) {
    if (symbols.pkg().lookup(name) instanceof Const constant
        && constant.value() instanceof IntConstant value
        && constant.type().underlying() instanceof Basic basic
        && basic.isInteger()
        && (value.fitsLong() || !basic.isUntyped())) {
      entries.addConstant(name, descriptor(constant.type()), value.longValue());
    }
  }

  private SymbolRef descriptor(Type type) {
    SymbolRef descriptor = symbols.descriptors().of(symbols.shapes().of(type)).symbol();
    symbols.definitions().demand(descriptor);
    return descriptor;
  }

  private static String flags(PipelineOptions options) {
    return (options.optimize() ? "" : "-N ")
        + (options.inline() ? "" : "-l ")
        + "jgo"
        + (options.target().convention().passesInRegisters() ? " regabi" : "");
  }
}
