package jgo.driver.build;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.load.GoPackage;
import jgo.driver.module.Workspace;
import jgo.driver.source.GoVersion;
import jgo.driver.source.Header.Mention;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.ToolException;
import jgo.runtimego.sources.GoRoot;

/**
 * The GODEBUG that is built into a program: the behaviour of the Go version that its module asks
 * for, amended by godebug directives and then by {@code //go:debug} lines.
 */
final class DebugDefaults {
  /** Older modules get this version's behaviour: it was the last without built-in defaults. */
  private static final int OLDEST_MINOR = 20;

  private static final String TABLE = "internal/godebugs/table.go";
  private static final Pattern TABLE_ROW =
      Pattern.compile(
          "(?m)^\\s*\\{Name: \"(\\w+)\", Package:(?:.*Changed: (\\d+), Old: \"([^\"]*)\")?");

  private DebugDefaults() {}

  static String of(GoPackage main, Workspace workspace, GoRoot goRoot) throws IOException {
    SortedMap<String, String> settings = new TreeMap<>();
    workspace.debugSettings().forEach(setting -> add(settings, setting, "godebug"));
    for (SourceFile file : main.files().go()) {
      for (Mention mention : file.header().debugSettings()) {
        add(settings, mention.text(), file.place(mention));
      }
    }
    GoVersion version = main.isStandard() ? GoVersion.CURRENT : workspace.goVersion();
    String chosen = settings.remove("default");
    if (chosen != null) {
      version =
          GoVersion.parse(chosen.replaceFirst("^go", ""))
              .orElseThrow(
                  () -> new ToolException("godebug default=" + chosen + " is not a Go version"));
    }
    if (!settings.isEmpty() || !version.equals(GoVersion.CURRENT)) {
      addOldBehaviour(settings, Math.max(version.minor(), OLDEST_MINOR), goRoot);
    }
    return Joiner.on(',').withKeyValueSeparator('=').join(settings);
  }

  private static void add(SortedMap<String, String> settings, String setting, String place) {
    if (!setting.matches("[^=,\\s]+=[^,\\s]*")) {
      throw new ToolException(place + ": want key=value, have \"" + setting + "\"");
    }
    String[] parts = setting.split("=", 2);
    settings.put(parts[0], parts[1]);
  }

  private static void addOldBehaviour(SortedMap<String, String> settings, int minor, GoRoot goRoot)
      throws IOException {
    Set<String> unknown = new HashSet<>(settings.keySet());
    Matcher row = TABLE_ROW.matcher(Files.readString(goRoot.sources().resolve(TABLE)));
    while (row.find()) {
      unknown.remove(row.group(1));
      if (row.group(2) != null && minor < Integer.parseInt(row.group(2))) {
        settings.putIfAbsent(row.group(1), row.group(3));
      }
    }
    if (!unknown.isEmpty()) {
      throw new ToolException("unknown godebug setting " + String.join(", ", unknown));
    }
  }
}
