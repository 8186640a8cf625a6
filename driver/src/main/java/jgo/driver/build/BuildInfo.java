package jgo.driver.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import jgo.driver.load.GoPackage;
import jgo.driver.module.GoModule;
import jgo.driver.module.ModuleVersion;
import jgo.driver.source.Port;

/** The text that runtime/debug.ReadBuildInfo and {@code go version -m} read from a program. */
final class BuildInfo {
  private static final byte[] OPENING = HexFormat.of().parseHex("3077af0c9274080241e1c107e6d618e6");
  private static final byte[] CLOSING = HexFormat.of().parseHex("f932433186182072008242104116d8f2");

  private final StringBuilder text = new StringBuilder();

  private BuildInfo() {}

  /** Returns the text between its two markers, as the Go string of an importcfg's modinfo line. */
  static String literal(BuildContext context, GoPackage main, String debugDefaults)
      throws IOException {
    BuildInfo info = new BuildInfo();
    info.line("path", main.importPath());
    info.modules(main, context.workspace().checksums());
    info.settings(context.options(), context.port(), debugDefaults);
    return "\""
        + escape(OPENING)
        + escape(info.text.toString().getBytes(UTF_8))
        + escape(CLOSING)
        + "\"";
  }

  private void modules(GoPackage main, Map<String, String> checksums) {
    SortedMap<String, GoModule> used = new TreeMap<>();
    for (GoPackage dependency : GoPackage.withDependencies(List.of(main))) {
      GoModule module = dependency.module();
      if (module != null) {
        used.put(module.path(), module);
      }
    }
    GoModule own = main.module();
    if (own != null) {
      module("mod", used.remove(own.path()), checksums);
    }
    used.values().forEach(module -> module("dep", module, checksums));
  }

  private void module(String kind, GoModule module, Map<String, String> checksums) {
    ModuleVersion replacement = module.replacement();
    if (replacement == null) {
      line(
          kind,
          module.path(),
          version(module.id()),
          checksums.getOrDefault(module.id().toString(), ""));
    } else {
      line(kind, module.path(), version(module.id()));
      line(
          "=>",
          replacement.path(),
          version(replacement),
          checksums.getOrDefault(replacement.toString(), ""));
      line();
    }
  }

  private static String version(ModuleVersion id) {
    return id.version().isEmpty() ? "(devel)" : id.version();
  }

  private void settings(BuildOptions options, Port port, String debugDefaults) {
    setting("-buildmode", options.buildMode(port));
    setting("-compiler", "gc");
    setting("-gcflags", options.compilerFlags.isEmpty() ? "" : options.compilerFlags.getLast());
    if (!options.trimPath) { // Linker flags often name folders.
      setting("-ldflags", options.linkerFlags.isEmpty() ? "" : options.linkerFlags.getLast());
    }
    setting("-runtime", options.isLean() ? "lean" : "");
    setting("-tags", String.join(",", options.tagList()));
    setting("-trimpath", options.trimPath ? "true" : "");
    setting("DefaultGODEBUG", debugDefaults);
    setting("CGO_ENABLED", "0");
    setting("GOARCH", port.architecture().name());
    setting("GOOS", port.os());
    setting(port.architecture().levelVariable(), port.level());
  }

  private void setting(String name, String value) {
    if (!value.isEmpty()) {
      boolean plain = CharMatcher.anyOf(" \t\r\n\"`").matchesNoneOf(value);
      line("build", name + "=" + (plain ? value : "\"" + escape(value.getBytes(UTF_8)) + "\""));
    }
  }

  private void line(String... fields) {
    text.append(String.join("\t", fields)).append('\n');
  }

  private static String escape(byte[] bytes) {
    StringBuilder escaped = new StringBuilder();
    for (byte value : bytes) {
      int special = "\t\n\"\\".indexOf(value);
      if (special >= 0) {
        escaped.append('\\').append("tn\"\\".charAt(special));
      } else if (value >= ' ' && value <= '~') {
        escaped.append((char) value);
      } else {
        escaped.append("\\x").append(HexFormat.of().toHexDigits(value));
      }
    }
    return escaped.toString();
  }
}
