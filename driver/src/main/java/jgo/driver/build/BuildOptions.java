package jgo.driver.build;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import jgo.driver.source.Port;
import jgo.objfile.tool.ToolException;
import picocli.CommandLine.Option;

/** The flags that build, run and importcfg share. */
public class BuildOptions {
  @Option(names = "-a", description = "rebuild packages that are up to date")
  boolean rebuildAll;

  @Option(names = "-x", description = "print each step as a shell command")
  boolean printCommands;

  @Option(names = "-work", description = "print the name of the work folder, and keep it")
  boolean keepWork;

  @Option(names = "-p", paramLabel = "n", description = "build n packages at once")
  int parallelism = Runtime.getRuntime().availableProcessors();

  @Option(names = "-tags", paramLabel = "list", description = "build tags, separated by commas")
  String tags = "";

  @Option(names = "-trimpath", description = "record import paths in place of folders")
  boolean trimPath;

  @Option(names = "-gcflags", paramLabel = "[pattern=]flags", description = "flags for compile")
  List<String> compilerFlags = new ArrayList<>();

  @Option(names = "-ldflags", paramLabel = "[pattern=]flags", description = "flags for link")
  List<String> linkerFlags = new ArrayList<>();

  @Option(
      names = "-runtime",
      paramLabel = "name",
      description = "standard (default), or lean for a small program with one thread")
  String runtime = "standard";

  @Option(
      names = "-buildmode",
      paramLabel = "mode",
      description = "exe, or pie for a program that the loader may move")
  String buildMode = "default";

  /** Returns the mode for the linker. */
  String buildMode(Port port) {
    return switch (buildMode) {
      case "default" -> port.buildMode();
      case "exe", "pie" -> buildMode;
      default ->
          throw new ToolException("unsupported -buildmode=" + buildMode + ": want exe or pie");
    };
  }

  boolean isLean() {
    return switch (runtime) {
      case "standard" -> false;
      case "lean" -> true;
      default -> throw new ToolException("unknown -runtime=" + runtime + ": want standard or lean");
    };
  }

  List<String> tagList() {
    return Splitter.on(',').omitEmptyStrings().splitToList(tags.replace(' ', ','));
  }
}
