/** Holds each 64-bit integer in two words, for the targets whose words have 32 bits. */
package jgo.compile.pairs;
