package jgo.compile.backend;

import jgo.compile.ssa.PassObserver;

/**
 * How to generate code.
 *
 * @param shared whether {@code -shared} was given
 * @param listing whether {@code -S} was given
 * @param verify whether to check each function's register allocation and stack maps
 */
public record CodeOptions(boolean shared, boolean listing, PassObserver observer, boolean verify) {
  public CodeOptions(boolean shared, boolean listing, PassObserver observer) {
    this(shared, listing, observer, false);
  }
}
