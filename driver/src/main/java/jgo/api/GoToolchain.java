package jgo.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.driver.Jgo;
import jgo.driver.tools.Toolbox;
import jgo.nm.Listing;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/**
 * jgo, in this JVM. Any number of threads may share one instance.
 *
 * {@snippet :
 * BuildResult result =
 *     GoToolchain.create()
 *         .build(BuildRequest.of(Path.of("helper"), Path.of("helper.exe")).target("windows", "amd64"));
 * result.diagnostics().forEach(System.err::println);
 * }
 */
public final class GoToolchain {
  private final Jgo jgo = new Jgo(Toolbox.standard());
  private final Map<String, String> environment;

  private GoToolchain(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  /**
   * Returns a toolchain that takes its settings from this process's environment.
   *
   * @return the toolchain
   */
  public static GoToolchain create() {
    return create(System.getenv());
  }

  /**
   * Returns a toolchain that sees only the given environment.
   *
   * @param environment variables such as {@code GOROOT} and {@code JGOCACHE}, as for the jgo
   *     command
   * @return the toolchain
   */
  public static GoToolchain create(Map<String, String> environment) {
    return new GoToolchain(environment);
  }

  /**
   * Does what {@code jgo build} does. Interrupting the thread cancels the build, which then fails.
   *
   * @param request what to build
   * @return the outcome; a mistake in the Go code is a diagnostic, and not an exception
   */
  public BuildResult build(BuildRequest request) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    Map<String, String> variables = new HashMap<>(environment);
    variables.putAll(request.variables());
    PrintStream stream = new PrintStream(messages, true, UTF_8);
    int exitCode =
        jgo.run(
            new Invocation(
                request.command(), request.directory(), variables, stream, stream, Host.NONE));
    return new BuildResult(
        exitCode == 0, DiagnosticText.parse(messages.toString(UTF_8), request.directory()));
  }

  /**
   * Lists symbols, as {@code jnm} does.
   *
   * @param file a Go object or archive, or an ELF, PE or Mach-O executable
   * @return the symbols, in the order of the file
   * @throws IOException if the file is unreadable, damaged or stripped; the message says which
   */
  public List<Symbol> symbols(Path file) throws IOException {
    try {
      return Listing.read(file.toString(), ToolFiles.read(file)).stream()
          .flatMap(listing -> listing.entries().stream())
          .map(entry -> new Symbol(entry.name(), entry.code(), entry.address(), entry.size()))
          .toList();
    } catch (ToolException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
