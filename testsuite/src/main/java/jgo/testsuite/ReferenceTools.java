package jgo.testsuite;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Tool;

/** Toolboxes in which gc's binaries stand in for some of jgo's tools, to test the others alone. */
public final class ReferenceTools {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  private ReferenceTools() {}

  /** Returns a toolbox in which gc compiles, assembles and links. */
  public static Toolbox all() {
    return Toolbox.standard().with("gc", tools("compile", "asm", "link"));
  }

  /** Returns jgo's toolbox with the named tools replaced by gc's. */
  public static Toolbox replacing(String... names) {
    Toolbox ours = Toolbox.standard();
    return ours.with(ours.buildHash() + "-gc-" + String.join("-", names), tools(names));
  }

  private static Map<String, Tool> tools(String... names) {
    Map<String, Tool> tools = new HashMap<>();
    for (String name : names) {
      tools.put(name, tool(name));
    }
    return tools;
  }

  private static Tool tool(String name) {
    return invocation -> {
      List<String> command = new ArrayList<>(invocation.arguments());
      command.addFirst(ReferenceToolchain.tool(name).toString());
      Outcome outcome =
          Outcome.ofProcess(invocation.directory(), invocation.environment(), LIMIT, command);
      invocation.out().print(outcome.out());
      invocation.err().print(outcome.err());
      return outcome.exitCode();
    };
  }
}
