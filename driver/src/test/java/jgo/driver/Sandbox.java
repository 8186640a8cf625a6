package jgo.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import jgo.driver.tools.Toolbox;
import jgo.objfile.archive.Archive;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;

/** A project folder, a tiny GOROOT, and tools that record how they were called. */
final class Sandbox {
  record Result(int exitCode, String output) {}

  final Path project;
  final List<String> compiled = new CopyOnWriteArrayList<>();

  /** The last arguments of compile, by package path. */
  final Map<String, List<String>> commands = new ConcurrentHashMap<>();

  final Map<String, String> environment = new HashMap<>();
  private final Jgo jgo;

  Sandbox(Path root) throws IOException {
    project = root.resolve("project");
    write("../go/VERSION", "go1.26.3\n");
    write("../go/src/runtime/runtime.go", "package runtime\n");
    write("../go/src/internal/secret/secret.go", "package secret\n");
    write("../go/src/embed/embed.go", "package embed\n");
    write("go.mod", "module example.com/m\n\ngo 1.26\n");
    environment.put("GOROOT", root.resolve("go").toString());
    environment.put("HOME", root.toString());
    jgo =
        new Jgo(
            Toolbox.standard("test")
                .with("test", Map.of("compile", this::compile, "link", Sandbox::link)));
  }

  void write(String name, String text) throws IOException {
    Path file = project.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  Result jgo(String... arguments) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(bytes, true, UTF_8);
    int exitCode =
        jgo.run(
            new Invocation(List.of(arguments), project, environment, stream, stream, Host.NONE));
    return new Result(exitCode, bytes.toString(UTF_8).replace(project + "/", ""));
  }

  /** Builds, and returns the packages that had to be compiled, sorted. */
  List<String> build(String... arguments) {
    compiled.clear();
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst("build");
    Result result = jgo(command.toArray(String[]::new));
    if (result.exitCode() != 0) {
      throw new AssertionError(result.output());
    }
    return compiled.stream().sorted().toList();
  }

  /** Fails on a file that says BROKEN, and remarks on every file under -m. */
  private int compile(Invocation invocation) {
    List<String> arguments = invocation.arguments();
    compiled.add(valueOf("-p", invocation));
    commands.put(valueOf("-p", invocation), arguments);
    return ToolRunner.run(
        "compile",
        invocation,
        () -> {
          String file = arguments.getLast();
          boolean broken = Files.readString(invocation.resolve(file)).contains("BROKEN");
          if (broken || arguments.contains("-m")) {
            invocation.out().println(file + ":1:1: " + (broken ? "broken" : "remark"));
          }
          Files.write(invocation.resolve(valueOf("-o", invocation)), Archive.write(List.of()));
          return broken ? 2 : 0;
        });
  }

  /** Makes a program that prints its arguments and exits with 3. */
  private static int link(Invocation invocation) {
    byte[] program = "#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 3\n".getBytes(UTF_8);
    return ToolRunner.run(
        "link",
        invocation,
        () -> {
          ToolFiles.writeExecutable(invocation.resolve(valueOf("-o", invocation)), program);
          return 0;
        });
  }

  private static String valueOf(String flag, Invocation invocation) {
    return invocation.arguments().get(invocation.arguments().indexOf(flag) + 1);
  }
}
