package jgo.driver;

import java.util.List;
import jgo.driver.build.BuildOptions;
import jgo.driver.tools.Toolbox;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** {@code jgo completion}: a script by which bash and zsh complete commands and flags. */
final class Completion {
  private static final List<String> WITHOUT_FLAGS =
      List.of("toolexec", "go", "env", "version", "clean", "completion");

  private Completion() {}

  static String script(Toolbox toolbox) {
    CommandLine tools = plain();
    toolbox
        .tools()
        .forEach(
            (name, tool) ->
                tools.addSubcommand(
                    name, tool.flags().map(CommandLine::new).orElseGet(Completion::plain)));
    CommandLine jgo =
        new CommandLine(CommandSpec.create().name("jgo"))
            .addSubcommand("build", new CommandLine(new BuildCommands.OutputOptions()))
            .addSubcommand("run", new CommandLine(new BuildCommands.OutputOptions()))
            .addSubcommand("importcfg", new CommandLine(new BuildOptions()))
            .addSubcommand("tool", tools)
            .addSubcommand(
                "server", plain().addSubcommand("status", plain()).addSubcommand("stop", plain()));
    WITHOUT_FLAGS.forEach(name -> jgo.addSubcommand(name, plain()));
    return AutoComplete.bash("jgo", jgo);
  }

  private static CommandLine plain() {
    return new CommandLine(CommandSpec.create());
  }
}
