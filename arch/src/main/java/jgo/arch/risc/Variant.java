package jgo.arch.risc;

import jgo.arch.Opcode;

/**
 * An instruction of a table, with its suffixes.
 *
 * @param suffixes bits whose meaning is the architecture's
 * @param labelOperand which operand may be a label, or -1
 */
public record Variant(String name, String base, int suffixes, int labelOperand) implements Opcode {
  /** Returns an instruction without suffixes. */
  public static Variant of(String name) {
    return new Variant(name, name, 0, -1);
  }

  /** Returns an opcode's name without its suffixes. */
  public static String baseOf(Opcode opcode) {
    return opcode instanceof Variant variant ? variant.base : opcode.name();
  }

  public static int suffixesOf(Opcode opcode) {
    return opcode instanceof Variant variant ? variant.suffixes : 0;
  }

  @Override
  public boolean mayBranch(int operand, int operandCount) {
    return operand == labelOperand;
  }
}
