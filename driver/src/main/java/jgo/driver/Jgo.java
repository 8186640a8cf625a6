package jgo.driver;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import jgo.driver.build.BuildContext;
import jgo.driver.build.Script;
import jgo.driver.build.Toolchain;
import jgo.driver.gocommand.GoCommand;
import jgo.driver.server.ServerCommand;
import jgo.driver.source.Port;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.InternalFault;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolExit;
import jgo.objfile.tool.ToolRunner;

/**
 * The jgo command. Any number of threads may run commands on one instance; where their builds
 * overlap, each package is compiled once.
 */
public final class Jgo implements Tool {
  private static final String USAGE =
      """
      usage: jgo COMMAND [ARGUMENTS]

        build [flags] [packages|files]             compile packages and link programs
        run [flags] package|files [arguments]      build a program and run it
        importcfg [flags] [packages]               build packages and say where their archives are
        tool compile|asm|link|nm|pack|buildid ...  run one tool
        toolexec TOOL ...                          for go build -toolexec='jgo toolexec'
        go ...                                     run the go command, built by jgo, on jgo's tools
        env [NAME...]                              print the settings in force
        version                                    print the version
        clean                                      empty the build cache
        server status|stop                         ask about, or end, the warm server
        completion                                 print a completion script for bash and zsh

      jgo build -help lists the flags.
      """;
  private static final int USAGE_EXIT_CODE = 2;

  private final Toolchain toolchain;

  public Jgo(Toolbox toolbox) {
    this.toolchain = new Toolchain(toolbox);
  }

  @Override
  public int run(Invocation invocation) {
    return run(invocation, Frontend.EMBEDDED);
  }

  /** Runs a command on behalf of a user's process. */
  public int run(Invocation invocation, Frontend frontend) {
    try {
      return ToolRunner.run("jgo", invocation, () -> dispatch(invocation, frontend));
    } catch (RuntimeException | AssertionError e) {
      return InternalFault.report("jgo: internal error", e, invocation);
    }
  }

  private int dispatch(Invocation whole, Frontend frontend) throws IOException {
    String command = firstArgument(whole);
    Invocation invocation =
        withoutFirstArgument(whole)
            .withHost(new DriverHost(whole, toolchain, frontend.isTerminal()));
    BuildCommands builds = new BuildCommands(invocation, toolchain, frontend);
    return switch (command) {
      case "build" -> builds.build();
      case "run" -> builds.run();
      case "importcfg" -> builds.importConfiguration();
      case "tool" -> tool(firstArgument(invocation), withoutFirstArgument(invocation));
      case "toolexec" ->
          toolexec(firstArgument(invocation), withoutFirstArgument(invocation), frontend);
      case "go" -> GoCommand.run(this, toolchain, invocation, frontend);
      case "env" -> printEnvironment(invocation);
      case "version" -> printVersion(invocation);
      case "server" -> ServerCommand.run(this, invocation);
      case "completion" -> {
        invocation.out().print(Completion.script(toolchain.toolbox()));
        yield 0;
      }
      case "clean" -> clean(invocation);
      case "help", "-h", "-help", "--help" -> {
        invocation.out().print(USAGE);
        yield 0;
      }
      default -> throw usage(invocation, "jgo: unknown command \"" + command + "\"\n");
    };
  }

  private int tool(String name, Invocation invocation) {
    AtomicInteger exitCode = new AtomicInteger(1);
    Toolchain.runOnThreads(
        1,
        () ->
            exitCode.set(
                ToolRunner.run(
                    "jgo", invocation, () -> toolchain.toolbox().run(name, invocation))));
    return exitCode.get();
  }

  private int toolexec(String program, Invocation invocation, Frontend frontend)
      throws IOException {
    String name = new File(program).getName().replaceFirst("\\.exe$", "");
    return Toolbox.BUILD_TOOLS.contains(name)
        ? tool(name, invocation)
        : frontend.execute(program, invocation.arguments(), invocation);
  }

  private int printEnvironment(Invocation invocation) {
    SortedMap<String, String> settings = Port.of(invocation).variables();
    settings.put("CGO_ENABLED", "0");
    settings.put("GOROOT", invocation.host().goRoot().map(Path::toString).orElse(""));
    settings.put("GOVERSION", GoRelease.VERSION);
    settings.put("JGOCACHE", BuildContext.cacheOf(invocation).root().toString());
    if (invocation.arguments().isEmpty()) {
      settings.forEach((name, value) -> invocation.out().println(name + "=" + Script.quote(value)));
    }
    invocation
        .arguments()
        .forEach(name -> invocation.out().println(settings.getOrDefault(name, "")));
    return 0;
  }

  private int printVersion(Invocation invocation) {
    requireNoArguments(invocation);
    String build = "jgo-" + toolchain.toolbox().buildHash();
    invocation
        .out()
        .println("jgo version " + GoRelease.VERSION + " " + build + " " + Platform.of(invocation));
    return 0;
  }

  private static int clean(Invocation invocation) throws IOException {
    requireNoArguments(invocation);
    BuildContext.cacheOf(invocation).clean();
    return 0;
  }

  private static void requireNoArguments(Invocation invocation) {
    if (!invocation.arguments().isEmpty()) {
      throw usage(invocation, "jgo: unexpected argument \"" + firstArgument(invocation) + "\"\n");
    }
  }

  private static String firstArgument(Invocation invocation) {
    if (invocation.arguments().isEmpty()) {
      throw usage(invocation, "");
    }
    return invocation.arguments().getFirst();
  }

  private static Invocation withoutFirstArgument(Invocation invocation) {
    List<String> arguments = invocation.arguments();
    return invocation.withArguments(arguments.subList(1, arguments.size()));
  }

  private static ToolExit usage(Invocation invocation, String complaint) {
    invocation.err().print(complaint + USAGE);
    return new ToolExit(USAGE_EXIT_CODE);
  }
}
