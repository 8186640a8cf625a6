package jgo.compile.command;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.compile.check.CheckOptions;
import jgo.compile.inspect.Stage;
import jgo.compile.lower.Debugging;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.ToolException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The compiler's flags. */
final class Options {
  private static final Pattern LANGUAGE =
      Pattern.compile("go1(?:\\.(0|[1-9]\\d{0,5})(?:\\.\\d+)?)?");

  @Option(names = "-B", arity = "0..1", description = "leave out bounds checks")
  int noBoundsChecks;

  @Option(
      names = "-wb",
      defaultValue = "true",
      fallbackValue = "true",
      description =
          "emit write barriers, which only the lean runtime can do without (default true)")
  boolean writeBarriers = true;

  @Option(names = "-C", arity = "0..1", description = "print no columns in messages")
  int noColumns;

  @Option(
      names = "-D",
      paramLabel = "path",
      description = "the path that relative imports start from")
  String localPrefix = "";

  @Option(
      names = "-I",
      paramLabel = "folder",
      description = "look for imported packages here; may be repeated")
  List<String> importFolders = new ArrayList<>();

  @Option(names = "-N", arity = "0..1", description = "do not optimize")
  int noOptimization;

  @Option(
      names = "-S",
      arity = "0..1",
      description = "print the assembly and machine code; -S=2 adds the source")
  int listing;

  @Option(names = "-+", description = "compile under the rules of the runtime")
  boolean runtime;

  @Option(
      names = "-asmhdr",
      paramLabel = "file",
      description = "write constants and struct layouts for assembly")
  String assemblyHeader = "";

  @Option(names = "-buildid", paramLabel = "id", description = "record this build id")
  String buildId = "";

  @Option(
      names = "-c",
      paramLabel = "count",
      description = "compile functions on this many threads")
  int threads = 1;

  @Option(names = "-complete", description = "the package has no assembly")
  boolean complete;

  @Option(
      names = "-coveragecfg",
      paramLabel = "file",
      description = "register the counters that go tool cover added")
  String coverageConfig = "";

  @Option(
      names = "-d",
      paramLabel = "list",
      description = "debug settings; ssa/check/on verifies each pass")
  List<String> debugSettings = new ArrayList<>();

  @Option(
      names = "-dump",
      split = ",",
      paramLabel = "stages",
      description = "print the package as tokens, syntax, typed or ssa")
  List<String> dumps = new ArrayList<>();

  @Option(names = "-dwarf", description = "write DWARF (default true)")
  boolean dwarf = true;

  @Option(names = "-e", arity = "0..1", description = "report every error, not only the first ten")
  int allErrors;

  @Option(
      names = "-embedcfg",
      paramLabel = "file",
      description = "read the files of go:embed patterns from here")
  String embedConfig = "";

  @Option(names = "-env", paramLabel = "key=value", description = "set an environment variable")
  Map<String, String> environment = new HashMap<>();

  @Option(
      names = "-goversion",
      paramLabel = "version",
      description = "fail unless this is the release of Go")
  String goVersion = "";

  @Option(
      names = "-importcfg",
      paramLabel = "file",
      description = "read the files of imported packages from here")
  String importConfig = "";

  @Option(names = "-l", arity = "0..1", description = "do not inline")
  int inlining;

  @Option(
      names = "-lang",
      paramLabel = "version",
      description = "the language version, such as go1.21")
  String language = "";

  @Option(
      names = "-linkobj",
      paramLabel = "file",
      description = "write the object here, and only export data to -o")
  String linkerOutput = "";

  @Option(
      names = "-m",
      arity = "0..1",
      description = "print optimization decisions; -m=2 gives reasons")
  int remarkLevel;

  @Option(names = "-nolocalimports", description = "refuse relative imports")
  boolean noLocalImports;

  @Option(names = "-o", paramLabel = "file", description = "output file; x.o for x.go by default")
  String output = "";

  @Option(
      names = "-p",
      paramLabel = "path",
      description = "the package's import path; its name by default")
  String packagePath = "";

  @Option(names = "-pack", description = "name the default output x.a")
  boolean pack;

  @Option(names = "-shared", description = "make position-independent code")
  boolean shared;

  @Option(names = "-std", description = "the package is in the standard library")
  boolean standard;

  @Option(
      names = "-symabis",
      paramLabel = "file",
      description = "read the output of asm -gensymabis")
  String symbolAbis = "";

  @Option(
      names = "-trimpath",
      paramLabel = "rules",
      description = "rewrite recorded file names: prefix[=>new];...")
  String trimPath = "";

  @Mixin ForeignFlags foreign = new ForeignFlags();

  /** Refuses flags that cannot be honoured. */
  void validate() {
    foreign.refuseUnsupported(debugSettings());
    if (!goVersion.isEmpty() && !goVersion.equals(GoRelease.VERSION)) {
      throw new ToolException(
          "version \"%s\" does not match go tool version \"%s\""
              .formatted(GoRelease.VERSION, goVersion));
    }
    if (threads < 1) {
      throw new ToolException("-c must be at least 1, got " + threads);
    }
  }

  /** Returns the N of {@code -lang=go1.N}. */
  int languageVersion() {
    if (language.isEmpty()) {
      return CheckOptions.LATEST_VERSION;
    }
    Matcher matcher = LANGUAGE.matcher(language);
    String invalid = "invalid value \"" + language + "\" for -lang: ";
    if (!matcher.matches()) {
      throw new ToolException(invalid + "should be something like \"go1.12\"");
    }
    int version = matcher.group(1) == null ? 0 : Integer.parseInt(matcher.group(1));
    if (version > CheckOptions.LATEST_VERSION) {
      throw new ToolException(
          invalid + "max known version is \"go1." + CheckOptions.LATEST_VERSION + "\"");
    }
    return version;
  }

  /** One {@code -l} turns inlining off; to gc, more of them ask for more inlining. */
  boolean inlines() {
    return inlining != 1;
  }

  Set<Stage> dumpedStages() {
    Set<Stage> stages = EnumSet.noneOf(Stage.class);
    for (String name : dumps) {
      stages.add(
          Enums.getIfPresent(Stage.class, name.toUpperCase(Locale.ROOT))
              .toJavaUtil()
              .orElseThrow(
                  () ->
                      new ToolException(
                          "-dump takes tokens, syntax, typed or ssa, not \"" + name + "\"")));
    }
    return stages;
  }

  Debugging debugging() {
    if (!dwarf) {
      return Debugging.NONE;
    }
    return noOptimization > 0 && !inlines() ? Debugging.KEEP_VARIABLES : Debugging.DESCRIBE;
  }

  boolean verifies() {
    return debugSettings().contains("ssa/check/on");
  }

  private List<String> debugSettings() {
    return Splitter.on(',').omitEmptyStrings().splitToList(String.join(",", debugSettings));
  }
}
