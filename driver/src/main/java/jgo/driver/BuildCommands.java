package jgo.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jgo.driver.build.Build;
import jgo.driver.build.BuildContext;
import jgo.driver.build.BuildOptions;
import jgo.driver.build.Script;
import jgo.driver.build.Toolchain;
import jgo.driver.cache.Cache;
import jgo.driver.load.GoPackage;
import jgo.driver.load.PackagePattern;
import jgo.driver.module.Workspace;
import jgo.objfile.tool.GoFlags;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import picocli.CommandLine.Option;

/** The commands that build packages: build, run and importcfg. */
record BuildCommands(Invocation invocation, Toolchain toolchain, Frontend frontend) {
  /** How archives and ELF, PE and Mach-O programs begin. */
  private static final List<String> OUTPUT_MAGIC =
      List.of("!<arch>\n", "\177ELF", "MZ", "\317\372\355\376");

  static final class OutputOptions extends BuildOptions {
    @Option(
        names = "-o",
        paramLabel = "file",
        description = "write the result to this file or folder")
    String output = "";
  }

  int build() throws IOException {
    OutputOptions options = new OutputOptions();
    List<String> operands =
        flags(
                "build",
                "[packages|files]",
                "# Build the program in this folder for a debugger.\n"
                    + "jgo build -gcflags='all=-N -l' -o app .",
                options)
            .parse(invocation.arguments());
    Build build = newBuild(options, operands, Optional.of(operands));
    List<GoPackage> packages = build.load(operands).stream().filter(GoPackage::hasCode).toList();
    List<GoPackage> commands = packages.stream().filter(GoPackage::isCommand).toList();
    packages.forEach(build::archive);

    Path output = invocation.resolve(options.output);
    boolean toFile =
        !options.output.isEmpty()
            && !ToolFiles.slashed(options.output).endsWith("/")
            && !Files.isDirectory(output);
    boolean discard =
        options.output.equals(Script.NOWHERE.toString())
            || (options.output.isEmpty() && packages.size() != 1);
    if (discard) {
      for (GoPackage command : commands) {
        build.program(command, Script.NOWHERE);
      }
    } else if (!toFile) {
      if (commands.isEmpty() && !options.output.isEmpty()) {
        throw new ToolException("no main packages to build");
      }
      for (GoPackage command : commands) {
        build.program(command, replaceable(output.resolve(build.programName(command))));
      }
    } else if (packages.size() != 1) {
      throw new ToolException(
          "cannot write " + packages.size() + " packages to non-directory " + options.output);
    } else if (commands.isEmpty()) {
      build.run(frontend.isTerminal());
      Cache.publish(Files.readAllBytes(build.archive(packages.getFirst())), replaceable(output));
    } else {
      build.program(commands.getFirst(), replaceable(output));
    }
    build.run(frontend.isTerminal());
    return 0;
  }

  int run() throws IOException {
    OutputOptions options = new OutputOptions();
    GoFlags flags =
        flags(
            "run",
            "package|files [arguments]",
            "# Run a program with an argument.\njgo run main.go input.txt",
            options);
    List<String> operands = flags.parse(invocation.arguments());
    if (operands.isEmpty()) {
      throw flags.usage("jgo run: no package or Go files named");
    }
    int named =
        Math.max(1, (int) operands.stream().takeWhile(word -> word.endsWith(".go")).count());
    List<String> names = operands.subList(0, named);
    Build build = newBuild(options, names, Optional.of(names));
    List<GoPackage> packages = build.load(names);
    if (packages.size() != 1) {
      throw new ToolException(
          operands.getFirst() + " matches " + packages.size() + " packages, want one");
    }
    GoPackage main = packages.getFirst();
    if (!main.isCommand()) {
      throw new ToolException("package " + main.importPath() + " is not a main package");
    }
    Path program =
        options.output.isEmpty()
            ? build.cachedProgram(main)
            : build.program(main, replaceable(invocation.resolve(options.output)));
    build.run(frontend.isTerminal());
    return frontend.execute(
        program.toString(), operands.subList(named, operands.size()), invocation);
  }

  int importConfiguration() throws IOException {
    BuildOptions options = new BuildOptions();
    List<String> operands =
        flags(
                "importcfg",
                "[packages]",
                "# Prepare to compile and link by hand.\njgo importcfg fmt >importcfg",
                options)
            .parse(invocation.arguments());
    Build build = newBuild(options, operands, Optional.empty());
    StringBuilder lines = new StringBuilder();
    for (GoPackage each : build.linkedPackages(build.load(operands))) {
      lines.append("packagefile " + each.importPath() + "=" + build.archive(each) + "\n");
    }
    build.run(frontend.isTerminal());
    invocation.out().print(lines);
    return 0;
  }

  private GoFlags flags(String command, String operands, String example, BuildOptions options) {
    return new GoFlags("jgo " + command, "[flags] " + operands, example, options, invocation);
  }

  /** Outside any module, a folder on the command line brings the module that it is in. */
  private Build newBuild(
      BuildOptions options, List<String> operands, Optional<List<String>> programs)
      throws IOException {
    Workspace workspace = Workspace.of(invocation.directory(), invocation);
    if (workspace.mainModules().isEmpty() && !operands.isEmpty()) {
      String first = operands.getFirst();
      if (PackagePattern.isFolder(first) && !first.endsWith(".go")) {
        workspace = Workspace.of(invocation.resolve(first).normalize(), invocation);
      }
    }
    return new Build(BuildContext.of(invocation, toolchain, options, workspace, programs));
  }

  /** Returns the file, unless writing it would destroy something that no build made. */
  private static Path replaceable(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new ToolException("build output " + file + " already exists and is a directory");
    }
    if (Files.isRegularFile(file) && Files.size(file) > 0) {
      try (InputStream in = Files.newInputStream(file)) {
        String start = new String(in.readNBytes(Long.BYTES), ISO_8859_1);
        if (OUTPUT_MAGIC.stream().noneMatch(start::startsWith)) {
          throw new ToolException(
              "build output " + file + " already exists and is not an object file");
        }
      }
    }
    return file;
  }
}
