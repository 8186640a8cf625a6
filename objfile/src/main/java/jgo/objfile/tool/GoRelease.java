package jgo.objfile.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Facts that every tool must share with the pinned Go release. */
public final class GoRelease {
  public static final String VERSION = "go1.26.3";

  /** The FuncID of a function that the runtime does not treat specially. */
  public static final int FUNC_ID_NORMAL = 0;

  /** The FuncID of generated forwarders, which tracebacks and recover skip. */
  public static final int FUNC_ID_WRAPPER = 23;

  /** The runtime's special functions, in the order of their FuncIDs, from 1. */
  private static final List<String> SPECIAL_FUNCTIONS =
      words(
          """
          abort asmcgocall asyncPreempt cgocallback corostart debugCallV2 gcBgMarkWorker goexit
          gogo gopanic handleAsyncEvent mcall morestack mstart panicwrap rt0_go main runFinalizers
          runCleanups sigpanic systemstack systemstack_switch deferreturn
          """);

  private static final Set<String> RUNTIME_PACKAGES =
      Set.copyOf(
          words(
              """
              runtime internal/runtime/atomic internal/runtime/cgroup internal/runtime/exithook
              internal/runtime/gc internal/runtime/gc/scan internal/runtime/maps
              internal/runtime/math internal/runtime/sys internal/runtime/syscall/linux
              internal/runtime/syscall/windows internal/abi internal/bytealg internal/byteorder
              internal/chacha8rand internal/coverage/rtcov internal/cpu internal/goarch
              internal/godebugs internal/goexperiment internal/goos internal/profilerecord
              internal/strconv internal/stringslite
              """));

  /** The packages that run before they can register for coverage, in the order of their numbers. */
  private static final List<String> COVERED_EARLY =
      words(
          """
          internal/asan internal/byteorder internal/coverage/rtcov internal/cpu internal/bytealg
          internal/goarch internal/abi internal/chacha8rand internal/godebugs internal/goexperiment
          internal/goos internal/msan internal/profilerecord internal/race internal/runtime/atomic
          internal/runtime/exithook internal/runtime/gc internal/runtime/math internal/runtime/sys
          internal/runtime/maps internal/runtime/syscall/linux internal/runtime/syscall/windows
          internal/runtime/cgroup internal/strconv internal/stringslite runtime
          """);

  private GoRelease() {}

  /** Returns the number that the cover tool has fixed for a package, or -1 if it has none. */
  public static int coverageIdentity(String packagePath) {
    return -2 - COVERED_EARLY.indexOf(packagePath);
  }

  /** Returns the experiments that are on by default, in the order of the object header. */
  public static List<String> experiments(Platform platform) {
    boolean registers = !Set.of("386", "arm").contains(platform.architecture());
    return words(
        (registers ? "regabiwrappers regabiargs " : "")
            + (hasDwarf5(platform) ? "dwarf5 " : "")
            + "greenteagc randomizedheapbase64");
  }

  public static boolean hasDwarf5(Platform platform) {
    return !platform.os().equals("darwin");
  }

  /** Returns the first line of every object and of export data, without its newline. */
  public static String objectHeader(Platform platform) {
    String level =
        switch (platform.architecture()) {
          case "amd64" -> " GOAMD64=v1";
          case "arm64" -> " GOARM64=v8.0";
          case "386" -> " GO386=sse2";
          case "arm" -> " GOARM=7,hardfloat";
          default -> "";
        };
    String target = platform.os() + " " + platform.architecture();
    String experiments = String.join(",", experiments(platform));
    return "go object " + target + " " + VERSION + level + " X:" + experiments;
  }

  /** Returns the import path that a symbol's name starts with, if it belongs to a package. */
  public static Optional<String> packageOf(String symbol) {
    // Type arguments and receivers may name other packages.
    int end = CharMatcher.anyOf("[(:").indexIn(symbol + "[");
    int dot = symbol.indexOf('.', symbol.lastIndexOf('/', end) + 1);
    if (dot <= 0 || dot > end || symbol.startsWith("$")) {
      return Optional.empty();
    }
    return Optional.of(symbol.substring(0, dot).replace("%2e", "."));
  }

  /** Returns what stands before the dot in the names of a package's symbols. */
  public static String symbolPrefix(String importPath) {
    StringBuilder prefix = new StringBuilder();
    byte[] bytes = importPath.getBytes(UTF_8);
    int slashesAhead = importPath.length() - importPath.replace("/", "").length();
    for (byte next : bytes) {
      slashesAhead -= next == '/' ? 1 : 0;
      boolean printable = next > ' ' && next < 0x7f && next != '%' && next != '"';
      if (printable && (next != '.' || slashesAhead > 0)) {
        prefix.append((char) next);
      } else {
        prefix.append('%').append(HexFormat.of().toHexDigits(next));
      }
    }
    return prefix.toString();
  }

  /** Returns the FuncID that a function has by virtue of its symbol's name. */
  public static int funcId(String symbolName) {
    String prefix = "runtime.";
    return symbolName.startsWith(prefix)
        ? SPECIAL_FUNCTIONS.indexOf(symbolName.substring(prefix.length())) + 1
        : FUNC_ID_NORMAL;
  }

  /** Reports whether a package is compiled under the runtime's rules. */
  public static boolean isRuntimePackage(String importPath) {
    return RUNTIME_PACKAGES.contains(importPath);
  }

  /**
   * Applies the first matching rule of {@code -trimpath} to an absolute file name.
   *
   * @param rules {@code prefix} or {@code prefix=>replacement}, separated by semicolons
   */
  public static String trimPath(String file, String rules) {
    for (String rule : rules.split(";")) {
      int arrow = rule.lastIndexOf("=>");
      String prefix = arrow < 0 ? rule : rule.substring(0, arrow);
      String replacement = arrow < 0 ? "" : rule.substring(arrow + 2);
      if (prefix.isEmpty()) {
        continue;
      }
      if (file.equals(prefix)) {
        return replacement.isEmpty() ? "??" : replacement;
      }
      if (file.startsWith(prefix + "/")) {
        return replacement + file.substring(prefix.length() + (replacement.isEmpty() ? 1 : 0));
      }
    }
    return file;
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
