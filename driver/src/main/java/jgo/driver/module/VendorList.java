package jgo.driver.module;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.source.GoVersion;

/** Reads vendor/modules.txt. */
final class VendorList {
  private static final Pattern MODULE =
      Pattern.compile("# (\\S+) (v\\S+)(?: => (.+?)(?: (v\\S+))?)?");
  private static final Pattern GO_VERSION = Pattern.compile("## (?:.*; )?go ([^;]+).*");

  private VendorList() {}

  static List<GoModule> read(Path file) throws IOException {
    List<GoModule> modules = new ArrayList<>();
    for (String line : ModuleFile.lines(file)) {
      Matcher module = MODULE.matcher(line.strip());
      Matcher goVersion = GO_VERSION.matcher(line.strip());
      if (module.matches()) {
        ModuleVersion id = new ModuleVersion(module.group(1), module.group(2));
        ModuleVersion replacement =
            module.group(3) == null
                ? null
                : new ModuleVersion(
                    module.group(3), module.group(4) == null ? "" : module.group(4));
        modules.add(
            new GoModule(id, replacement, file.resolveSibling(id.path()), GoVersion.UNSTATED));
      } else if (goVersion.matches() && !modules.isEmpty()) {
        GoModule last = modules.removeLast();
        GoVersion version = GoVersion.parse(goVersion.group(1)).orElse(GoVersion.UNSTATED);
        modules.add(new GoModule(last.id(), last.replacement(), last.folder(), version));
      }
    }
    return modules;
  }
}
