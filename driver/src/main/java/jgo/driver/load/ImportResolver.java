package jgo.driver.load;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jgo.driver.module.GoModule;
import jgo.driver.module.Workspace;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.runtimego.sources.GoRoot;

/** Maps import paths to folders and back. */
record ImportResolver(GoRoot goRoot, Workspace workspace) {
  /** Returns the package that an import path means in the sources of another. */
  Location resolve(String path, Location importer) throws IOException {
    if (importer.standard() && !looksStandard(path)) {
      String vendor = within(importer.importPath(), "cmd") ? "cmd/vendor/" : "vendor/";
      return resolve(vendor + path);
    }
    return resolve(path);
  }

  Location resolve(String path) throws IOException {
    if (PackagePattern.isFolder(path)) {
      throw new ToolException(
          "\"" + path + "\" is a folder, but only import paths are supported in module mode");
    }
    if (!wellFormed(path)) {
      throw new ToolException("malformed import path \"" + path + "\"");
    }
    Optional<Location> standard = standard(path);
    return standard.isPresent() ? standard.get() : inModules(path);
  }

  Optional<Location> standard(String path) throws IOException {
    return looksStandard(path) && wellFormed(path) && hasGoFiles(goRoot.folderOf(path))
        ? Optional.of(new Location(path, goRoot.folderOf(path), true, null))
        : Optional.empty();
  }

  /** Returns the package in a folder. */
  Location locate(Path folder) {
    if (folder.startsWith(goRoot.sources())) {
      String path = ToolFiles.slashed(goRoot.sources().relativize(folder));
      return new Location(path, goRoot.folderOf(path), true, null);
    }
    if (workspace.mainModules().isEmpty()) {
      throw new ToolException("go.mod file not found in current directory or any parent directory");
    }
    GoModule module =
        workspace
            .owner(folder)
            .orElseThrow(
                () ->
                    new ToolException(
                        "directory "
                            + folder
                            + " is outside the main module and its dependencies"));
    return new Location(module.importPath(folder), folder, false, module);
  }

  /** Says whether the rule for folders named internal lets one package import another. */
  static boolean mayImport(Location importer, String importerPath, Location imported) {
    int internal = ("/" + imported.importPath() + "/").lastIndexOf("/internal/");
    if (internal < 0) {
      return true;
    }
    if (imported.standard() && !importer.standard()) {
      return false;
    }
    return internal == 0 || within(importerPath, imported.importPath().substring(0, internal - 1));
  }

  /** Says whether a path is the prefix itself or lies below it. */
  static boolean within(String path, String prefix) {
    return path.equals(prefix) || path.startsWith(prefix + "/");
  }

  private Location inModules(String path) throws IOException {
    List<Location> found = new ArrayList<>();
    GoModule absent = null;
    for (GoModule module : workspace.modules()) {
      if (within(path, module.path())) {
        Path folder = Path.of(module.folder() + path.substring(module.path().length()));
        if (hasGoFiles(folder) && workspace.owner(folder).orElse(null) == module) {
          found.add(new Location(path, folder, false, module));
        } else if (!Files.isDirectory(module.folder())) {
          absent = module;
        }
      }
    }
    if (found.size() > 1) {
      throw new ToolException(
          "ambiguous import: found package %s in %s and %s"
              .formatted(path, found.get(0).folder(), found.get(1).folder()));
    }
    if (!found.isEmpty()) {
      return found.getFirst();
    }
    if (absent != null) {
      throw new ToolException(
          "module %s is not in %s; jgo does not download modules: run go mod download"
              .formatted(absent.id(), absent.folder()));
    }
    throw new ToolException(
        looksStandard(path)
            ? "package " + path + " is not in std (" + goRoot.folderOf(path) + ")"
            : "no required module provides package " + path + "; add it to go.mod with go get");
  }

  private static boolean looksStandard(String path) {
    int dot = path.indexOf('.');
    int slash = path.indexOf('/');
    return dot < 0 || (slash >= 0 && slash < dot);
  }

  private static boolean wellFormed(String path) {
    for (String element : path.split("/", -1)) {
      if (element.isEmpty() || element.endsWith(".")) {
        return false;
      }
    }
    return path.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/-._~+".indexOf(c) >= 0);
  }

  private static boolean hasGoFiles(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(folder, entry -> entry.toString().endsWith(".go"))) {
      return entries.iterator().hasNext();
    }
  }
}
