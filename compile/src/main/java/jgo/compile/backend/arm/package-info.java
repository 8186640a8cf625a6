/** Instruction selection for arm. */
package jgo.compile.backend.arm;
