package jgo.compile.command;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import jgo.objfile.tool.Invocation;

/** Turns the name of a source file into the name that objects and export data record. */
final class FileNames implements UnaryOperator<String> {
  private static final String UNKNOWN = "??";

  private final Invocation invocation;
  private final Set<String> commandLineFiles;
  private final String trimRules;
  private final Map<String, String> recorded = new ConcurrentHashMap<>();

  FileNames(Invocation invocation, List<String> files, String trimRules) {
    this.invocation = invocation;
    this.commandLineFiles = Set.copyOf(files);
    this.trimRules = trimRules;
  }

  @Override
  public String apply(String name) {
    return recorded.computeIfAbsent(name, this::rewrite);
  }

  private String rewrite(String name) {
    if (name.isEmpty()) {
      return UNKNOWN;
    }
    // A relative name in a line directive stays as it was written.
    String full =
        commandLineFiles.contains(name) ? invocation.resolve(name).normalize().toString() : name;
    return invocation.recordedName(full, trimRules);
  }
}
