package jgo.compile.backend;

/**
 * How to generate code.
 *
 * @param level the number in GOAMD64, and 1 on other architectures
 * @param shared whether {@code -shared} was given
 * @param describe whether to write DWARF
 * @param verify whether to check each function's register allocation and stack maps
 */
public record CodeOptions(
    int level, boolean shared, boolean describe, CodeObserver observer, boolean verify) {}
