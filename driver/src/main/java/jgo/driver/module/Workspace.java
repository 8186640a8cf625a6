package jgo.driver.module;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jgo.driver.source.GoVersion;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolFiles;

/**
 * The modules of a build.
 *
 * @param mainModules those of go.work, or the one of the nearest go.mod, or none
 * @param dependencies the modules that they require
 * @param goVersion the version that decides the default GODEBUG
 * @param debugSettings the key=value of godebug directives
 * @param ignoredFolders what the path of a folder that wildcards skip contains, between slashes
 */
public record Workspace(
    List<GoModule> mainModules,
    List<GoModule> dependencies,
    GoVersion goVersion,
    List<String> debugSettings,
    List<String> ignoredFolders) {

  /** No module at all: only the standard library can be imported. */
  public static final Workspace NONE =
      new Workspace(List.of(), List.of(), GoVersion.CURRENT, List.of(), List.of());

  /** Returns the modules in force in a folder. */
  public static Workspace of(Path folder, Invocation invocation) throws IOException {
    return new WorkspaceReader(folder, invocation).read();
  }

  public Iterable<GoModule> modules() {
    return Iterables.concat(mainModules, dependencies);
  }

  /** Returns the module that a folder belongs to. */
  public Optional<GoModule> owner(Path folder) {
    return Stream.concat(mainModules.stream(), dependencies.stream())
        .filter(module -> holds(module, folder))
        .max(Comparator.comparingInt(module -> module.folder().getNameCount()));
  }

  /** Says whether a folder is in a module, and not in another one nested inside it. */
  public static boolean holds(GoModule module, Path folder) {
    if (!folder.startsWith(module.folder())) {
      return false;
    }
    for (Path inner = folder; !inner.equals(module.folder()); inner = inner.getParent()) {
      if (Files.exists(inner.resolve("go.mod"))) {
        return false;
      }
    }
    return true;
  }

  /** Says whether an ignore directive hides a folder from wildcards. */
  public boolean ignores(Path folder) {
    return ignoredFolders.stream().anyMatch((ToolFiles.slashed(folder) + "/")::contains);
  }

  /** Returns the hashes that go.sum files give for modules' contents, by path@version. */
  public Map<String, String> checksums() throws IOException {
    Map<String, String> sums = new HashMap<>();
    for (GoModule module : mainModules) {
      Path file = module.folder().resolve("go.sum");
      for (String line : Files.exists(file) ? ModuleFile.lines(file) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+");
        if (fields.length == 3) {
          sums.put(fields[0] + "@" + fields[1], fields[2]);
        }
      }
    }
    return sums;
  }
}
