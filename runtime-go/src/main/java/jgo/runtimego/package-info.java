/** The Go side of the toolchain: Go's sources and the runtime calls that code makes. */
package jgo.runtimego;
