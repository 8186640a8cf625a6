package jgo.compile.optimize;

/** Takes the notes on decisions that the flag -m asks for, on the package's own thread. */
@FunctionalInterface
public interface Remarks {
  Remarks NONE = (_, _) -> {};

  void remark(int position, String message);

  /** Returns how a message cites a position. */
  default String place(int position) {
    return Integer.toString(position);
  }
}
