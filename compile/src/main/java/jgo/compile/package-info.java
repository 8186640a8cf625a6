/** The compiler: one Go package to an archive. */
package jgo.compile;
