/** Measures how the compiler's time and memory grow with the length of its input. */
package jgo.testsuite.growth;
