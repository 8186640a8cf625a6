package jgo.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.driver.build.BuildContext;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolExit;

/** Builds programs that jgo itself needs: for this machine, whatever the caller is building for. */
public final class HostBuilder {
  private final Jgo jgo;
  private final Invocation caller;
  private final Frontend frontend;
  private final Map<String, String> environment;

  public HostBuilder(Jgo jgo, Invocation caller, Frontend frontend) {
    this.jgo = jgo;
    this.caller = caller;
    this.frontend = frontend;
    environment = new HashMap<>(caller.environment());
    environment.keySet().removeIf(name -> name.startsWith("GO") && !name.equals("GOROOT"));
    environment.put("JGOCACHE", BuildContext.cacheOf(caller).root().toString());
  }

  /**
   * Builds packages or files, named from a folder, without symbols.
   *
   * @throws ToolExit after reporting a failure
   */
  public void build(Path folder, String output, List<String> operands) {
    List<String> command = new ArrayList<>(List.of("build", "-ldflags=-s", "-o", output));
    command.addAll(operands);
    int exitCode =
        jgo.run(
            new Invocation(command, folder, environment, caller.out(), caller.err(), Host.NONE),
            frontend);
    if (exitCode != 0) {
      throw new ToolExit(exitCode);
    }
  }
}
