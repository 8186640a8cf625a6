package jgo.driver.build;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import jgo.driver.cache.Cache;
import jgo.driver.cache.Key;
import jgo.driver.load.PackageLoader;
import jgo.driver.module.Workspace;
import jgo.driver.source.BuildTags;
import jgo.driver.source.Port;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Invocation;
import jgo.runtimego.lean.LeanRuntime;
import jgo.runtimego.sources.GoRoot;
import jgo.runtimego.sources.GoSources;

/** All that is settled about a build before its first package is loaded. */
public record BuildContext(
    Invocation invocation,
    Toolchain toolchain,
    BuildOptions options,
    Port port,
    Workspace workspace,
    GoRoot goRoot,
    Cache cache) {

  /**
   * Reads the invocation's environment, and fetches Go's sources if they are needed and missing.
   *
   * @param programs the patterns or files of all that will be built, if those are known
   */
  public static BuildContext of(
      Invocation invocation,
      Toolchain toolchain,
      BuildOptions options,
      Workspace workspace,
      Optional<List<String>> programs)
      throws IOException {
    Port port = Port.of(invocation);
    Cache cache = cacheOf(invocation);
    Function<GoRoot, BuildContext> context =
        root -> new BuildContext(invocation, toolchain, options, port, workspace, root, cache);
    if (!options.isLean()) {
      return context.apply(sourcesOf(invocation));
    }
    LeanBuilds.requireSupported(port);
    LeanRuntime lean = LeanRuntime.unpack(cache.generatedFolder());
    BuildContext bare = context.apply(lean.alone(GoRelease.VERSION));
    return programs.isPresent() && LeanBuilds.suffices(bare, programs.get())
        ? bare
        : context.apply(lean.within(sourcesOf(invocation)));
  }

  /** Returns Go's sources, fetching them if they are missing. Only a terminal is told of that. */
  public static GoRoot sourcesOf(Invocation invocation) throws IOException {
    PrintStream progress =
        invocation.host().isTerminal()
            ? invocation.err()
            : new PrintStream(OutputStream.nullOutputStream());
    Path sources = new GoSources(invocation.environment()).findOrFetch(progress);
    return GoRoot.open(sources, cacheOf(invocation).generatedFolder());
  }

  /** Returns the cache that JGOCACHE names, or else the user's. */
  public static Cache cacheOf(Invocation invocation) {
    Path standard = new GoSources(invocation.environment()).userCache().resolve("build");
    return new Cache(
        invocation.resolve(invocation.variable("JGOCACHE", standard.toString())).normalize());
  }

  public PackageLoader newLoader() {
    List<String> names = new ArrayList<>(options.tagList());
    if (isBare()) {
      names.add(LeanRuntime.BARE_TAG);
    }
    BuildTags tags = new BuildTags(port, names);
    return new PackageLoader(goRoot, workspace, tags, cache, toolchain.indexes());
  }

  /** Starts a key with what every output depends on. */
  Key.Builder newKey(String kind) {
    return Key.of(kind)
        .add(toolchain.toolbox().buildHash())
        .add(goRoot.version())
        .add(port.variables().values())
        .add(options.trimPath ? "" : goRoot.path().toString());
  }

  /** Returns what compile and asm need for the build mode. Only ELF has two kinds of code. */
  List<String> codeFlags() {
    return options.buildMode(port).equals("pie") && port.os().equals("linux")
        ? List.of("-shared")
        : List.of();
  }

  /** Tells whether the build has the lean runtime and none of Go's sources. */
  boolean isBare() {
    return cache.holds(goRoot.path());
  }
}
