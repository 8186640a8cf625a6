package jgo.driver.server;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jgo.driver.Frontend;
import jgo.driver.HostBuilder;
import jgo.driver.Jgo;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.runtimego.sources.GoSources;
import jgo.runtimego.sources.TemporaryFolder;

/**
 * {@code jgo server}, in a JVM that is not the server. Users have {@code status} and {@code stop};
 * the launcher and the client have the others.
 */
public final class ServerCommand {
  private static final String CLIENT_SOURCE = "client.go";

  private ServerCommand() {}

  public static int run(Jgo jgo, Invocation invocation) throws IOException {
    List<String> arguments = invocation.arguments();
    switch (arguments.isEmpty() ? "" : arguments.getFirst()) {
      case "status" -> invocation.out().println("not running");
      case "stop" -> {}
      case String word when word.equals("client") && arguments.size() == 2 -> {
        return buildClient(jgo, invocation, Path.of(arguments.get(1)));
      }
      case String word when word.equals("listen") && arguments.size() == 4 -> {
        // The launcher's stamp names the build that new commands should get.
        Path stamp = Path.of(arguments.get(2));
        new Server(jgo, Path.of(arguments.get(1))).run(() -> mentions(stamp, arguments.get(3)));
      }
      default -> throw new ToolException("usage: jgo server status|stop");
    }
    return 0;
  }

  /** Builds the client for this machine, unless that would mean fetching Go's sources. */
  private static int buildClient(Jgo jgo, Invocation caller, Path client) throws IOException {
    if (new GoSources(caller.environment()).find().isEmpty()) {
      return 0;
    }
    try (TemporaryFolder folder = TemporaryFolder.in(client.getParent(), "client");
        InputStream source = ServerCommand.class.getResourceAsStream(CLIENT_SOURCE)) {
      Files.copy(source, folder.path().resolve(CLIENT_SOURCE));
      new HostBuilder(jgo, caller, Frontend.EMBEDDED)
          .build(folder.path(), client.toString(), List.of(CLIENT_SOURCE));
      return 0;
    }
  }

  private static boolean mentions(Path file, String text) {
    try {
      return Files.readString(file).contains(text);
    } catch (IOException e) {
      return false;
    }
  }
}
