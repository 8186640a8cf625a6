package jgo.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;

/** One of the four tools as a {@link ToolProvider}, in this process's folder and environment. */
public abstract sealed class ProvidedTool implements ToolProvider {
  /** Provides {@code jcompile}. */
  public static final class Compile extends ProvidedTool {
    public Compile() {
      super("jcompile", "compile");
    }
  }

  /** Provides {@code jasm}. */
  public static final class Assemble extends ProvidedTool {
    public Assemble() {
      super("jasm", "asm");
    }
  }

  /** Provides {@code jld}. */
  public static final class Link extends ProvidedTool {
    public Link() {
      super("jld", "link");
    }
  }

  /** Provides {@code jnm}. */
  public static final class ListSymbols extends ProvidedTool {
    public ListSymbols() {
      super("jnm", "nm");
    }
  }

  private final String name;
  private final String tool;

  /** Looking for any tool makes every provider, so this waits for a call. */
  private final Supplier<Jgo> jgo = Suppliers.memoize(() -> new Jgo(Toolbox.standard()));

  private ProvidedTool(String name, String tool) {
    this.name = name;
    this.tool = tool;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int run(PrintStream out, PrintStream err, String... arguments) {
    List<String> command = Lists.asList("tool", tool, arguments);
    int exitCode =
        jgo.get()
            .run(
                new Invocation(
                    command, Path.of("").toAbsolutePath(), System.getenv(), out, err, Host.NONE));
    out.flush();
    err.flush();
    return exitCode;
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exitCode =
        run(
            new PrintStream(output, false, UTF_8),
            new PrintStream(errors, false, UTF_8),
            arguments);
    out.append(output.toString(UTF_8)).flush();
    err.append(errors.toString(UTF_8)).flush();
    return exitCode;
  }
}
