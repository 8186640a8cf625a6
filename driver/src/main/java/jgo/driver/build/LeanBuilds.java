package jgo.driver.build;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import jgo.driver.load.GoPackage;
import jgo.driver.source.Port;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.runtimego.lean.LeanRuntime;

/** Decides what a build with the lean runtime needs. */
final class LeanBuilds {
  /** Finds the keyword. Comments and literals match too, so that what is in them is passed over. */
  private static final Pattern MAP_KEYWORD =
      Pattern.compile(
          """
          // [^\\n]*+ | /\\* .*? \\*/ | ` [^`]*+ `
          | " (?: [^"\\\\\\n]++ | \\\\. )*+ " | ' (?: [^'\\\\\\n] | \\\\. )*+ '
          | \\b (map) \\b
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private LeanBuilds() {}

  static void requireSupported(Port port) {
    String platform = port.os() + "/" + port.architecture().name();
    if (!LeanRuntime.PLATFORMS.contains(platform)) {
      throw new ToolException(
          "the lean runtime is for %s, not %s: %s"
              .formatted(
                  String.join(" and ", LeanRuntime.PLATFORMS), platform, LeanRefusals.ADVICE));
    }
  }

  /**
   * Tells whether packages can be built without Go's sources. That depends on the packages alone,
   * so a program is the same whether or not the machine has those sources.
   */
  static boolean suffices(BuildContext bare, List<String> names) throws IOException {
    List<GoPackage> named;
    try {
      named = bare.newLoader().load(names, bare.invocation().directory());
    } catch (ToolException _) {
      return false; // It is a standard package that is missing, or else the error comes again.
    }
    if (named.isEmpty()
        || named.stream().anyMatch(GoPackage::isStandard)
        || !bare.workspace().debugSettings().isEmpty()) {
      return false;
    }
    for (GoPackage each : GoPackage.withDependencies(named)) {
      if (!each.isStandard() && needsGoSources(each)) {
        return false;
      }
    }
    return true;
  }

  /** Go's sources have the maps, the headers for assembly, and the list of GODEBUG settings. */
  private static boolean needsGoSources(GoPackage target) throws IOException {
    for (SourceFile file : target.files().go()) {
      if (!file.header().debugSettings().isEmpty()
          || mentionsMap(ToolFiles.readText(file.path()))) {
        return true;
      }
    }
    return !target.files().assembly().isEmpty();
  }

  static boolean mentionsMap(String source) {
    return MAP_KEYWORD.matcher(source).results().anyMatch(match -> match.group(1) != null);
  }
}
