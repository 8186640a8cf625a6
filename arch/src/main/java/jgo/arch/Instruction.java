package jgo.arch;

import jgo.arch.Operand.Immediate;

/** One instruction. Operands are in the order of Go's assembly, and nobody changes the array. */
public record Instruction(Position position, Opcode opcode, Operand... operands) {
  public Instruction with(Opcode newOpcode, Operand... newOperands) {
    return new Instruction(position, newOpcode, newOperands);
  }

  /** Returns an operand that must be an integer constant. */
  public long constant(int index) {
    if (index < operands.length && operands[index] instanceof Immediate(long value)) {
      return value;
    }
    throw error("operand " + (index + 1) + " must be an integer constant");
  }

  /** Returns the exception that reports this instruction as invalid. */
  public AssemblyException error(String reason) {
    return new AssemblyException(
        position, "invalid instruction: " + toString().replace('\t', ' ') + ": " + reason);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(opcode.name());
    for (int i = 0; i < operands.length; i++) {
      text.append(i == 0 ? "\t" : ", ").append(operands[i]);
    }
    return text.toString();
  }
}
