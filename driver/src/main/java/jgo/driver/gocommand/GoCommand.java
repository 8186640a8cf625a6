package jgo.driver.gocommand;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.Lock;
import jgo.driver.Frontend;
import jgo.driver.HostBuilder;
import jgo.driver.Jgo;
import jgo.driver.build.BuildContext;
import jgo.driver.build.Script;
import jgo.driver.build.Toolchain;
import jgo.driver.cache.Cache;
import jgo.driver.cache.Expiry;
import jgo.driver.cache.Key;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.runtimego.sources.GoRoot;

/**
 * Runs the go command from a GOROOT in jgo's cache, which the first use sets up. That root links to
 * Go's sources; its programs are built by jgo, and its compile, asm and link call jgo.
 */
public final class GoCommand {
  /** The parts of a GOROOT that programs read, apart from the sources and the headers. */
  private static final List<String> LINKED_PARTS =
      List.of("VERSION", "go.env", "api", "doc", "lib", "misc", "test");

  private static final List<String> COMMANDS = List.of("cmd/go", "cmd/gofmt");

  /** The go command builds any other tool when it is asked for. */
  private static final List<String> HELPERS =
      List.of("cmd/cover", "cmd/fix", "cmd/preprofile", "cmd/vet");

  private final HostBuilder builder;
  private final GoRoot sources;
  private final Path launcher;
  private final Path root;

  private GoCommand(HostBuilder builder, GoRoot sources, Path launcher, Path root) {
    this.builder = builder;
    this.sources = sources;
    this.launcher = launcher;
    this.root = root;
  }

  public static int run(Jgo jgo, Toolchain toolchain, Invocation invocation, Frontend frontend)
      throws IOException {
    Path launcher =
        frontend
            .launcher()
            .orElseThrow(() -> new ToolException("jgo go must be started by bin/jgo"))
            .toRealPath();
    Cache cache = BuildContext.cacheOf(invocation);
    GoRoot sources = BuildContext.sourcesOf(invocation);
    Key key =
        Key.of("go command")
            .add(toolchain.toolbox().buildHash())
            .add(sources.path().toString())
            .add(sources.version())
            .add(launcher.toString())
            .build();
    Path root = cache.file(key, "go");
    Path entry = cache.file(key, "run");
    new Expiry(cache, Instant.now()).renew(key);
    Lock lock = toolchain.outputLocks().get(entry);
    lock.lock();
    try {
      // The entry is written last, so it vouches for the rest.
      if (!Files.exists(entry)) {
        invocation.err().println("jgo: building the go command, once");
        new GoCommand(new HostBuilder(jgo, invocation, frontend), sources, launcher, root)
            .install(entry);
      }
    } finally {
      lock.unlock();
    }
    return frontend.execute(entry.toString(), invocation.arguments(), invocation);
  }

  private void install(Path entry) throws IOException {
    Platform host = Platform.host();
    Path tools =
        Files.createDirectories(root.resolve("pkg/tool/" + host.os() + "_" + host.architecture()));
    for (String part : LINKED_PARTS) {
      link(root.resolve(part), sources.path().resolve(part));
    }
    link(root.resolve("src"), sources.completeSources());
    link(root.resolve("pkg/include"), sources.includeFolder());
    builder.build(root, root.resolve("bin") + "/", COMMANDS);
    builder.build(root, tools + "/", HELPERS);
    for (String tool : Toolbox.BUILD_TOOLS) {
      script(tools.resolve(tool), "exec " + Script.quote(launcher) + " tool " + tool);
    }
    script(
        entry,
        "GOROOT="
            + Script.quote(root)
            + " CGO_ENABLED=0 GOTOOLCHAIN=local exec "
            + Script.quote(root.resolve("bin/go")));
  }

  private static void link(Path name, Path target) throws IOException {
    if (Files.exists(target) && !Files.isSymbolicLink(name)) {
      Files.createSymbolicLink(name, target);
    }
  }

  private static void script(Path file, String command) throws IOException {
    ToolFiles.writeExecutable(file, ("#!/bin/sh\n" + command + " \"$@\"\n").getBytes(UTF_8));
  }
}
