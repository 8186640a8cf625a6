package jgo.compile.backend.machine;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.arch.Operand.Register;

/** An architecture's registers, numbered from 0 to at most 63. A set of them is a bit mask. */
public final class RegisterFile {
  private final List<Register> registers;
  private final Map<Register, Integer> numbers = new IdentityHashMap<>();

  /** The registers that may be allocated, of each class. */
  public final long integers;

  public final long floats;

  /** A register outside both classes, in which an integer can wait between two transfers. */
  public final int scratch;

  /** The same for a float. */
  public final int floatScratch;

  /** A register that carries no argument, for the code address of an indirect call. */
  public final int callTarget;

  public RegisterFile(
      List<Register> registers, long integers, long floats, int scratch, int callTarget) {
    this(registers, integers, floats, scratch, scratch, callTarget);
  }

  public RegisterFile(
      List<Register> registers,
      long integers,
      long floats,
      int scratch,
      int floatScratch,
      int callTarget) {
    this.floatScratch = floatScratch;
    this.registers = List.copyOf(registers);
    this.integers = integers;
    this.floats = floats;
    this.scratch = scratch;
    this.callTarget = callTarget;
    for (Register register : registers) {
      numbers.put(register, numbers.size());
    }
  }

  /** Returns the lowest register of a set. */
  public static int first(long set) {
    return Long.numberOfTrailingZeros(set);
  }

  public static boolean has(long set, int register) {
    return register >= 0 && (set >>> register & 1) != 0;
  }

  public int count() {
    return registers.size();
  }

  public Register get(int number) {
    return registers.get(number);
  }

  public int number(Register register) {
    return numbers.get(register);
  }

  public long classOf(Virtual value) {
    return value.type.isFloat() ? floats : integers;
  }
}
