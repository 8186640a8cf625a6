/** What the linker must know of each architecture: sizes, padding and relocation arithmetic. */
package jgo.arch.relocation;
