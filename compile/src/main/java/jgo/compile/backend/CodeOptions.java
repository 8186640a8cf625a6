package jgo.compile.backend;

import jgo.compile.ssa.PassObserver;

/**
 * How to generate code.
 *
 * @param shared whether {@code -shared} was given
 * @param listing whether {@code -S} was given
 * @param describe whether to write DWARF
 * @param verify whether to check each function's register allocation and stack maps
 */
public record CodeOptions(
    boolean shared, boolean listing, boolean describe, PassObserver observer, boolean verify) {}
