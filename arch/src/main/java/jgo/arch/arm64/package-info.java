/** The 64-bit ARM: its registers, instructions and frames. */
package jgo.arch.arm64;
