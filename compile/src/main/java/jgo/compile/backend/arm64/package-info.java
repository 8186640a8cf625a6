/** Instruction selection for arm64. */
package jgo.compile.backend.arm64;
