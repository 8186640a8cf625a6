package jgo.asm;

import java.util.Set;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.GoRelease;

/** What the names in a package's assembly mean. */
final class PackageScope {
  /** The packages of this Go release whose assembly may say which ABI a symbol has. */
  private static final Set<String> MAY_SELECT_ABI =
      Set.of(
          "runtime",
          "reflect",
          "syscall",
          "internal/bytealg",
          "internal/chacha8rand",
          "internal/runtime/syscall/linux",
          "internal/runtime/syscall/windows",
          "internal/runtime/startlinetest");

  private final String prefix;
  private final boolean maySelectAbi;

  PackageScope(String importPath) {
    this.prefix = GoRelease.symbolPrefix(importPath);
    this.maySelectAbi = MAY_SELECT_ABI.contains(importPath);
  }

  boolean maySelectAbi() {
    return maySelectAbi;
  }

  boolean owns(SymbolName symbol) {
    return symbol.name().startsWith(prefix + ".");
  }

  /** Reads {@code name}, {@code name<>} or {@code name<ABI>}. A leading dot means this package. */
  SymbolName symbol(TokenCursor tokens) {
    String written = tokens.name().text();
    String name = written.startsWith(".") ? prefix + written : written;
    if (!tokens.accept("<")) {
      return SymbolName.abi0(name);
    } else if (tokens.accept(">")) {
      return new SymbolName(name, Abi.STATIC);
    }
    String selector = tokens.name().text();
    tokens.expect(">");
    if (!maySelectAbi) {
      throw tokens.error("ABI selector only permitted when compiling runtime");
    }
    return switch (selector) {
      case "ABI0" -> SymbolName.abi0(name);
      case "ABIInternal" -> SymbolName.internal(name);
      default -> throw tokens.error("malformed ABI selector " + selector);
    };
  }
}
