/** Proves how integers are ordered, to drop bounds checks and settle branches. */
package jgo.compile.optimize.ranges;
