package jgo.compile.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.check.CheckOptions;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Checker;
import jgo.compile.elaborate.Elaborator;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.tree.Linkage;
import jgo.compile.tree.PackageCode;
import jgo.compile.types.Function;
import jgo.compile.types.Signature;
import jgo.compile.types.Sizes;
import jgo.objfile.archive.Archive;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.tool.Platform;

/**
 * Takes packages as far as export data, treating every function not marked noinline as inlinable.
 */
final class TestPackages {
  static final FunctionSummary INLINABLE =
      new FunctionSummary(
          7,
          Long.MIN_VALUE,
          List.of(new FunctionSummary.Flow(1, 2, FunctionSummary.Sink.RESULT, 3)));
  static final FunctionSummary OPAQUE = FunctionSummary.opaque(List.of());

  /** A package as its own compilation saw it. */
  record Built(PackageCode code, SourceMap sources, ExportData data) {}

  private final Path folder;

  TestPackages(Path folder) {
    this.folder = folder;
  }

  Path file(String path) {
    return folder.resolve(path + ".a");
  }

  Built build(String path, String declarations) throws IOException {
    Problems problems = new Problems(new SourceMap());
    SourceMap sources = problems.sources();
    Imports imports = new Imports(sources, Platform.LINUX_AMD64, path);
    byte[] text = ("package " + path + "\n" + declarations).getBytes(UTF_8);
    SyntaxFile syntax = Parser.parse(sources.addFile("/src/" + path + ".go", text), problems);
    CheckOptions options =
        new CheckOptions(path, CheckOptions.LATEST_VERSION, new Sizes(8), false, false, false);
    CheckedPackage checked =
        Checker.check(List.of(syntax), options, name -> imports.load(name, file(name)), problems);
    assertEquals(List.of(), problems.sorted());
    PackageCode code = Elaborator.elaborate(checked, _ -> false);
    ExportedCode exported = new ExportedCode(code, summaries(code), List.of(path + ".F[int]"));
    ExportData data =
        ExportWriter.write(exported, imports, sources, name -> name.replace("/src/", "trimmed/"));
    Archive.Member member = new Archive.Member(Archive.EXPORT_DATA, member(data.bytes()));
    Files.write(file(path), Archive.write(List.of(member)));
    return new Built(code, sources, data);
  }

  static byte[] member(byte[] data) {
    String preamble = ObjectHeader.ofAssembly(Platform.LINUX_AMD64, "").preamble();
    return new ByteSink().put(preamble.getBytes(UTF_8)).put(data).toArray();
  }

  static Map<Function, Map<String, FunctionSummary>> summaries(PackageCode code) {
    Map<Function, Map<String, FunctionSummary>> summaries = new HashMap<>();
    for (PackageCode.FunctionCode declared : code.functions()) {
      Signature signature = declared.function().signature();
      if (declared.body() != null
          && signature.typeParameters().isEmpty()
          && signature.receiverTypeParameters().isEmpty()) {
        boolean opaque = declared.linkage().has(Linkage.Property.NO_INLINE);
        summaries.put(
            declared.function(), Map.of("", opaque ? OPAQUE : INLINABLE, ".func1", OPAQUE));
      }
    }
    return summaries;
  }
}
