/**
 * The 32-bit ARM, version 7 with hardware floating point: its registers, instructions and frames.
 */
package jgo.arch.arm;
