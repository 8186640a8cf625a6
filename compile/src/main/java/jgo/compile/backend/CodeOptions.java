package jgo.compile.backend;

/**
 * How to generate code.
 *
 * @param shared whether {@code -shared} was given
 * @param describe whether to write DWARF
 * @param verify whether to check each function's register allocation and stack maps
 */
public record CodeOptions(
    boolean shared, boolean describe, CodeObserver observer, boolean verify) {}
