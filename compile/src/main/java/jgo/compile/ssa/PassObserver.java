package jgo.compile.ssa;

/** Looks at a procedure after each pass, to verify, dump or time it. */
@FunctionalInterface
public interface PassObserver {
  PassObserver NONE = (_, _) -> {};

  void after(String pass, Procedure procedure);
}
