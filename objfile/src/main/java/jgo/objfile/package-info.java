/** The file formats of a Go toolchain, and the few types that every tool shares. */
package jgo.objfile;
