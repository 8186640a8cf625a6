package jgo.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import jgo.driver.build.Script;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;

/** The JVM that bin/jgo starts. Nothing that it calls touches the state of the process. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    Invocation invocation =
        new Invocation(
            List.of(arguments), Path.of("").toAbsolutePath(), environment(), out, err, Host.NONE);
    String buildHash = System.getProperty("jgo.buildHash");
    int exitCode =
        buildHash == null
            ? new Jgo(Toolbox.standard()).run(invocation, new Console())
            : new Jgo(Toolbox.standard(buildHash))
                .run(
                    invocation,
                    new Launcher(
                        Boolean.getBoolean("jgo.terminal"),
                        Optional.ofNullable(System.getProperty("jgo.launcher")).map(Path::of)));
    out.flush();
    System.exit(exitCode);
  }

  /** Windows ignores the case of a variable's name, and spells PATH as Path. */
  private static Map<String, String> environment() {
    if (!Platform.host().os().equals("windows")) {
      return System.getenv();
    }
    Map<String, String> variables = new HashMap<>();
    System.getenv().forEach((name, value) -> variables.put(name.toUpperCase(Locale.ROOT), value));
    return variables;
  }

  /** Without a shell that can become the program, the program shares this process's streams. */
  private record Console() implements Frontend {
    @Override
    public int execute(String program, List<String> arguments, Invocation invocation)
        throws IOException {
      invocation.out().flush();
      return new ProcessBuilder(Lists.asList(program, arguments.toArray(String[]::new)))
          .inheritIO()
          .start()
          .onExit()
          .join()
          .exitValue();
    }
  }

  /**
   * The shell of bin/jgo. It evaluates what we print and becomes the program, which thus gets the
   * user's own arguments, streams and signals.
   */
  private record Launcher(boolean isTerminal, Optional<Path> launcher) implements Frontend {
    @Override
    public int execute(String program, List<String> arguments, Invocation invocation) {
      invocation
          .out()
          .println(
              "shift $(($# - "
                  + arguments.size()
                  + ")); exec "
                  + Script.quote(program)
                  + " \"$@\"");
      return 0;
    }
  }
}
