package jgo.compile;

import com.google.common.base.Throwables;
import java.util.Optional;
import jgo.compile.command.Compilation;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolRunner;

/** The {@code compile} tool: the Go files of one package to an archive. */
public final class Compiler implements Tool {
  private static final int CRASH_EXIT_CODE = 2;

  @Override
  public int run(Invocation invocation) {
    try {
      return ToolRunner.run("compile", invocation, () -> Compilation.of(invocation).run());
    } catch (RuntimeException | AssertionError e) {
      invocation.err().println("compile: internal compiler error: " + describe(e));
      if (!invocation.variable("JGO_DEBUG", "").isEmpty()) {
        e.printStackTrace(invocation.err());
      }
      return CRASH_EXIT_CODE;
    }
  }

  @Override
  public Optional<Object> flags() {
    return Optional.of(Compilation.flags());
  }

  /** One line that tells crashes apart: what was being done, what failed, and where in jgo. */
  private static String describe(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String text = firstLine(root.getClass().getSimpleName() + ": " + root.getMessage());
    if (root != failure && !root.toString().equals(failure.getMessage())) {
      text = firstLine(String.valueOf(failure.getMessage())) + ": " + text;
    }
    for (StackTraceElement frame : root.getStackTrace()) {
      if (frame.getClassName().startsWith("jgo.")) {
        return text + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
      }
    }
    return text;
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }
}
