package jgo.compile.backend;

import java.util.List;
import jgo.arch.Target;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Procedure;
import jgo.objfile.goobj.Symbol;

/** Turns procedures into machine code. Threads may share one. */
public record CodeGenerator(Target target, SourceLines lines, CodeOptions options) {
  /** Compiles a procedure, which is of no use afterwards. */
  public GeneratedCode generate(Procedure procedure) {
    throw new UnsupportedOperationException("no code generator for " + target.platform());
  }

  /** Returns the pointer maps and traceback layout of a bodyless ABI0 function's arguments. */
  public List<Symbol> argumentMaps(Callee callee) {
    throw new UnsupportedOperationException("no code generator for " + target.platform());
  }
}
