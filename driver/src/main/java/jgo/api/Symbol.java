package jgo.api;

/**
 * A symbol of an object or an executable.
 *
 * @param name its name, such as {@code main.main}
 * @param kind nm's letter: T for code, R for read-only data, D for data, B for zeroed data and U
 *     for a name that is only referred to; in lower case if other files cannot see it
 * @param address where it is
 * @param size its length in bytes
 */
public record Symbol(String name, char kind, long address, long size) {}
