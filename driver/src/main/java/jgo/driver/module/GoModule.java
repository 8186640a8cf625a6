package jgo.driver.module;

import java.nio.file.Path;
import jgo.driver.source.GoVersion;
import jgo.objfile.tool.ToolFiles;
import org.jspecify.annotations.Nullable;

/**
 * A module of the build.
 *
 * @param id its path and version; a main module's version is empty
 * @param replacement what a replace directive put in its place
 * @param folder where its files are, or would be once downloaded
 * @param goVersion the language version of its packages
 */
public record GoModule(
    ModuleVersion id, @Nullable ModuleVersion replacement, Path folder, GoVersion goVersion) {

  public String path() {
    return id.path();
  }

  /** Returns the import path of a folder in this module. */
  public String importPath(Path packageFolder) {
    return packageFolder.equals(folder)
        ? path()
        : path() + "/" + ToolFiles.slashed(folder.relativize(packageFolder));
  }
}
