package jgo.driver.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import jgo.driver.cache.Cache;
import jgo.driver.module.GoModule;
import jgo.driver.module.Workspace;
import jgo.driver.source.BuildTags;
import jgo.driver.source.FolderIndex;
import jgo.driver.source.FolderIndexes;
import jgo.driver.source.Header.Mention;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.ToolException;
import jgo.runtimego.sources.GoRoot;

/** Loads packages with all that they import, each once. It serves one thread and one build. */
public final class PackageLoader {
  private final GoRoot goRoot;
  private final Workspace workspace;
  private final BuildTags tags;
  private final Cache cache;
  private final FolderIndexes indexes;
  private final ImportResolver resolver;

  private final Map<Path, PackageFiles> folders = new HashMap<>();
  private final Map<String, Location> resolved = new HashMap<>();
  private final Map<String, GoPackage> loaded = new HashMap<>();
  private final List<String> importChain = new ArrayList<>();

  public PackageLoader(
      GoRoot goRoot, Workspace workspace, BuildTags tags, Cache cache, FolderIndexes indexes) {
    this.goRoot = goRoot;
    this.workspace = workspace;
    this.tags = tags;
    this.cache = cache;
    this.indexes = indexes;
    this.resolver = new ImportResolver(goRoot, workspace);
  }

  /** Loads what a command line names: Go files, or patterns, or by default its own folder. */
  public List<GoPackage> load(List<String> arguments, Path directory) throws IOException {
    if (arguments.stream().anyMatch(argument -> namesFile(argument, directory))) {
      return List.of(loadFiles(arguments, directory));
    }
    Set<GoPackage> packages = new LinkedHashSet<>();
    for (String argument : arguments.isEmpty() ? List.of(".") : arguments) {
      for (Location location : expand(new PackagePattern(argument, directory))) {
        packages.add(load(location));
      }
    }
    return arguments.contains("all") ? GoPackage.withDependencies(packages) : List.copyOf(packages);
  }

  /** Loads a standard package, if there is one of that path. */
  public Optional<GoPackage> loadStandard(String importPath) throws IOException {
    Optional<Location> location = resolver.standard(importPath);
    return location.isPresent() && files(location.get()).isPackage()
        ? Optional.of(load(location.get()))
        : Optional.empty();
  }

  private static boolean namesFile(String argument, Path directory) {
    return argument.endsWith(".go") && !Files.isDirectory(directory.resolve(argument));
  }

  /** Files that are named are built whatever their constraints say. */
  private GoPackage loadFiles(List<String> names, Path directory) throws IOException {
    Path folder = directory.resolve(names.getFirst()).normalize().getParent();
    List<SourceFile> sources = new ArrayList<>();
    for (String name : new LinkedHashSet<>(names)) {
      Path path = directory.resolve(name).normalize();
      if (!name.endsWith(".go")) {
        throw new ToolException("named files must be .go files: " + name);
      }
      if (!path.getParent().equals(folder)) {
        throw new ToolException(
            "named files must all be in one directory; have "
                + folder
                + " and "
                + path.getParent());
      }
      SourceFile file = SourceFile.scan(path);
      if (PackageFiles.usesCgo(file)) {
        throw new ToolException(path + ": imports \"C\", but jgo does not support cgo");
      }
      if (!name.endsWith("_test.go")) {
        sources.add(file);
      }
    }
    Location location =
        new Location(GoPackage.FILE_LIST, folder, folder.startsWith(goRoot.sources()), null);
    return link(location, PackageFiles.of(sources, sources.isEmpty()));
  }

  private List<Location> expand(PackagePattern pattern) throws IOException {
    if (pattern.namesOnePackage()) {
      return List.of(
          pattern.namesFolders()
              ? resolver.locate(Path.of(pattern.text()))
              : resolver.resolve(pattern.text()));
    }
    List<Location> matches = new ArrayList<>();
    for (Path root : searchRoots(pattern)) {
      if (Files.isDirectory(root)) {
        search(root, pattern, matches);
      }
    }
    return matches;
  }

  private List<Path> searchRoots(PackagePattern pattern) {
    String stem = pattern.stem();
    if (pattern.namesFolders()) {
      Path root = Path.of(stem.isEmpty() ? "/" : stem);
      List<Path> modulesBelow =
          workspace.mainModules().stream()
              .map(GoModule::folder)
              .filter(folder -> folder.startsWith(root) && !folder.equals(root))
              .toList();
      if (!modulesBelow.isEmpty() && workspace.owner(root).isEmpty()) {
        return modulesBelow;
      }
      List<Path> roots = new ArrayList<>(List.of(resolver.locate(root).folder()));
      roots.addAll(modulesBelow);
      return roots;
    }
    if (pattern.text().equals("all")) {
      return workspace.mainModules().stream().map(GoModule::folder).toList();
    }
    List<Path> roots = new ArrayList<>(List.of(goRoot.sources().resolve(stem)));
    if (!pattern.text().equals("std") && !pattern.text().equals("cmd")) {
      for (GoModule module : workspace.modules()) {
        if (ImportResolver.within(stem, module.path())) {
          roots.add(Path.of(module.folder() + stem.substring(module.path().length())));
        } else if (module.path().startsWith(stem)) {
          roots.add(module.folder());
        }
      }
    }
    return roots;
  }

