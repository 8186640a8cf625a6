package jgo.link.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jgo.objfile.importcfg.ImportConfig;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file of a package: in the import configuration if there is one, or else in the search
 * folders and then among the standard packages.
 */
public record PackageFinder(
    Invocation invocation, @Nullable ImportConfig configuration, List<String> searchFolders) {

  /** Returns the file of a package, which the importer needs. */
  Path find(String path, String importer) {
    String missing = "cannot find package " + path + " (imported by " + importer + ")";
    if (configuration != null) {
      String file = configuration.packageFiles().get(configuration.resolve(path));
      if (file == null) {
        throw new ToolException(missing + ": the -importcfg file has no packagefile line for it");
      }
      return invocation.resolve(file);
    }
    return search(path)
        .or(() -> invocation.host().standardPackage(path))
        .orElseThrow(() -> new ToolException(missing + ": name its folder with -L"));
  }

  private Optional<Path> search(String path) {
    List<Path> stems = new ArrayList<>();
    if (path.startsWith("/") || path.startsWith("./") || path.startsWith("../")) {
      stems.add(invocation.resolve(path));
    }
    searchFolders.forEach(folder -> stems.add(invocation.resolve(folder + "/" + path)));
    for (Path stem : stems) {
      for (String extension : List.of(".a", ".o")) {
        Path file = Path.of(stem + extension);
        if (Files.isRegularFile(file)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }
}
