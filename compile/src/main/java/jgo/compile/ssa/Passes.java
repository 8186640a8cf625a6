package jgo.compile.ssa;

import java.util.function.Supplier;
import jgo.objfile.tool.InternalFault;

/** Runs a pass so that an internal error names it and its function. */
public final class Passes {
  private Passes() {}

  public static <T> T call(String pass, Callee function, Supplier<T> body) {
    try {
      return body.get();
    } catch (RuntimeException | AssertionError e) {
      throw InternalFault.inPass(pass, function.symbol().name(), e);
    }
  }

  public static void run(String pass, Callee function, Runnable body) {
    try {
      body.run();
    } catch (RuntimeException | AssertionError e) {
      throw InternalFault.inPass(pass, function.symbol().name(), e);
    }
  }
}
