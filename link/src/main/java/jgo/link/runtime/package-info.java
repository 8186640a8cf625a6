/** The tables that Go's runtime expects from the linker. Their layouts follow the Go release. */
package jgo.link.runtime;
