package jgo.objfile.goobj;

/** The target of a reference: a name for the linker to resolve, or a definition in this object. */
public sealed interface SymbolRef permits SymbolName, Symbol {
  /** Returns the target's name, which is empty for an anonymous symbol. */
  String name();

  Abi abi();
}
