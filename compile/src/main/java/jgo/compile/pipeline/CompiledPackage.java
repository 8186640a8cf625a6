package jgo.compile.pipeline;

import java.util.List;
import jgo.compile.export.ExportedCode;
import jgo.objfile.goobj.Symbol;

/** What goes into a package's archive. */
public record CompiledPackage(
    List<Symbol> symbols, ExportedCode exported, List<List<String>> cgoDirectives) {}
