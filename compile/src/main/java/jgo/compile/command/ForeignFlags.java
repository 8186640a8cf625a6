package jgo.compile.command;

import java.util.List;
import java.util.Set;
import jgo.objfile.tool.ToolException;
import picocli.CommandLine.Option;

/**
 * The flags of gc that have no counterpart here. Those that only tune or debug gc do nothing; those
 * that promise something of the output are refused.
 */
final class ForeignFlags {
  /** The settings of {@code -d} that add checks or calls to the compiled code. */
  private static final Set<String> INSTRUMENTATION =
      Set.of("checkptr", "libfuzzer", "maymorestack");

  @Option(
      names = {
        "-%",
        "-E",
        "-K",
        "-L",
        "-W",
        "-clobberdead",
        "-clobberdeadreg",
        "-dwarfbasentries",
        "-dwarflocationlists",
        "-errorurl",
        "-j",
        "-live",
        "-r",
        "-smallframes",
        "-t",
        "-v",
        "-w"
      },
      arity = "0..1",
      hidden = true)
  int ignoredSwitch;

  @Option(
      names = {
        "-bench",
        "-blockprofile",
        "-cpuprofile",
        "-gendwarfinl",
        "-installsuffix",
        "-memprofile",
        "-memprofilerate",
        "-mutexprofile",
        "-pgoprofile",
        "-traceprofile"
      },
      hidden = true)
  String ignoredValue = "";

  @Option(names = "-race", hidden = true)
  boolean race;

  @Option(names = "-msan", hidden = true)
  boolean memorySanitizer;

  @Option(names = "-asan", hidden = true)
  boolean addressSanitizer;

  @Option(names = "-dynlink", hidden = true)
  boolean dynamicLinking;

  @Option(names = "-linkshared", hidden = true)
  boolean sharedLibraries;

  @Option(names = "-spectre", hidden = true)
  String spectre = "";

  @Option(names = "-json", hidden = true)
  String json = "";

  void refuseUnsupported(List<String> debugSettings) {
    refuse(race, "-race", "build without -race");
    refuse(memorySanitizer, "-msan", "build without -msan");
    refuse(addressSanitizer, "-asan", "build without -asan");
    refuse(dynamicLinking, "-dynlink", "build with -buildmode=exe or pie");
    refuse(sharedLibraries, "-linkshared", "build without -linkshared");

    refuse(!spectre.isEmpty(), "-spectre", "build without it");
    refuse(!json.isEmpty(), "-json", "use -m to see optimization decisions");
    for (String setting : debugSettings) {
      String name = setting.split("[=:]", 2)[0];
      refuse(
          INSTRUMENTATION.contains(name) && !setting.equals(name + "=0"),
          "-d=" + name,
          "build without it");
    }
  }

  /** The go command passes no flag for cgo, but only the files that cgo wrote. */
  static void refuseCgo(List<String> files) {
    refuse(
        files.stream().anyMatch(file -> file.endsWith("_cgo_gotypes.go")),
        "cgo",
        "set CGO_ENABLED=0");
  }

  private static void refuse(boolean given, String flag, String advice) {
    if (given) {
      throw new ToolException(flag + " is not supported; " + advice + ", or use gc");
    }
  }
}
