package jgo.arch;

import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.Symbol;

/**
 * A function's text symbol, and what went into it. Only the symbol need be kept.
 *
 * @param info the symbol's own, which may still be changed
 */
public record AssembledFunction(
    Symbol symbol, FunctionInfo info, Position start, FramedCode framed, MachineCode code) {

  /** Returns the text that {@code -S} prints. */
  public String listing() {
    return Listing.of(this, _ -> null);
  }
}
