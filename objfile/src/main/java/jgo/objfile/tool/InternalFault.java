package jgo.objfile.tool;

import com.google.common.base.Throwables;
import java.io.Serial;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** A fault in jgo itself, with what was being done when it showed. */
public final class InternalFault extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;
  private static final int EXIT_CODE = 2;

  private static final String HOW_TO_REPORT =
      "This is a fault in jgo. Please report it to jgo's maintainers, with the input, the output of"
          + " \"jgo version\", and what this command prints with JGO_DEBUG=1 set.";

  private InternalFault(String activity, Throwable cause) {
    super(activity, cause);
  }

  /**
   * Returns what to throw for a failure in one pass over a function or a package. Passes call one
   * another, and the innermost is to blame. A mistake in the input stays what it is.
   */
  public static RuntimeException inPass(String pass, String subject, Throwable failure) {
    return switch (failure) {
      case ToolException _, ToolExit _, UncheckedIOException _, InternalFault _ ->
          (RuntimeException) failure;
      default -> new InternalFault("in " + subject + ", pass \"" + pass + "\"", failure);
    };
  }

  /** Prints a failure that no input should cause, and returns the exit code. */
  public static int report(String heading, Throwable failure, Invocation invocation) {
    String activity = failure instanceof InternalFault ? failure.getMessage() + ": " : "";
    invocation.err().println(heading + ": " + activity + brief(Throwables.getRootCause(failure)));
    invocation.err().println(HOW_TO_REPORT);
    if (!invocation.variable("JGO_DEBUG", "").isEmpty()) {
      failure.printStackTrace(invocation.err());
    }
    return EXIT_CODE;
  }

  /** One line that tells faults apart: what failed, and where in jgo. */
  private static String brief(Throwable cause) {
    String text = cause.getClass().getSimpleName() + ": " + cause.getMessage();
    return text.lines().findFirst().orElseThrow()
        + Arrays.stream(cause.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("jgo."))
            .findFirst()
            .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
            .orElse("");
  }
}
