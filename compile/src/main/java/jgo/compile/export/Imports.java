package jgo.compile.export;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.ImportedCode;
import jgo.compile.tree.Linkage;
import jgo.compile.tree.Routine;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import jgo.objfile.export.Container;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.ExportFile;
import jgo.objfile.export.Root;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/**
 * The imported packages of one compilation. Declarations are decoded when first used, and one that
 * several imports mention is one object. Safe for use by several threads.
 */
public final class Imports implements ImportedCode {
  private final Object lock = new Object();
  private final SourceMap sources;
  private final Platform platform;
  private final String selfPath;
  private final Map<String, GoPackage> packages = new HashMap<>();
  private final Map<GoPackage, Container> direct = new LinkedHashMap<>();
  private final Map<@Nullable GoPackage, Map<String, ImportedDeclaration>> scopes =
      new IdentityHashMap<>();
  private final Map<Entity, ImportedDeclaration> declarations = new IdentityHashMap<>();
  private final Map<Function, ImportedFunction> functions = new IdentityHashMap<>();
  private @Nullable Set<String> instances;

  /** Starts with no imports; {@code selfPath} is the path of the package being compiled. */
  public Imports(SourceMap sources, Platform platform, String selfPath) {
    this.sources = sources;
    this.platform = platform;
    this.selfPath = selfPath;
    packages.put(Universe.UNSAFE.path(), Universe.UNSAFE);
  }

  /**
   * Opens a direct import, given an archive or its bare export data. The package has the path with
   * which it was compiled, whatever path imports it.
   *
   * @throws ToolException if the file is unreadable, damaged, or not for this compiler and platform
   */
  public GoPackage load(String path, Path file) {
    Container container;
    try {
      container = ExportFile.read(file, platform);
    } catch (NoSuchFileException e) {
      throw new ToolException("open " + file + ": no such file or directory", e);
    } catch (IOException e) {
      throw new ToolException("cannot read package " + path + ": " + e.getMessage(), e);
    }
    synchronized (lock) {
      ImportedFile imported = new ImportedFile(this, container);
      GoPackage pkg = imported.self();
      Container earlier = direct.putIfAbsent(pkg, container);
      if (earlier == null) {
        pkg.setLoader(imported);
        instances = null;
      } else if (earlier.fingerprint() != container.fingerprint()) {
        throw new ToolException(
            "%s and %s are different packages with the path %s; compile them with -p"
                .formatted(earlier.file(), file, pkg.path()));
      }
      return pkg;
    }
  }

  /** Returns the fingerprint of a package that {@link #load} returned. */
  public long fingerprint(GoPackage pkg) {
    synchronized (lock) {
      return direct.get(pkg).fingerprint();
    }
  }

  @Override
  public Linkage linkage(Function function) {
    synchronized (lock) {
      return function(function).facts().linkage();
    }
  }

  @Override
  public @Nullable String linkname(Variable variable) {
    return declarationOf(variable).linkname();
  }

  @Override
  public Map<String, FunctionSummary> summaries(Function function) {
    synchronized (lock) {
      return function(function).facts().summaries();
    }
  }

  @Override
  public Routine body(Function function) {
    synchronized (lock) {
      return required(function(function).body(), "no exported body for ", function);
    }
  }

  @Override
  public boolean hasInstance(String symbol) {
    synchronized (lock) {
      if (instances == null) {
        instances = new HashSet<>();
        for (Container container : direct.values()) {
          ElementReader in = container.root(Root.INSTANCES);
          for (int count = in.count(); count > 0; count--) {
            instances.add(in.text());
          }
        }
      }
      return instances.contains(symbol);
    }
  }

  ImportedDeclaration declarationOf(Entity entity) {
    synchronized (lock) {
      return required(declarations.get(entity), "not an imported declaration: ", entity);
    }
  }

  ImportedFunction function(Function function) {
    return required(functions.get(function.origin()), "not an imported function: ", function);
  }

  Object lock() {
    return lock;
  }

  SourceMap sources() {
    return sources;
  }

  @Nullable GoPackage knownPackage(String path) {
    return packages.get(path);
  }

  GoPackage addPackage(String path, String name, String file) {
    if (path.equals(selfPath)) {
      throw new ToolException(
          file + ": refers to " + path + ", the package being compiled (import cycle)");
    }
    GoPackage pkg = new GoPackage(path, name);
    packages.put(path, pkg);
    return pkg;
  }

  /** Returns the first declaration seen that has the package and name of this one. */
  ImportedDeclaration intern(ImportedDeclaration declaration) {
    ImportedDeclaration earlier =
        scopes
            .computeIfAbsent(declaration.pkg(), _ -> new HashMap<>())
            .putIfAbsent(declaration.name(), declaration);
    return earlier != null ? earlier : declaration;
  }

  void register(Entity entity, ImportedDeclaration declaration) {
    declarations.put(entity, declaration);
  }

  void register(Function function, ImportedFunction code) {
    functions.put(function, code);
  }

  private static <T> T required(@Nullable T found, String problem, Entity entity) {
    if (found == null) {
      throw new IllegalArgumentException(problem + entity.pkg() + "." + entity.name());
    }
    return found;
  }
}
