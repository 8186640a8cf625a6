package jgo.driver.load;

import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import jgo.driver.module.GoModule;
import jgo.driver.source.GoVersion;
import org.jspecify.annotations.Nullable;

/** A loaded package. A loader makes one object for each, so identity is equality. */
public final class GoPackage {
  /** The import path of a package given as a list of files. */
  public static final String FILE_LIST = "command-line-arguments";

  private final Location location;
  private final PackageFiles files;
  private final Embeds embeds;
  private final SortedMap<String, GoPackage> imports;

  GoPackage(
      Location location, PackageFiles files, Embeds embeds, SortedMap<String, GoPackage> imports) {
    this.location = location;
    this.files = files;
    this.embeds = embeds;
    this.imports = imports;
  }

  /** Returns the packages and all that they import, each after its imports. */
  public static List<GoPackage> withDependencies(Collection<GoPackage> roots) {
    Set<GoPackage> ordered = new LinkedHashSet<>();
    roots.forEach(root -> root.addAfterImports(ordered));
    return List.copyOf(ordered);
  }

  private void addAfterImports(Set<GoPackage> ordered) {
    if (!ordered.contains(this)) {
      imports.values().forEach(imported -> imported.addAfterImports(ordered));
      ordered.add(this);
    }
  }

  public String importPath() {
    return location.importPath();
  }

  public Path folder() {
    return location.folder();
  }

  /** Says whether the package is part of Go's own sources. */
  public boolean isStandard() {
    return location.standard();
  }

  public @Nullable GoModule module() {
    return location.module();
  }

  public GoVersion goVersion() {
    GoModule module = module();
    return module == null ? GoVersion.CURRENT : module.goVersion();
  }

  public boolean isCommand() {
    return files.packageName().equals("main");
  }

  /** Says whether there is anything to compile: unsafe is built in, and some have only tests. */
  public boolean hasCode() {
    return !files.go().isEmpty() && !importPath().equals("unsafe");
  }

  public PackageFiles files() {
    return files;
  }

  public Embeds embeds() {
    return embeds;
  }

  /** Returns the direct imports, by the path that the sources spell. */
  public SortedMap<String, GoPackage> imports() {
    return imports;
  }

  @Override
  public String toString() {
    return importPath();
  }
}
