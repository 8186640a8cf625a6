package jgo.driver.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.function.Supplier;
import jgo.driver.cache.Cache;
import jgo.driver.cache.Checksums;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolExit;
import jgo.objfile.tool.ToolFiles;

/**
 * Does the steps of one action in a folder of its own. Under -x it prints each as a shell command
 * that stands alone, so the output of a parallel build can be replayed from top to bottom.
 */
public final class Script {
  /** The null device, for a result that is not wanted. */
  public static final Path NOWHERE = ProcessBuilder.Redirect.DISCARD.file().toPath();

  private static final CharMatcher SAFE_IN_SHELL =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.anyOf("0123456789_-+=/.,:@"));

  private final BuildContext context;
  private final Reporter reporter;
  private final Action action;
  private final Path folder;
  private final SortedMap<String, String> variables;
  private final ByteArrayOutputStream messages = new ByteArrayOutputStream();

  Script(BuildContext context, Reporter reporter, Action action, Path folder) throws IOException {
    this.context = context;
    this.reporter = reporter;
    this.action = action;
    this.folder = Files.createDirectories(folder);
    this.variables = context.port().variables();
    variables.put("GOROOT", context.goRoot().path().toString());
    trace(() -> "mkdir -p " + quote(folder));
  }

  /** Returns a word that a POSIX shell reads as the given text. */
  public static String quote(Object value) {
    String text = value.toString();
    boolean safe = !text.isEmpty() && SAFE_IN_SHELL.matchesAllOf(text);
    return safe ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Returns the file in which the cache keeps what an action's tools printed. */
  static Path messageFile(Cache cache, Action action) {
    return cache.file(action.key(), ".messages");
  }

  /** Returns what the tools have printed. */
  String messages() {
    return messages.toString(UTF_8);
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  void setVariable(String name, String value) {
    variables.put(name, value);
  }

  /** Writes a file, and returns its path. */
  String write(String name, String text) throws IOException {
    trace(() -> "printf %s " + quote(text) + " >" + quote(path(name)));
    return Files.writeString(folder.resolve(name), text).toString();
  }

  /** Runs a tool in the package's folder. */
  void tool(String name, List<String> arguments) {
    Path directory = action.target().folder();
    trace(() -> commandLine(directory, name, arguments));
    Map<String, String> environment = new HashMap<>(context.invocation().environment());
    environment.putAll(variables);
    PrintStream stream = new PrintStream(messages, false, UTF_8);
    Host host = context.toolchain().host(reporter.isTerminal());
    Invocation call = new Invocation(arguments, directory, environment, stream, stream, host);
    int exitCode = context.toolchain().toolbox().run(name, call);
    if (exitCode != 0) {
      if (messages.size() == 0) {
        stream.println(name + ": exit status " + exitCode);
      }
      throw new ToolExit(exitCode);
    }
  }

  /** Publishes the action's result, after the messages that a later build will repeat with it. */
  void install(String name, Path target) throws IOException {
    trace(
        () ->
            "mkdir -p "
                + quote(target.getParent())
                + " && cp -f "
                + quote(path(name))
                + " "
                + quote(target));
    if (messages.size() > 0) {
      Cache.publish(messages.toByteArray(), messageFile(context.cache(), action));
    }
    Path source = folder.resolve(name);
    if (target.equals(NOWHERE)) {
      return;
    }
    Files.createDirectories(target.getParent());
    if (context.cache().holds(target)) {
      Checksums.expect(target, Files.readAllBytes(source));
    }
    ToolFiles.move(source, target);
  }

  private String commandLine(Path directory, String name, List<String> arguments) {
    StringJoiner line = new StringJoiner(" ").add("cd " + quote(directory) + " &&");
    variables.forEach((variable, value) -> line.add(variable + "=" + quote(value)));
    line.add("jgo tool " + name);
    arguments.forEach(argument -> line.add(quote(argument)));
    return line.toString();
  }

  private void trace(Supplier<String> command) {
    if (context.options().printCommands) {
      reporter.print(command.get() + "\n");
    }
  }
}
