/** Architectures: registers, calling conventions, instruction encoding and pc tables. */
package jgo.arch;
