package jgo.objfile.export;

/** What a declaration declares. The format fixes the order. */
public enum DeclarationKind {
  ALIAS,
  CONSTANT,
  TYPE,
  FUNCTION,
  VARIABLE,
  /** A name in the universe or in package unsafe, which every reader knows. */
  PREDECLARED
}
