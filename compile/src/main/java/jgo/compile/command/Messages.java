package jgo.compile.command;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import jgo.compile.optimize.Remarks;
import jgo.compile.syntax.Position;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceFile;
import jgo.objfile.tool.Diagnostic;
import jgo.objfile.tool.TerminalStyle;
import org.jspecify.annotations.Nullable;

/** Prints a compilation's remarks and errors as gc does. */
final class Messages implements Remarks {
  private record Remark(int position, String message) {}

  private static final int ERROR_LIMIT = 10;

  /** The position of a note, or one that a message cites. gc leaves a declaration's as it is. */
  private static final Pattern CITED_COLUMN =
      Pattern.compile("((?:\n\t|(?<!declared) at )[^\n\"]*?:\\d+):\\d+");

  private final Problems problems;
  private final boolean columns;
  private final boolean unlimited;
  private final @Nullable TerminalStyle style;
  private final List<Remark> remarks = new ArrayList<>();

  Messages(Problems problems, boolean columns, boolean unlimited, @Nullable TerminalStyle style) {
    this.style = style;
    this.problems = problems;
    this.columns = columns;
    this.unlimited = unlimited;
  }

  @Override
  public synchronized void remark(int position, String message) {
    remarks.add(new Remark(position, message));
  }

  synchronized void print(PrintStream out) {
    remarks.stream()
        .sorted(Comparator.comparingInt(Remark::position).thenComparing(Remark::message))
        .map(remark -> problems.sources().diagnostic(remark.position(), remark.message()))
        .distinct()
        .forEach(remark -> out.println(format(remark)));
    int printed = 0;
    for (Problems.Problem problem : problems.inOrder()) {
      Diagnostic error = problems.sources().diagnostic(problem.position(), problem.message());
      out.println(
          style == null || error.line() == 0
              ? format(error)
              : decorate(style, error, problem.position()));
      if (++printed == ERROR_LIMIT && !unlimited) {
        out.println(
            format(new Diagnostic(error.file(), error.line(), error.column(), "too many errors")));
        break;
      }
    }
  }

  @Override
  public String place(int position) {
    Position place = problems.sources().resolve(position);
    return place.file() + ":" + place.line() + (place.column() > 0 ? ":" + place.column() : "");
  }

  private String decorate(TerminalStyle terminal, Diagnostic error, int position) {
    Position place = problems.sources().physical(position);
    byte[] line =
        problems.sources().file(position) instanceof SourceFile file
            ? file.line(place.line())
            : null;
    return terminal.render(error, line, place.column(), problems.adviceAt(position));
  }

  private String format(Diagnostic diagnostic) {
    if (diagnostic.line() == 0) {
      return diagnostic.message();
    }
    if (columns) {
      return diagnostic.toString();
    }
    String message = CITED_COLUMN.matcher(diagnostic.message()).replaceAll("$1");
    return new Diagnostic(diagnostic.file(), diagnostic.line(), 0, message).toString();
  }
}
