package jgo.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jgo.link.write.ExecutableFormat;
import jgo.link.write.OutputOptions;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The linker's command line. */
final class LinkFlags {
  private static final int MAX_HOST_BUILD_ID = 32;
  private static final String GRAPHICAL = "windowsgui";
  private static final int DERIVED_HOST_BUILD_ID = 20;

  @Option(names = "-o", paramLabel = "file", description = "write output to file (default a.out)")
  String output = "a.out";

  @Option(names = "-importcfg", paramLabel = "file", description = "find packages through file")
  String importConfig = "";

  @Option(names = "-L", paramLabel = "directory", description = "search directory for packages")
  List<String> searchFolders = new ArrayList<>();

  @Option(names = "-buildmode", paramLabel = "mode", description = "exe (default) or pie")
  String buildMode = "exe";

  @Option(names = "-X", paramLabel = "importpath.name=value", description = "set a string variable")
  List<String> definitions = new ArrayList<>();

  @Option(names = "-s", description = "omit the symbol table, and DWARF unless -w=false")
  boolean strip;

  @Option(names = "-w", description = "omit DWARF")
  @Nullable Boolean omitDwarf;

  @Option(
      names = "-compressdwarf",
      defaultValue = "true",
      fallbackValue = "true",
      description = "compress DWARF (default true)")
  boolean compressDwarf = true;

  @Option(names = "-buildid", paramLabel = "id", description = "record id as Go's build id")
  String buildId = "";

  @Option(
      names = "-B",
      paramLabel = "note",
      description = "set the GNU build id: 0xHEX, gobuildid (default) or none")
  String hostBuildId = "";

  @Option(names = "-E", paramLabel = "symbol", description = "start the program at symbol")
  String entry = "";

  @Option(names = "-I", paramLabel = "file", description = "use file as the dynamic loader")
  String interpreter = "";

  @Option(names = "-dumpdep", description = "print why each symbol is kept")
  boolean dumpDependencies;

  @Option(
      names = "-why",
      paramLabel = "symbol",
      description = "print the shortest chain that keeps symbol; may be repeated")
  List<String> explained = new ArrayList<>();

  @Option(names = "-linkmode", hidden = true)
  String linkMode = "auto";

  @Option(names = "-H", paramLabel = "type", description = "windowsgui: start without a console")
  String headerType = "";

  // These ask for what is so already, or tune steps that this linker does not have.
  @Option(
      names = {"-f", "-g", "-e", "-d", "-bindnow", "-aslr", "-checklinkname", "-pruneweakmap"},
      hidden = true)
  boolean ignoredSwitch;

  @Option(
      names = {
        "-extld",
        "-extldflags",
        "-extar",
        "-libgcc",
        "-tmpdir",
        "-installsuffix",
        "-strictdups"
      },
      hidden = true)
  String ignoredValue = "";

  @Option(names = "-v", arity = "0..1", hidden = true)
  int ignoredCount;

  @Option(
      names = {"-race", "-msan", "-asan"},
      hidden = true)
  boolean sanitizer;

  @Option(names = "-linkshared", hidden = true)
  boolean linkShared;

  /** Refuses the flags that promise something which this linker cannot do. */
  void checkSupported(Platform platform, ExecutableFormat format) {
    refuseIf(buildMode.equals("pie") && !format.canMove(), "-buildmode=pie on " + platform);
    refuseIf(!List.of("exe", "pie").contains(buildMode), "-buildmode=" + buildMode);
    refuseIf(!List.of("auto", "internal").contains(linkMode), "-linkmode=" + linkMode);
    String system = headerType.equals(GRAPHICAL) ? "windows" : headerType;
    refuseIf(!List.of("", platform.os()).contains(system), "-H " + headerType + " on " + platform);
    refuseIf(sanitizer, "linking with -race, -msan or -asan");
    refuseIf(linkShared, "-linkshared");
  }

  boolean writesDwarf() {
    return !Objects.requireNonNullElse(omitDwarf, strip);
  }

  OutputOptions outputOptions() {
    return new OutputOptions(
        buildMode.equals("pie"),
        !strip,
        buildId,
        hostBuildId(),
        interpreter,
        headerType.equals(GRAPHICAL));
  }

  /** Returns the values that {@code -X} sets, by symbol name. */
  Map<String, byte[]> stringValues() {
    Map<String, byte[]> values = new LinkedHashMap<>();
    for (String definition : definitions) {
      int equals = definition.indexOf('=');
      int dot = definition.lastIndexOf('.', equals);
      if (dot < 0) {
        throw new ToolException("-X flag requires argument of the form importpath.name=value");
      }
      values.put(
          GoRelease.symbolPrefix(definition.substring(0, dot)) + definition.substring(dot, equals),
          definition.substring(equals + 1).getBytes(UTF_8));
    }
    return values;
  }

  private byte[] hostBuildId() {
    if (hostBuildId.equals("none") || (hostBuildId.isEmpty() && buildId.isEmpty())) {
      return new byte[0];
    }
    if (!hostBuildId.isEmpty() && !hostBuildId.equals("gobuildid")) {
      return parseHostBuildId();
    }
    if (buildId.isEmpty()) {
      throw new ToolException("-B gobuildid requires a Go build ID supplied via -buildid");
    }
    byte[] hash = Hashing.sha256().hashString(buildId, UTF_8).asBytes();
    return Arrays.copyOf(hash, DERIVED_HOST_BUILD_ID);
  }

  private byte[] parseHostBuildId() {
    if (!hostBuildId.startsWith("0x")) {
      throw new ToolException("-B argument must start with 0x: " + hostBuildId);
    }
    String digits = hostBuildId.substring(2);
    if (digits.length() > 2 * MAX_HOST_BUILD_ID) {
      throw new ToolException(
          "-B option too long (max " + 2 * MAX_HOST_BUILD_ID + " digits): " + hostBuildId);
    }
    if (digits.length() % 2 != 0) {
      throw new ToolException("-B argument must have even number of digits: " + hostBuildId);
    }
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw new ToolException("-B argument contains invalid hex digit: " + hostBuildId);
    }
    return HexFormat.of().parseHex(digits);
  }

  private static void refuseIf(boolean asked, String feature) {
    if (asked) {
      throw new ToolException(feature + " is not supported");
    }
  }
}
