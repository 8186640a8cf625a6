package jgo.compile.command;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.arch.Target;
import jgo.compile.check.CheckOptions;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Checker;
import jgo.compile.coverage.Coverage;
import jgo.compile.export.ExportData;
import jgo.compile.export.ExportWriter;
import jgo.compile.export.Imports;
import jgo.compile.inspect.Inspector;
import jgo.compile.inspect.SsaPage;
import jgo.compile.optimize.Remarks;
import jgo.compile.pipeline.CompiledPackage;
import jgo.compile.pipeline.PackageCompiler;
import jgo.compile.pipeline.PipelineOptions;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceFile;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Limits;
import jgo.compile.types.Sizes;
import jgo.compile.types.Universe;
import jgo.objfile.archive.Archive;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.ObjectWriter;
import jgo.objfile.tool.GoFlags;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.InternalFault;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.TerminalStyle;
import jgo.objfile.tool.ToolFiles;
import org.jspecify.annotations.Nullable;

/** One run of the compiler, from its command line to its output files. */
public final class Compilation {
  private static final String EXAMPLE =
"""
# Compile package calc, and explain what is inlined and what escapes.
jgo tool compile -p calc -m=2 -o calc.a calc.go
""";

  private static final int ERRORS_EXIT_CODE = 2;

  private final Invocation invocation;
  private final Options options;
  private final List<String> files;
  private final Target target;
  private final Sizes sizes;
  private final FileNames fileNames;
  private final SourceMap sources = new SourceMap();
  private final Problems problems = new Problems(sources);
  private final Messages messages;
  private final @Nullable SsaPage page;
  private final Inspector inspector;

  /** What an internal error blames, unless it comes from a pass over one function. */
  private String stage = "parse";

  private Compilation(Invocation invocation, Options options, List<String> files) {
    this.invocation = invocation;
    this.options = options;
    this.files = files;
    this.target = Target.of(Platform.of(invocation));
    this.sizes = new Sizes(target.wordSize());
    this.fileNames = new FileNames(invocation, files, options.trimPath);
    this.messages =
        new Messages(
            problems, options.noColumns == 0, options.allErrors > 0, TerminalStyle.of(invocation));
    String inspected = invocation.variable("GOSSAFUNC", "");
    this.page = inspected.isEmpty() ? null : new SsaPage(inspected, sources);
    this.inspector =
        new Inspector(
            sources, fileNames, options.dumpedStages(), options.listing, page, invocation.out());
  }

  /** Returns a new object whose picocli options are the flags. */
  public static Object flags() {
    return new Options();
  }

  /** Reads the command line. */
  public static Compilation of(Invocation invocation) throws IOException {
    Options options = new Options();
    GoFlags flags = new GoFlags("compile", "[options] file.go...", EXAMPLE, options, invocation);
    List<String> files = flags.parse();
    if (files.isEmpty()) {
      throw flags.usage();
    }
    options.validate();
    ForeignFlags.refuseCgo(files);
    Map<String, String> environment = new HashMap<>(invocation.environment());
    environment.putAll(options.environment);
    return new Compilation(
        new Invocation(
            invocation.arguments(),
            invocation.directory(),
            environment,
            invocation.out(),
            invocation.err(),
            invocation.host()),
        options,
        files);
  }

  /** Compiles the package and returns the exit code. Nothing is written if there is an error. */
  public int run() throws IOException {
    try {
      compile();
    } catch (Limits.Exceeded e) {
      problems.report(e.position(), e.getMessage());
    } catch (RuntimeException | AssertionError e) {
      throw InternalFault.inPass(stage, "the package of " + files.getFirst(), e);
    } finally {
      messages.print(invocation.out());
    }
    return problems.isEmpty() ? 0 : ERRORS_EXIT_CODE;
  }

  private void compile() throws IOException {
    int languageVersion = options.languageVersion();
    List<SyntaxFile> syntax = parse();
    if (problems.hasSyntaxErrors() || syntax.size() < files.size()) {
      return;
    }
    String path =
        options.packagePath.isEmpty()
            ? syntax.getFirst().packageName().text()
            : options.packagePath;
    boolean runtime = options.runtime || (options.standard && GoRelease.isRuntimePackage(path));
    Imports imports = new Imports(sources, target.platform(), path);
    stage = "check";
    CheckedPackage checked =
        Checker.check(
            syntax,
            new CheckOptions(
                path, languageVersion, sizes, options.complete, options.standard, runtime),
            new PackageFinder(invocation, options, path, imports),
            problems);
    if (checked == null || !problems.isEmpty()) {
      return;
    }
    stage = "generate";
    CompiledPackage compiled =
        PackageCompiler.compile(checked, imports, sources, problems, pipelineOptions(runtime));
    if (problems.isEmpty()) {
      stage = "write";
      inspector.emitted(compiled.symbols());
      writePage();
      write(checked, compiled, imports);
    }
  }

