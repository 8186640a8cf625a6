package jgo.driver.build;

import com.google.common.collect.Iterables;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import jgo.driver.cache.Key;
import jgo.driver.load.GoPackage;
import jgo.driver.load.PackageFiles;
import jgo.driver.module.GoModule;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.GoRelease;

/** Makes a package's archive: list the assembly's symbols, compile, assemble, pack. */
final class CompileAction implements Action {
  /** Standard packages without assembly that declare functions whose bodies the runtime has. */
  private static final Set<String> COMPLETED_BY_RUNTIME =
      Set.of(
          "bytes internal/poll net os runtime/metrics runtime/pprof runtime/trace sync syscall time"
              .split(" "));

  private static final String ARCHIVE = "_pkg_.a";
  private static final String ASSEMBLY_HEADER = "go_asm.h";

  private final BuildContext context;
  private final GoPackage target;
  private final PackageFiles files;
  private final List<String> userFlags;
  private final SortedMap<String, CompileAction> imports;
  private final Key key;
  private final Path output;

  CompileAction(
      BuildContext context,
      GoPackage target,
      List<String> userFlags,
      SortedMap<String, CompileAction> imports) {
    this.context = context;
    this.target = target;
    this.files = target.files();
    this.userFlags = userFlags;
    this.imports = imports;
    this.key = computeKey();
    this.output = context.cache().file(key, ARCHIVE);
  }

  private Key computeKey() {
    Key.Builder builder =
        context
            .newKey("compile")
            .add(target.importPath())
            .add(recordedFolder())
            .add(languageFlags())
            .add(userFlags)
            .add(inspectedFunction());
    for (SourceFile file :
        Iterables.concat(files.go(), files.assembly(), files.headers(), files.objects())) {
      builder.add(file.name()).add(file.hash());
    }
    target.embeds().files().forEach((name, file) -> builder.add(name).add(file.hash()));
    imports.forEach((path, action) -> builder.add(path).add(action.key.hash()));
    return builder.build();
  }

  @Override
  public GoPackage target() {
    return target;
  }

  @Override
  public Key key() {
    return key;
  }

  @Override
  public Path output() {
    return output;
  }

  @Override
  public Collection<CompileAction> prerequisites() {
    return imports.values();
  }

  @Override
  public long cost() {
    return files.go().stream().mapToLong(SourceFile::size).sum();
  }

  @Override
  public boolean isUpToDate() throws IOException {
    return inspectedFunction().isEmpty() && context.toolchain().checksums().isSound(output);
  }

  /** Returns GOSSAFUNC if it may mean a function here. Standard packages must be named in it. */
  private String inspectedFunction() {
    String name = context.invocation().variable("GOSSAFUNC", "");
    boolean isNamed =
        GoRelease.packageOf(name)
            .filter(path -> ("/" + target.importPath()).endsWith("/" + path))
            .isPresent();
    return isNamed || !target.isStandard() ? name : "";
  }

  /** Returns the importcfg line that names the archive. */
  String packageFileLine() {
    return "packagefile " + target.importPath() + "=" + output + "\n";
  }

  @Override
  public void run(Script script) throws IOException {
    List<String> objects = new ArrayList<>();
    if (!files.assembly().isEmpty()) {
      script.write(ASSEMBLY_HEADER, "");
      assemble(script, List.of("-gensymabis", "-o", script.path("symabis")), files.assembly());
    }
    compile(script);
    for (SourceFile file : files.assembly()) {
      String object = script.path(file.name().substring(0, file.name().length() - 1) + "o");
      assemble(script, List.of("-o", object), List.of(file));
      objects.add(object);
    }
    objects.addAll(paths(files.objects()));
    if (!objects.isEmpty()) {
      objects.addAll(0, List.of("r", script.path(ARCHIVE)));
      script.tool("pack", objects);
    }
    script.install(ARCHIVE, output);
  }

