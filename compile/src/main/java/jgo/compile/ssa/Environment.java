package jgo.compile.ssa;

/** What the passes may ask of the compilation around a procedure. Safe for several threads. */
public interface Environment {
  int wordSize();

  InstructionSet instructions();

  /** Returns a runtime function that is declared in runtime-go's list of calls. */
  Callee runtimeFunction(String name);

  /** Returns a variable of package runtime, such as writeBarrier or zerobase. */
  Global runtimeVariable(String name);

  /** Reports a mistake in the program, which fails the compilation. */
  void error(int position, String message);
}
