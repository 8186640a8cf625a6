package jgo.driver.build;

import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.load.GoPackage;

/** Prints a build's messages whole and, on a terminal, keeps a line of progress below them. */
final class Reporter {
  private static final Duration QUIET_START = Duration.ofSeconds(1);
  private static final String ERASE_LINE = "\r\033[K";
  private static final int WIDTH = 72;

  private final PrintStream err;
  private final Path directory;
  private final boolean terminal;
  private final long start = System.nanoTime();
  private String progress = "";

  Reporter(PrintStream err, Path directory, boolean terminal) {
    this.err = err;
    this.directory = directory;
    this.terminal = terminal;
  }

  boolean isTerminal() {
    return terminal;
  }

  synchronized void print(String text) {
    err.print(progress.isEmpty() ? text : ERASE_LINE + text + progress);
    err.flush();
  }

  /** Prints what the tools said about a package, naming its files as briefly as possible. */
  void messages(GoPackage subject, String text) {
    if (text.isEmpty()) {
      return;
    }
    Path folder = subject.folder();
    String absolute = folder + File.separator;
    // Nothing leads from one drive to another.
    Path way = folder.getRoot().equals(directory.getRoot()) ? directory.relativize(folder) : folder;
    String relative = (folder.equals(directory) ? "." : way) + File.separator;
    String brief =
        relative.length() < absolute.length()
            ? text.replaceAll(
                "(?m)(?<=^|\\s)" + Pattern.quote(absolute), Matcher.quoteReplacement(relative))
            : text;
    print("# " + subject.importPath() + "\n" + brief + (brief.endsWith("\n") ? "" : "\n"));
  }

  synchronized void progress(int done, int total, GoPackage current) {
    if (terminal && System.nanoTime() - start > QUIET_START.toNanos()) {
      String line = "[" + done + "/" + total + "] " + current.importPath();
      progress = line.substring(0, Math.min(line.length(), WIDTH));
      print("");
    }
  }

  synchronized void finish() {
    if (!progress.isEmpty()) {
      progress = "";
      print(ERASE_LINE);
    }
  }
}
