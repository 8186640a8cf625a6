package jgo.objfile.export;

import java.util.List;

/** The sections of export data, in file order. */
public enum Section {
  /** Bare bytes, without a table of references. */
  STRING,
  /** The {@link Root}s. */
  META,
  FILE,
  PACKAGE,
  /** A declaration's package, name and {@link DeclarationKind}. */
  NAME,
  TYPE,
  /** A declaration. The elements of its other three sections have the same number. */
  DECLARATION,
  /** What only the compiler knows of a declaration. */
  EXTENSION,
  /** The constraints of a declaration's type parameters. */
  DICTIONARY,
  BODY;

  static final List<Section> ALL = List.of(values());

  /** The sections that have one element for each declaration. */
  static final List<Section> OF_DECLARATION = List.of(NAME, DECLARATION, EXTENSION, DICTIONARY);

  private static final int BITS = 4;

  /** Packs a reference to one of this section's elements into a number. */
  int reference(int index) {
    return index << BITS | ordinal();
  }

  static Section of(int reference) {
    return ALL.get(reference & ((1 << BITS) - 1));
  }

  static int index(int reference) {
    return reference >>> BITS;
  }
}