  private void compile(Script script) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-o", script.path(ARCHIVE)));
    Collections.addAll(arguments, "-trimpath", pathRewrites(script), "-p", symbolPath());
    arguments.addAll(languageFlags());
    Collections.addAll(arguments, "-buildid", key.buildId() + "/" + key.buildId());
    Collections.addAll(arguments, "-goversion", context.goRoot().version());
    Collections.addAll(
        arguments, "-c=" + context.options().parallelism, "-nolocalimports", "-pack");
    arguments.addAll(userFlags);
    Collections.addAll(arguments, "-importcfg", script.write("importcfg", importConfiguration()));
    if (!target.embeds().patterns().isEmpty()) {
      Collections.addAll(arguments, "-embedcfg", script.write("embedcfg", embedConfiguration()));
    }
    if (!files.assembly().isEmpty()) {
      Collections.addAll(arguments, "-symabis", script.path("symabis"));
      Collections.addAll(arguments, "-asmhdr", script.path(ASSEMBLY_HEADER));
    }
    arguments.addAll(paths(files.go()));
    if (!context.invocation().variable("GOSSAFUNC", "").isEmpty()) {
      script.setVariable("GOSSAFUNC", inspectedFunction());
      script.setVariable(
          "GOSSADIR",
          context.invocation().resolve(context.invocation().variable("GOSSADIR", "")).toString());
    }
    script.tool("compile", arguments);
  }

  private void assemble(Script script, List<String> flags, List<SourceFile> sources)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-p", symbolPath()));
    Collections.addAll(arguments, "-trimpath", pathRewrites(script));
    Collections.addAll(arguments, "-I", script.path(""));
    Collections.addAll(arguments, "-I", context.goRoot().includeFolder().toString());
    context.port().assemblerMacros().forEach(macro -> Collections.addAll(arguments, "-D", macro));
    arguments.addAll(context.codeFlags());
    arguments.addAll(flags);
    arguments.addAll(paths(sources));
    script.tool("asm", arguments);
  }

  private String symbolPath() {
    return target.isCommand() ? "main" : target.importPath();
  }

  private List<String> languageFlags() {
    List<String> flags = new ArrayList<>(List.of("-lang=" + target.goVersion()));
    if (target.isStandard()) {
      flags.add("-std");
    }
    if (files.assembly().isEmpty()
        && files.objects().isEmpty()
        && !(target.isStandard() && COMPLETED_BY_RUNTIME.contains(target.importPath()))) {
      flags.add("-complete");
    }
    if (context.options().isLean()) {
      flags.add("-wb=false");
    }
    flags.addAll(context.codeFlags());
    if (isLeanRuntime()) {
      flags.add("-B"); // A failed check allocates, which would bring the heap into every program.
    }
    return flags;
  }

  private boolean isLeanRuntime() {
    return target.isStandard() && context.cache().holds(target.folder());
  }

  /** Returns the folder that the package's files appear to be in, in tracebacks. */
  private String recordedFolder() {
    if (!context.options().trimPath && !isLeanRuntime()) {
      return target.folder().toString();
    }
    GoModule module = target.module();
    if (module != null) {
      return module.id() + target.importPath().substring(module.path().length());
    }
    return target.importPath().equals(GoPackage.FILE_LIST) ? "." : target.importPath();
  }

  /** Hides the work folder, and the place of any file that was generated outside the package. */
  private String pathRewrites(Script script) {
    Set<String> rules = new LinkedHashSet<>(List.of(script.path("") + "=>"));
    for (SourceFile file : files.go()) {
      String folder = file.path().getParent().toString();
      if (!folder.equals(recordedFolder())) {
        rules.add(folder + "=>" + recordedFolder());
      }
    }
    return String.join(";", rules);
  }

  /** Export data is self-contained, so the direct imports are enough. */
  private String importConfiguration() {
    StringBuilder text = new StringBuilder();
    imports.forEach(
        (spelled, action) -> {
          if (!spelled.equals(action.target.importPath())) {
            text.append("importmap " + spelled + "=" + action.target.importPath() + "\n");
          }
          text.append(action.packageFileLine());
        });
    return text.toString();
  }

  private String embedConfiguration() {
    SortedMap<String, String> places = new TreeMap<>();
    target.embeds().files().forEach((name, file) -> places.put(name, file.path().toString()));
    Map<String, Object> configuration =
        new TreeMap<>(Map.of("Patterns", target.embeds().patterns(), "Files", places));
    return new GsonBuilder().disableHtmlEscaping().create().toJson(configuration) + "\n";
  }

  private static List<String> paths(List<SourceFile> sources) {
    return sources.stream().map(file -> file.path().toString()).toList();
  }
}
