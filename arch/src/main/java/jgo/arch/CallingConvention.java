package jgo.arch;

import java.util.List;
import jgo.arch.Operand.Register;
import org.jspecify.annotations.Nullable;

/**
 * The registers that ABIInternal gives a meaning. Where one is null, the architecture has none.
 *
 * @param integerArguments in the order of assignment; empty if all arguments go on the stack
 * @param goroutine holds g; without it, g is in thread-local storage
 * @param zero holds zero at every call
 */
public record CallingConvention(
    List<Register> integerArguments,
    List<Register> floatArguments,
    Register stackPointer,
    @Nullable Register framePointer,
    @Nullable Register link,
    @Nullable Register goroutine,
    Register closure,
    @Nullable Register zero) {

  /** Returns whether ABIInternal differs from ABI0, so that calls between them need wrappers. */
  public boolean passesInRegisters() {
    return !integerArguments.isEmpty();
  }
}
