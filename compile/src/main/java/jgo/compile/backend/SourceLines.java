package jgo.compile.backend;

/** Says where the positions of values are. Safe for several threads; never asked about 0. */
public interface SourceLines {
  /** Returns the file's name as the object records it. */
  String file(int position);

  int line(int position);
}
