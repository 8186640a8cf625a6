/**
 * The selection rules that arm and arm64 share: three-address arithmetic with a shifted operand,
 * loads and stores, checks and barriers. {@link jgo.compile.backend.risc.Machine} names the
 * instructions.
 */
package jgo.compile.backend.risc;
