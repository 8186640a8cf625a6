package jgo.compile.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.util.List;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.Sizes;
import jgo.compile.types.Type;
import jgo.objfile.tool.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The outcome of checking one file that imports at most unsafe. */
record Snippet(@Nullable CheckedPackage checked, List<Diagnostic> errors) {
  static Snippet check(String source, int version) {
    Problems problems = new Problems(new SourceMap());
    SyntaxFile file =
        Parser.parse(
            problems.sources().addFile("p.go", source.getBytes(StandardCharsets.UTF_8)), problems);
    CheckOptions options = new CheckOptions("p", version, new Sizes(8), true, false, false);
    Importer none =
        _ -> {
          throw new Importer.NotFound("file not found");
        };
    CheckedPackage checked =
        file == null || problems.hasSyntaxErrors()
            ? null
            : Checker.check(List.of(file), options, none, problems);
    return new Snippet(checked, problems.sorted());
  }

  static Snippet valid(String declarations) {
    Snippet snippet = check("package p\n" + declarations, CheckOptions.LATEST_VERSION);
    assertEquals(List.of(), snippet.errors());
    return snippet;
  }

  Type typeOf(String name) {
    return checked.pkg().lookup(name).type();
  }
}
