package jgo.compile.pipeline;

import java.util.List;
import jgo.compile.export.ExportedCode;
import jgo.objfile.goobj.Symbol;

/**
 * What goes into a package's archive.
 *
 * @param listing the assembly listing, which is empty unless it was asked for
 */
public record CompiledPackage(
    List<Symbol> symbols,
    ExportedCode exported,
    List<List<String>> cgoDirectives,
    String listing) {}
