package jgo.driver.module;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jgo.driver.source.GoVersion;
import jgo.driver.source.Words;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/** A go.mod or go.work file as a list of directives, with blocks flattened. */
record ModuleFile(Path path, List<Directive> directives) {
  /** One line, such as {@code require example.com/m v1.0.0}. */
  record Directive(String place, String verb, List<String> arguments) {
    /** Returns an argument that the directive must have. */
    String argument(int index) {
      if (index < 0 || index >= arguments.size()) {
        throw error("malformed " + verb + " directive");
      }
      return arguments.get(index);
    }

    ToolException error(String message) {
      return new ToolException(place + ": " + message);
    }
  }

  static ModuleFile read(Path path) throws IOException {
    List<Directive> directives = new ArrayList<>();
    String block = null;
    int number = 0;
    for (String line : lines(path)) {
      String place = path + ":" + ++number;
      List<String> words = split(line, place);
      if (words.isEmpty()) {
        continue;
      }
      if (block != null) {
        if (words.getFirst().equals(")")) {
          block = null;
        } else {
          directives.add(new Directive(place, block, words));
        }
      } else if (words.size() > 1 && words.get(1).equals("(")) {
        block = words.getLast().equals(")") ? null : words.getFirst();
      } else {
        directives.add(new Directive(place, words.getFirst(), words.subList(1, words.size())));
      }
    }
    if (block != null) {
      throw new ToolException(path + ":" + number + ": unterminated " + block + " block");
    }
    return new ModuleFile(path, directives);
  }

  /** Returns the lines of a text file, however its editor ended and marked them. */
  static List<String> lines(Path path) throws IOException {
    return ToolFiles.readText(path).lines().toList();
  }

  private static List<String> split(String line, String place) {
    try {
      return Words.split(line, "()");
    } catch (IllegalArgumentException e) {
      throw new ToolException(place + ": " + e.getMessage(), e);
    }
  }

  Path folder() {
    return path.getParent();
  }

  List<Directive> all(String verb) {
    return directives.stream().filter(directive -> directive.verb().equals(verb)).toList();
  }

  /** Rejects directives other than the given ones. */
  ModuleFile allowing(List<String> verbs) {
    for (Directive directive : directives) {
      if (!verbs.contains(directive.verb())) {
        throw directive.error("unknown directive: " + directive.verb());
      }
    }
    return this;
  }

  String modulePath() {
    if (all("module").isEmpty()) {
      throw new ToolException(path + ": missing module declaration");
    }
    return all("module").getFirst().argument(0);
  }

  GoVersion goVersion() {
    if (all("go").isEmpty()) {
      return GoVersion.UNSTATED;
    }
    Directive directive = all("go").getFirst();
    String text = directive.argument(0);
    GoVersion version =
        GoVersion.parse(text)
            .orElseThrow(
                () ->
                    directive.error("invalid go version '" + text + "': must match format 1.23.0"));
    if (version.minor() > GoVersion.CURRENT.minor()) {
      throw directive.error("requires go >= " + text + " (jgo compiles " + GoVersion.CURRENT + ")");
    }
    return version;
  }
}
