package jgo.compile.command;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.pipeline.AssemblySymbols;
import jgo.objfile.goobj.Abi;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/** Reads the file of {@code -symabis}: what the package's assembly defines and refers to. */
final class SymbolAbis {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final Map<String, Abi> ABIS =
      Map.of("ABI0", Abi.ABI0, "ABIInternal", Abi.INTERNAL);

  private SymbolAbis() {}

  /** Reads the named file; an empty name stands for a package without assembly. */
  static AssemblySymbols read(Invocation invocation, String file) throws IOException {
    return parse(file, file.isEmpty() ? "" : ToolFiles.readText(invocation.resolve(file)));
  }

  static AssemblySymbols parse(String file, String text) {
    Map<String, Abi> definitions = new LinkedHashMap<>();
    Set<String> references = new LinkedHashSet<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      List<String> words = WORDS.splitToList(line);
      if (words.isEmpty() || words.getFirst().startsWith("#")) {
        continue;
      }
      Abi abi = words.size() == 3 ? ABIS.get(words.getLast()) : null;
      if (abi == null || !List.of("def", "ref").contains(words.getFirst())) {
        throw new ToolException(
            file + ":" + number + ": invalid symabi: want \"def|ref SYMBOL ABI0|ABIInternal\"");
      }
      if (words.getFirst().equals("def")) {
        definitions.put(words.get(1), abi);
      } else if (abi == Abi.ABI0) {
        references.add(words.get(1));
      }
    }
    return new AssemblySymbols(definitions, references);
  }
}
