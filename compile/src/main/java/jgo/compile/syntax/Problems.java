package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.objfile.tool.Diagnostic;

/** Collects the errors in a package's source, from any number of threads. */
public final class Problems {
  /** An error, at a position of the source map. */
  public record Problem(int position, String message) {}

  private static final String SYNTAX_ERROR = "syntax error";

  private final SourceMap sources;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<Integer, String> advice = new HashMap<>();
  private boolean syntaxErrors;

  public Problems(SourceMap sources) {
    this.sources = sources;
  }

  public SourceMap sources() {
    return sources;
  }

  public synchronized void report(int position, String message) {
    problems.add(new Problem(position, message));
    syntaxErrors |= message.startsWith(SYNTAX_ERROR);
  }

  /** Adds a hint to the error at a position. It is for people, and no part of the message. */
  public synchronized void advise(int position, String hint) {
    advice.put(position, hint);
  }

  public synchronized String adviceAt(int position) {
    return advice.getOrDefault(position, "");
  }

  public synchronized int count() {
    return problems.size();
  }

  public boolean isEmpty() {
    return count() == 0;
  }

  /** Whether the trees are too damaged to be worth checking. A malformed literal does not count. */
  public synchronized boolean hasSyntaxErrors() {
    return syntaxErrors;
  }

  /** The errors that {@link #inOrder} gives, as users see them. */
  public List<Diagnostic> sorted() {
    return inOrder().stream()
        .map(each -> sources.diagnostic(each.position(), each.message()))
        .toList();
  }

  /** The errors in source order, without repeats, and with one syntax error for a line at most. */
  public synchronized List<Problem> inOrder() {
    List<Problem> kept = new ArrayList<>();
    Set<Diagnostic> said = new HashSet<>();
    for (Problem problem : problems) {
      Position place = sources.physical(problem.position());
      String topic = problem.message().startsWith(SYNTAX_ERROR) ? SYNTAX_ERROR : problem.message();
      if (said.add(new Diagnostic(place.file(), place.line(), 0, topic))) {
        kept.add(problem);
      }
    }
    kept.sort(Comparator.comparingInt(Problem::position).thenComparing(Problem::message));
    return kept;
  }
}
