package jgo.compile.command;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jgo.compile.check.Importer;
import jgo.compile.export.Imports;
import jgo.compile.types.GoPackage;
import jgo.objfile.importcfg.ImportConfig;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolRunner;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file of an imported package through -importcfg, or else -I and the standard library.
 */
final class PackageFinder implements Importer {
  private final Invocation invocation;
  private final Options options;
  private final String ownPath;
  private final Imports imports;
  private final @Nullable ImportConfig config;
  private final Map<String, GoPackage> loaded = new HashMap<>();

  PackageFinder(Invocation invocation, Options options, String ownPath, Imports imports)
      throws IOException {
    this.invocation = invocation;
    this.options = options;
    this.ownPath = ownPath;
    this.imports = imports;
    this.config =
        options.importConfig.isEmpty()
            ? null
            : ImportConfig.read(invocation.resolve(options.importConfig));
  }

  @Override
  public GoPackage importPackage(String written) throws NotFound {
    String path = packagePath(written);
    GoPackage pkg = loaded.get(path);
    if (pkg == null) {
      Path file = find(path);
      try {
        pkg = imports.load(path, file);
      } catch (ToolException e) {
        throw new NotFound(e.getMessage());
      } catch (UncheckedIOException e) {
        throw new NotFound(ToolRunner.describe(e.getCause()));
      }
      // A package that was compiled without -p has its name for a path, and may lie anywhere.
      if (!pkg.path().equals(path) && !pkg.path().equals(pkg.name())) {
        throw new NotFound(
            "mismatched import path: %s was compiled with -p %s".formatted(file, pkg.path()));
      }
      loaded.put(path, pkg);
    }
    return pkg;
  }

  private String packagePath(String written) throws NotFound {
    if (written.equals("main")) {
      throw new NotFound("cannot import \"main\"");
    }
    String path = config == null ? written : config.resolve(written);
    if (isRelative(path)) {
      if (options.noLocalImports) {
        throw new NotFound("local imports disallowed");
      }
      String start =
          options.localPrefix.isEmpty() ? invocation.directory().toString() : options.localPrefix;
      path = Path.of(start, path).normalize().toString();
    }
    if (path.equals(ownPath)) {
      String advice =
          options.packagePath.isEmpty() ? "; give this package another path with -p" : "";
      throw new NotFound(
          "import \"" + path + "\" while compiling that package (import cycle)" + advice);
    }
    return path;
  }

  private static boolean isRelative(String path) {
    return path.equals(".") || path.equals("..") || path.startsWith("./") || path.startsWith("../");
  }

  private Path find(String path) throws NotFound {
    Optional<Path> file =
        config != null
            ? Optional.ofNullable(config.packageFiles().get(path)).map(invocation::resolve)
            : search(path);
    return file.orElseThrow(() -> new NotFound("file not found"));
  }

  private Optional<Path> search(String path) {
    boolean local = path.startsWith("/") || isRelative(path);
    for (String folder : local ? List.of(".") : options.importFolders) {
      for (String suffix : List.of(".a", ".o")) {
        Path file = invocation.resolve(folder).resolve(path + suffix).normalize();
        if (Files.isRegularFile(file)) {
          return Optional.of(file);
        }
      }
    }
    return local ? Optional.empty() : invocation.host().standardPackage(path);
  }
}
