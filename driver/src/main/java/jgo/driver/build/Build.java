package jgo.driver.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import jgo.driver.cache.Key;
import jgo.driver.load.GoPackage;
import jgo.driver.load.PackageLoader;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolExit;

/**
 * One build: load packages, ask for archives and programs, then {@link #run}. Each request says at
 * once where its result will be.
 */
public final class Build {
  private final BuildContext context;
  private final PackageLoader loader;
  private final Set<GoPackage> named = new HashSet<>();
  private final PackageFlags compilerFlags;
  private final PackageFlags linkerFlags;
  private final Map<GoPackage, CompileAction> compilations = new HashMap<>();

  /** The actions that have not run yet, each after its prerequisites. */
  private final List<Action> pending = new ArrayList<>();

  public Build(BuildContext context) {
    BuildOptions options = context.options();
    if (options.parallelism < 1) {
      throw new ToolException("-p must be a positive integer: " + options.parallelism);
    }
    Path directory = context.invocation().directory();
    this.context = context;
    this.loader = context.newLoader();
    this.compilerFlags = new PackageFlags(options.compilerFlags, directory, named::contains);
    this.linkerFlags = new PackageFlags(options.linkerFlags, directory, named::contains);
  }

  /** Loads the packages of a command line. */
  public List<GoPackage> load(List<String> arguments) throws IOException {
    List<GoPackage> packages = loader.load(arguments, context.invocation().directory());
    named.addAll(packages);
    if (packages.isEmpty()) {
      context
          .invocation()
          .err()
          .println("jgo: warning: " + String.join(" ", arguments) + " matched no packages");
    }
    return packages;
  }

  public Optional<GoPackage> loadStandard(String importPath) throws IOException {
    return loader.loadStandard(importPath);
  }

  /** Returns the packages that a program made of the given ones is linked from. */
  public List<GoPackage> linkedPackages(List<GoPackage> roots) throws IOException {
    List<GoPackage> all = new ArrayList<>(roots);
    for (String path : context.port().architecture().linkedPackages()) {
      all.add(
          loader
              .loadStandard(path)
              .orElseThrow(
                  () ->
                      new ToolException("no package " + path + " in " + context.goRoot().path())));
    }
    return GoPackage.withDependencies(all).stream().filter(GoPackage::hasCode).toList();
  }

  /** Asks for the archive of a package that has code. */
  public Path archive(GoPackage target) {
    return compilation(target).output();
  }

  /** Asks for a program in a file of the user's. */
  public Path program(GoPackage main, Path file) throws IOException {
    return link(main, _ -> file);
  }

  /** Asks for a program in the cache. */
  public Path cachedProgram(GoPackage main) throws IOException {
    return link(main, key -> context.cache().file(key, programName(main)));
  }

  /** Returns what a program is called by default: after its folder, or its first file. */
  public String programName(GoPackage main) {
    String[] elements = main.importPath().split("/");
    String name = elements[elements.length - 1];
    if (main.importPath().equals(GoPackage.FILE_LIST)) {
      name = main.files().go().getFirst().name().replaceFirst("\\.go$", "");
    } else if (elements.length > 1 && name.matches("v([2-9]|[1-9][0-9]+)")) {
      name = elements[elements.length - 2];
    }
    return name + context.port().executableSuffix();
  }

  /**
   * Makes all that was asked for.
   *
   * @param terminal whether standard error can show a line of progress
   * @throws ToolExit after reporting failures
   */
  public void run(boolean terminal) throws IOException {
    BiFunction<GoPackage, String, String> explain =
        context.options().isLean() ? new LeanRefusals(named)::explain : (_, text) -> text;
    if (!new Execution(context, terminal, explain).run(pending)) {
      throw new ToolExit(1);
    }
    pending.clear();
  }

  private Path link(GoPackage main, Function<Key, Path> place) throws IOException {
    List<CompileAction> packages =
        linkedPackages(List.of(main)).stream().map(this::compilation).toList();
    LinkAction action =
        new LinkAction(context, compilation(main), packages, linkerFlags.of(main), place);
    pending.add(action);
    return action.output();
  }

  private CompileAction compilation(GoPackage target) {
    CompileAction action = compilations.get(target);
    if (action == null) {
      SortedMap<String, CompileAction> imports = new TreeMap<>();
      target
          .imports()
          .forEach(
              (path, imported) -> {
                if (imported.hasCode()) {
                  imports.put(path, compilation(imported));
                }
              });
      action = new CompileAction(context, target, compilerFlags.of(target), imports);
      compilations.put(target, action);
      pending.add(action);
    }
    return action;
  }
}
