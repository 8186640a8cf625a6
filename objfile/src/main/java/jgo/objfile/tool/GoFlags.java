package jgo.objfile.tool;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The flag syntax of gc's tools, for classes whose fields carry picocli's {@code @Option}.
 *
 * <p>Name each option with one dash. A {@code boolean} is a switch ({@code -x}, {@code -x=false});
 * an {@code int} with {@code arity = "0..1"} counts ({@code -m -m}, {@code -m=2}); anything else
 * takes a value ({@code -o f}, {@code -o=f}). Flags end at the first operand or at {@code --}.
 */
public final class GoFlags {
  private static final int USAGE_EXIT_CODE = 2;
  private static final Set<String> TRUE = Set.of("1", "t", "T", "true", "TRUE", "True");
  private static final Set<String> FALSE = Set.of("0", "f", "F", "false", "FALSE", "False");

  private final String tool;
  private final String synopsis;
  private final String example;
  private final Invocation invocation;
  private final CommandLine commandLine;

  /**
   * Prepares to parse one command line.
   *
   * @param synopsis what follows the tool's name in the usage line
   * @param example a typical command line, and what it does
   * @param options the object whose annotated fields receive the flags
   */
  public GoFlags(
      String tool, String synopsis, String example, Object options, Invocation invocation) {
    this.example = example;
    this.tool = tool;
    this.synopsis = synopsis;
    this.invocation = invocation;
    this.commandLine =
        new CommandLine(options)
            .setPosixClusteredShortOptionsAllowed(false)
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .setOverwrittenOptionsAllowed(true)
            .setAllowOptionsAsOptionParameters(true);
  }

  /**
   * Fills in the options and returns the operands.
   *
   * @throws ToolExit after answering {@code -V} or {@code -help}, or reporting a bad flag
   */
  public List<String> parse() throws IOException {
    return parse(expandResponseFiles());
  }

  /** Like {@link #parse()}, for a command in which {@code @file} means nothing special. */
  public List<String> parse(List<String> arguments) {
    List<String> normalized = new ArrayList<>();
    Map<String, Integer> counts = new HashMap<>();
    int next = 0;
    while (next < arguments.size() && isFlag(arguments.get(next))) {
      String argument = arguments.get(next++);
      if (argument.equals("--")) {
        break;
      }
      String[] parts = argument.substring(argument.startsWith("--") ? 1 : 0).split("=", 2);
      String name = parts[0];
      String value = parts.length == 2 ? parts[1] : null;
      OptionSpec option = find(name, value);
      if (option.type() == boolean.class || option.type() == Boolean.class) {
        normalized.add(name + "=" + (value == null || parseSwitch(name, value)));
      } else if (option.type() == int.class && option.arity().min() == 0) {
        counts.put(name, count(name, value, counts.getOrDefault(name, 0)));
        normalized.add(name + "=" + counts.get(name));
      } else if (value != null || next < arguments.size()) {
        normalized.add(name);
        normalized.add(value != null ? value : arguments.get(next++));
      } else {
        throw usage("flag needs an argument: " + name);
      }
    }
    try {
      commandLine.parseArgs(normalized.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      throw usage(e.getMessage());
    }
    return List.copyOf(arguments.subList(next, arguments.size()));
  }

  /** Prints the usage text, and returns the exception that ends the tool. */
  public ToolExit usage() {
    invocation.err().println("usage: " + tool + " " + synopsis);
    for (OptionSpec option : commandLine.getCommandSpec().options()) {
      if (!option.hidden()) {
        String label = option.arity().min() > 0 ? " " + option.paramLabel() : "";
        invocation.err().println("  " + String.join(", ", option.names()) + label);
        for (String line : option.description()) {
          invocation.err().println("    \t" + line);
        }
      }
    }
    invocation.err().print("example:\n" + example.indent(2));
    return new ToolExit(USAGE_EXIT_CODE);
  }

  /** Prints a complaint and the usage text, and returns the exception that ends the tool. */
  public ToolExit usage(String complaint) {
    invocation.err().println(complaint);
    return usage();
  }

  private static boolean isFlag(String argument) {
    return argument.length() > 1 && argument.charAt(0) == '-';
  }

  private OptionSpec find(String name, @Nullable String value) {
    OptionSpec option = commandLine.getCommandSpec().optionsMap().get(name);
    if (option != null) {
      return option;
    }
    if (name.equals("-V")) {
      String build = "full".equals(value) ? " jgo-" + invocation.host().buildHash() : "";
      invocation.out().println(tool + " version " + GoRelease.VERSION + build);
      throw new ToolExit(0);
    }
    boolean help = name.equals("-h") || name.equals("-help");
    throw help ? usage() : usage("flag provided but not defined: " + name);
  }

  private boolean parseSwitch(String name, String value) {
    if (!TRUE.contains(value) && !FALSE.contains(value)) {
      throw usage("invalid boolean value \"" + value + "\" for " + name);
    }
    return TRUE.contains(value);
  }

  private int count(String name, @Nullable String value, int soFar) {
    if (value == null || value.equals("true")) {
      return soFar + 1;
    }
    try {
      return value.equals("false") ? 0 : Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw usage("invalid count \"" + value + "\" for " + name);
    }
  }

  /** A response file holds one argument a line, with backslash and newline escaped. */
  private List<String> expandResponseFiles() throws IOException {
    List<String> expanded = new ArrayList<>();
    for (String argument : invocation.arguments()) {
      if (!argument.startsWith("@")) {
        expanded.add(argument);
        continue;
      }
      String text = ToolFiles.readText(invocation.resolve(argument.substring(1)));
      text.strip().lines().map(GoFlags::unescape).forEach(expanded::add);
    }
    return expanded;
  }

  private static String unescape(String line) {
    return line.replace("\\\\", "\0").replace("\\n", "\n").replace('\0', '\\');
  }
}
