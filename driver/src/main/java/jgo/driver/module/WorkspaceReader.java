package jgo.driver.module;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import jgo.driver.module.ModuleFile.Directive;
import jgo.driver.source.GoVersion;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/**
 * Finds the modules in force in a folder. Versions are those that the main modules list, as they do
 * in full since Go 1.17; nothing is solved or downloaded.
 */
final class WorkspaceReader {
  private static final List<String> MODULE_VERBS =
      List.of("module go toolchain godebug require exclude replace retract tool ignore".split(" "));
  private static final List<String> WORK_VERBS =
      List.of("go", "toolchain", "godebug", "use", "replace");
  private static final int FIRST_VERSION_TO_VENDOR = 14;

  private record Replacement(ModuleVersion target, Path base) {}

  private final Path start;
  private final Invocation invocation;
  private final List<ModuleFile> mainFiles = new ArrayList<>();
  private final Map<String, ModuleVersion> required = new TreeMap<>();

  /** Keyed by path@version, or by path alone where every version is replaced. */
  private final Map<String, Replacement> replacements = new HashMap<>();

  WorkspaceReader(Path start, Invocation invocation) {
    this.start = start;
    this.invocation = invocation;
  }

  Workspace read() throws IOException {
    Optional<Path> work = workFile();
    Optional<Path> module = nearest("go.mod");
    if (work.isPresent()) {
      ModuleFile top = ModuleFile.read(work.get()).allowing(WORK_VERBS);
      for (Directive use : top.all("use")) {
        Path file = top.folder().resolve(use.argument(0)).normalize().resolve("go.mod");
        if (!Files.exists(file)) {
          throw use.error("no go.mod in " + use.argument(0));
        }
        addMainModule(file);
      }
      addReplacements(top);
      return workspace(top);
    }
    if (module.isPresent()) {
      addMainModule(module.get());
      return workspace(mainFiles.getFirst());
    }
    return Workspace.NONE;
  }

  private Optional<Path> workFile() {
    String chosen = invocation.variable("GOWORK", "auto");
    return switch (chosen) {
      case "off" -> Optional.empty();
      case "auto" -> nearest("go.work");
      default -> Optional.of(invocation.resolve(chosen).normalize());
    };
  }

  private Optional<Path> nearest(String name) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(name))) {
        return Optional.of(folder.resolve(name));
      }
    }
    return Optional.empty();
  }

  private void addMainModule(Path path) throws IOException {
    ModuleFile file = ModuleFile.read(path).allowing(MODULE_VERBS);
    mainFiles.add(file);
    for (Directive require : file.all("require")) {
      ModuleVersion id = new ModuleVersion(require.argument(0), require.argument(1));
      required.merge(id.path(), id, ModuleVersion::newer);
    }
    addReplacements(file);
  }

  private void addReplacements(ModuleFile file) {
    for (Directive replace : file.all("replace")) {
      int arrow = replace.arguments().indexOf("=>");
      String last = replace.argument(arrow - 1);
      String replaced = arrow == 1 ? last : replace.argument(0) + "@" + last;
      String version = replace.arguments().size() > arrow + 2 ? replace.argument(arrow + 2) : "";
      ModuleVersion target = new ModuleVersion(replace.argument(arrow + 1), version);
      replacements.put(replaced, new Replacement(target, file.folder()));
    }
  }

  private Workspace workspace(ModuleFile top) throws IOException {
    List<GoModule> mains = new ArrayList<>();
    List<String> ignored = new ArrayList<>();
    for (ModuleFile file : mainFiles) {
      ModuleVersion id = new ModuleVersion(file.modulePath(), "");
      mains.add(new GoModule(id, null, file.folder(), file.goVersion()));
      required.remove(id.path());
      for (Directive ignore : file.all("ignore")) {
        String path = ignore.argument(0);
        Path base = path.startsWith("./") ? file.folder() : Path.of("/");
        ignored.add(ToolFiles.slashed(base.resolve(path).normalize()) + "/");
      }
    }
    List<String> settings = top.all("godebug").stream().map(line -> line.argument(0)).toList();
    return new Workspace(mains, dependencies(top), top.goVersion(), settings, ignored);
  }

  private List<GoModule> dependencies(ModuleFile top) throws IOException {
    Path vendorList = top.folder().resolve("vendor/modules.txt");
    if (Files.exists(vendorList) && top.goVersion().minor() >= FIRST_VERSION_TO_VENDOR) {
      List<GoModule> vendored = VendorList.read(vendorList);
      for (ModuleVersion id : required.values()) {
        if (vendored.stream().noneMatch(module -> module.id().equals(id))) {
          throw new ToolException(
              "inconsistent vendoring: "
                  + id
                  + " is required but not in "
                  + vendorList
                  + "; run go mod vendor");
        }
      }
      return vendored;
    }
    List<GoModule> modules = new ArrayList<>();
    for (ModuleVersion id : required.values()) {
      modules.add(locate(id));
    }
    return modules;
  }

  private GoModule locate(ModuleVersion id) throws IOException {
    Replacement replacement = replacements.getOrDefault(id.toString(), replacements.get(id.path()));
    ModuleVersion source = replacement == null ? id : replacement.target();
    Path folder =
        replacement != null && source.version().isEmpty()
            ? replacement.base().resolve(source.path()).normalize()
            : moduleCache().resolve(source.cacheFolder());
    Path file = folder.resolve("go.mod");
    GoVersion version = Files.exists(file) ? ModuleFile.read(file).goVersion() : GoVersion.UNSTATED;
    return new GoModule(id, replacement == null ? null : source, folder, version);
  }

  private Path moduleCache() {
    String goPath =
        invocation.variable(
            "GOPATH", invocation.variable("HOME", System.getProperty("user.home")) + "/go");
    String standardPlace = goPath.split(File.pathSeparator, -1)[0] + "/pkg/mod";
    return invocation.resolve(invocation.variable("GOMODCACHE", standardPlace)).normalize();
  }
}
