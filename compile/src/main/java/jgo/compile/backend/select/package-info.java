/**
 * The part of instruction selection that all architectures share. An architecture supplies {@link
 * jgo.compile.backend.select.Patterns}.
 */
package jgo.compile.backend.select;
