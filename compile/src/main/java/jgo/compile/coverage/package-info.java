/** Connects a package that Go's cover tool has instrumented to the runtime that reports on it. */
package jgo.compile.coverage;
