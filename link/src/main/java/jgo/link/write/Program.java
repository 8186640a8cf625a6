package jgo.link.write;

import jgo.arch.relocation.LinkTarget;
import jgo.link.layout.Layout;
import jgo.link.load.SymbolTable;

/** A program whose symbols are all defined and placed. Only its addresses remain to be chosen. */
public record Program(SymbolTable symbols, Layout layout, LinkTarget target, int entry) {}
