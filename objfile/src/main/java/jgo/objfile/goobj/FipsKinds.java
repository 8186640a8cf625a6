package jgo.objfile.goobj;

import jgo.objfile.tool.Platform;

/** Decides which symbols lie in the ranges that Go's cryptographic module checks at start-up. */
final class FipsKinds {
  private static final String MODULE = "crypto/internal/fips140";

  /** There the loader changes the code, so no sum of it would hold. */
  private static final Platform RELOCATES_CODE = new Platform("windows", "386");

  private FipsKinds() {}

  /** Returns the kind under which a symbol of a package is stored. */
  static SymbolKind of(Symbol symbol, ObjectHeader header) {
    String packagePath = header.packagePath();
    SymbolKind kind = symbol.kind();
    String owner = symbol.abi() == Abi.STATIC ? packagePath + "." : symbol.name();
    if (!isInModule(owner)
        || packagePath.endsWith("_test")
        || header.platform().equals(RELOCATES_CODE)) {
      return kind;
    }
    if (kind == SymbolKind.TEXT) {
      return SymbolKind.TEXT_FIPS;
    }
    if (!isFixed(symbol)) {
      return kind;
    }
    return switch (kind) {
      case RODATA -> SymbolKind.RODATA_FIPS;
      case DATA -> SymbolKind.DATA_FIPS;
      case NOPTR_DATA -> SymbolKind.NOPTR_DATA_FIPS;
      default -> kind;
    };
  }

  private static boolean isInModule(String name) {
    return name.startsWith(MODULE + ".") || name.startsWith(MODULE + "/");
  }

  /** Addresses change when a program is loaded, and an init task changes before the check. */
  private static boolean isFixed(Symbol symbol) {
    return symbol.relocations().stream().allMatch(relocation -> relocation.size() == 0)
        && !symbol.has(SymbolFlag.CONTENT_ADDRESSED)
        && !symbol.name().endsWith("..inittask");
  }
}
