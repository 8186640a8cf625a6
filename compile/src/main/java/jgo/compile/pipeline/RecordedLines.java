package jgo.compile.pipeline;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import jgo.compile.backend.SourceLines;
import jgo.compile.syntax.SourceMap;

/** Positions as the object records them. */
final class RecordedLines implements SourceLines {
  private final SourceMap sources;
  private final UnaryOperator<String> ownFileName;
  private final Map<String, String> ownNames = new ConcurrentHashMap<>();

  RecordedLines(SourceMap sources, UnaryOperator<String> ownFileName) {
    this.sources = sources;
    this.ownFileName = ownFileName;
  }

  @Override
  public String file(int position) {
    String name = sources.resolve(position).file();
    return position < 0 ? name : ownNames.computeIfAbsent(name, ownFileName);
  }

  @Override
  public int line(int position) {
    return sources.resolve(position).line();
  }
}
