package jgo.compile.ssa;

/** Looks at a procedure after each pass, to verify, dump or time it. */
@FunctionalInterface
public interface PassObserver {

  void after(String pass, Procedure procedure);

  default PassObserver andThen(PassObserver next) {
    return (pass, procedure) -> {
      after(pass, procedure);
      next.after(pass, procedure);
    };
  }
}
