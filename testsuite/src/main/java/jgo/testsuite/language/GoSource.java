package jgo.testsuite.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;

/** What the runner needs to know of a source file, which may well have errors. */
record GoSource(Path file, String packageName, List<String> imports) {
  static GoSource read(Path file) throws IOException {
    SourceMap sources = new SourceMap();
    SyntaxFile syntax =
        Parser.parse(
            sources.addFile(file.toString(), Files.readAllBytes(file)), new Problems(sources));
    if (syntax == null) {
      return new GoSource(file, "", List.of());
    }
    List<String> imports = new ArrayList<>();
    for (Declaration declaration : syntax.declarations()) {
      if (declaration instanceof Declaration.ImportSpec spec && spec.path() != null) {
        imports.add(spec.path().text().replaceAll("[\"`]", ""));
      }
    }
    return new GoSource(file, syntax.packageName().text(), imports);
  }

  static List<GoSource> readAll(List<Path> files) throws IOException {
    List<GoSource> sources = new ArrayList<>();
    for (Path file : files) {
      sources.add(read(file));
    }
    return sources;
  }

  boolean isMain() {
    return packageName.equals("main");
  }
}
