/** Measures jgo beside gc in one run: generated code, builds, linking and size. */
package jgo.testsuite.benchmark;
