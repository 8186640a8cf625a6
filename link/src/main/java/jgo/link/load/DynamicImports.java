package jgo.link.load;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;

/** What {@code //go:cgo_import_dynamic} asks the system's loader to find in shared libraries. */
public record DynamicImports(List<String> libraries, List<Import> entries) {
  public static final DynamicImports NONE = new DynamicImports(List.of(), List.of());

  /**
   * One imported symbol.
   *
   * @param symbol what the program calls it
   * @param name what the library calls it
   * @param library empty if any will do
   */
  public record Import(int symbol, String name, String library) {}

  /**
   * Reads the directives, and gives each imported name a definition that the format will replace.
   */
  public static DynamicImports declare(SymbolTable symbols, UnaryOperator<String> importedName) {
    Set<String> libraries = new LinkedHashSet<>();
    Map<String, List<String>> byLocalName = new LinkedHashMap<>();
    for (Unit unit : symbols.units()) {
      for (List<String> words : unit.file().cgoDirectives()) {
        if (words.size() >= 2 && words.getFirst().equals("cgo_import_dynamic")) {
          libraries.add(library(words));
          if (!words.get(1).equals("_") && isOpen(symbols, words.get(1))) {
            byLocalName.putIfAbsent(words.get(1), words);
          }
        }
      }
    }
    libraries.remove("");
    int[] numbers =
        symbols.generate(
            byLocalName.keySet().stream()
                .map(name -> new Symbol(name, Abi.ABI0, SymbolKind.NOPTR_BSS))
                .toList());
    List<Import> entries = new ArrayList<>();
    for (List<String> words : byLocalName.values()) {
      entries.add(
          new Import(
              numbers[entries.size()], importedName.apply(remoteName(words)), library(words)));
    }
    return new DynamicImports(List.copyOf(libraries), entries);
  }

  /** Returns the imports that are among some symbols, and takes them out of that set. */
  public DynamicImports takeFrom(BitSet live) {
    List<Import> used = entries.stream().filter(entry -> live.get(entry.symbol)).toList();
    used.forEach(entry -> live.clear(entry.symbol));
    return new DynamicImports(libraries, used);
  }

  /** A definition with contents prevails over an import. */
  private static boolean isOpen(SymbolTable symbols, String name) {
    int symbol = symbols.find(SymbolName.abi0(name));
    return symbol == 0
        || symbols.kind(symbol) == SymbolKind.BSS
        || symbols.kind(symbol) == SymbolKind.NOPTR_BSS;
  }

  /** The name may be followed by a version after #, or by a count of arguments after %. */
  private static String remoteName(List<String> words) {
    return words.get(Math.min(2, words.size() - 1)).replaceFirst("[#%].*", "");
  }

  private static String library(List<String> words) {
    return words.size() > 3 ? words.get(3) : "";
  }
}
