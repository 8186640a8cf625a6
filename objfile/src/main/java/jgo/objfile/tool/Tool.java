package jgo.objfile.tool;

import java.util.Optional;

/** A command-line tool that keeps no state of its own, so that many calls can share one JVM. */
@FunctionalInterface
public interface Tool {
  /** Runs the tool, reporting mistakes in its input on the invocation's streams. */
  int run(Invocation invocation);

  /** Returns a new object whose picocli options are the tool's flags, if it has any. */
  default Optional<Object> flags() {
    return Optional.empty();
  }
}