  private void writePage() throws IOException {
    if (page != null && page.html() instanceof String html) {
      Path file = invocation.resolve(invocation.variable("GOSSADIR", "")).resolve("ssa.html");
      Files.createDirectories(file.getParent());
      ToolFiles.write(file, html.getBytes(StandardCharsets.UTF_8));
      invocation.out().println("dumped SSA for " + page.function() + " to " + file);
    }
  }

  private List<SyntaxFile> parse() throws IOException {
    List<SyntaxFile> syntax = new ArrayList<>();
    for (String name : files) {
      SourceFile source = sources.addFile(name, ToolFiles.readSource(invocation.resolve(name)));
      SyntaxFile file = Parser.parse(source, problems);
      inspector.parsed(source, file);
      if (file != null) {
        syntax.add(file);
      }
    }
    return syntax;
  }

  private PipelineOptions pipelineOptions(boolean runtime) throws IOException {
    // The runtime's nosplit chains fit their stack only when optimized.
    boolean optimize = options.noOptimization == 0 || runtime;
    return new PipelineOptions(
        target,
        target.platform().level(invocation),
        runtime,
        optimize,
        options.inlines(),
        options.noBoundsChecks == 0,
        options.writeBarriers,
        options.shared,
        options.debugging(),
        inspector,
        options.verifies(),
        options.threads,
        options.remarkLevel,
        options.remarkLevel > 0 ? messages : Remarks.NONE,
        SymbolAbis.read(invocation, options.symbolAbis),
        EmbedConfig.read(invocation, options.embedConfig),
        coverage(),
        fileNames);
  }

  private @Nullable Coverage coverage() throws IOException {
    String file = options.coverageConfig;
    return file.isEmpty()
        ? null
        : Coverage.parse(file, ToolFiles.readText(invocation.resolve(file)));
  }

  private void write(CheckedPackage checked, CompiledPackage compiled, Imports imports)
      throws IOException {
    ExportData exported = ExportWriter.write(compiled.exported(), imports, sources, fileNames);
    ObjectHeader header = header(checked.pkg(), compiled, imports, exported.fingerprint());
    byte[] preamble = header.preamble().getBytes(StandardCharsets.UTF_8);
    var exportData =
        new Archive.Member(
            Archive.EXPORT_DATA,
            com.google.common.primitives.Bytes.concat(preamble, exported.bytes()));
    var object =
        new Archive.Member(Archive.GO_OBJECT, ObjectWriter.write(header, compiled.symbols()));
    if (!options.assemblyHeader.isEmpty()) {
      String text = AssemblyHeader.of(checked.pkg(), sizes);
      ToolFiles.write(
          invocation.resolve(options.assemblyHeader), text.getBytes(StandardCharsets.UTF_8));
    }
    if (options.linkerOutput.isEmpty()) {
      writeArchive(outputName(), exportData, object);
    } else {
      writeArchive(options.linkerOutput, object);
      writeArchive(outputName(), exportData);
    }
  }

  private ObjectHeader header(
      GoPackage pkg, CompiledPackage compiled, Imports imports, long fingerprint) {
    Set<ObjectHeader.Trait> traits = EnumSet.noneOf(ObjectHeader.Trait.class);
    if (pkg.name().equals("main")) {
      traits.add(ObjectHeader.Trait.MAIN);
    }
    if (options.shared) {
      traits.add(ObjectHeader.Trait.SHARED);
    }
    if (options.standard) {
      traits.add(ObjectHeader.Trait.STANDARD);
    }
    List<ObjectHeader.Import> needed =
        pkg.imports().stream()
            .filter(each -> each != Universe.UNSAFE)
            .map(each -> new ObjectHeader.Import(each.path(), imports.fingerprint(each)))
            .toList();
    return new ObjectHeader(
        target.platform(),
        pkg.path(),
        options.buildId,
        traits,
        fingerprint,
        needed,
        compiled.cgoDirectives());
  }

  private void writeArchive(String name, Archive.Member... members) throws IOException {
    ToolFiles.write(invocation.resolve(name), Archive.write(List.of(members)));
  }

  private String outputName() {
    if (!options.output.isEmpty()) {
      return options.output;
    }
    return MoreFiles.getNameWithoutExtension(Path.of(files.getFirst()))
        + (options.pack ? ".a" : ".o");
  }
}