  private void search(Path folder, PackagePattern pattern, List<Location> matches)
      throws IOException {
    Location location = resolver.locate(folder);
    if (pattern.matches(location)
        && !hiddenFromWildcards(location)
        && files(location).isPackage()) {
      matches.add(location);
    }
    for (String name : indexes.of(folder, cache).names()) {
      Path inner = folder.resolve(name);
      if (!name.startsWith(".")
          && !name.startsWith("_")
          && !name.equals("testdata")
          && (location.standard() || !name.equals("vendor"))
          && Files.isDirectory(inner, LinkOption.NOFOLLOW_LINKS)
          && !Files.exists(inner.resolve("go.mod"))
          && !workspace.ignores(inner)) {
        search(inner, pattern, matches);
      }
    }
  }

  /**
   * Package builtin is only documentation, runtime/cgo needs cgo, and vendored commands are stray.
   */
  private boolean hiddenFromWildcards(Location location) throws IOException {
    String path = location.importPath();
    return location.standard()
        && (path.isEmpty()
            || path.equals("builtin")
            || path.equals("runtime/cgo")
            || (path.startsWith("cmd/vendor/") && files(location).packageName().equals("main")));
  }

  private PackageFiles files(Location location) throws IOException {
    Path folder = location.folder();
    PackageFiles files = folders.get(folder);
    if (files == null) {
      FolderIndex index = indexes.of(folder, cache);
      Optional<Path> generated =
          location.standard() ? goRoot.missingFile(location.importPath()) : Optional.empty();
      files = PackageFiles.select(folder, tags, index, generated);
      folders.put(folder, files);
    }
    return files;
  }

  private GoPackage load(Location location) throws IOException {
    GoPackage known = loaded.get(location.importPath());
    if (known != null) {
      return known;
    }
    if (importChain.contains(location.importPath())) {
      throw new ToolException(
          "package "
              + String.join("\n\timports ", importChain)
              + "\n\timports "
              + location.importPath()
              + ": import cycle not allowed");
    }
    PackageFiles files = files(location);
    if (!files.isPackage()) {
      boolean excluded =
          indexes.of(location.folder(), cache).names().stream()
              .anyMatch(name -> name.endsWith(".go"));
      throw new ToolException(
          "package "
              + location.importPath()
              + ": "
              + (excluded ? "build constraints exclude all Go files in " : "no Go files in ")
              + location.folder());
    }
    importChain.add(location.importPath());
    try {
      GoPackage result = link(location, files);
      loaded.put(location.importPath(), result);
      return result;
    } finally {
      importChain.removeLast();
    }
  }

  /** Joins a package's files to the packages that they import. */
  private GoPackage link(Location location, PackageFiles files) throws IOException {
    SortedMap<String, GoPackage> imports = new TreeMap<>();
    for (SourceFile file : files.go()) {
      for (Mention mention : file.header().imports()) {
        if (!imports.containsKey(mention.text())) {
          imports.put(mention.text(), load(resolveImport(location, file, mention)));
        }
      }
    }
    return new GoPackage(location, files, Embeds.resolve(location.folder(), files.go()), imports);
  }

  private Location resolveImport(Location importer, SourceFile file, Mention mention)
      throws IOException {
    String path = mention.text();
    try {
      Location target = resolved.get(path);
      if (target == null || (importer.standard() && !target.standard())) {
        target = resolver.resolve(path, importer);
        if (target.importPath().equals(path)) {
          resolved.put(path, target);
        }
      }
      if (!ImportResolver.mayImport(importer, pathOfFolder(importer), target)) {
        throw new ToolException("use of internal package " + target.importPath() + " not allowed");
      }
      if (files(target).packageName().equals("main")) {
        throw new ToolException("import \"" + path + "\" is a program, not an importable package");
      }
      if (files(target).hasTests()) {
        throw new ToolException("no non-test Go files in " + target.folder());
      }
      return target;
    } catch (ToolException e) {
      throw new ToolException(file.place(mention) + ": " + e.getMessage(), e);
    }
  }

  /** A list of files may import what a package in its folder could. */
  private String pathOfFolder(Location location) {
    boolean borrowed =
        location.importPath().equals(GoPackage.FILE_LIST)
            && (location.standard() || workspace.owner(location.folder()).isPresent());
    return borrowed ? resolver.locate(location.folder()).importPath() : location.importPath();
  }
}
