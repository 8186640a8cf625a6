package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Opcode;
import jgo.arch.Operand.Register;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** Selects the links of long sums and differences, whose carries pass through the flags. */
public record Carries(
    Operands operands,
    Opcode add,
    Opcode addCarrying,
    Opcode subtract,
    Opcode subtractBorrowing,
    Opcode addLastCarry,
    Saver saver) {
  /** Adds an instruction that defines a register as 1 if a condition holds, and else as 0. */
  @FunctionalInterface
  public interface Saver {
    MachineInstruction set(Condition condition, Binding result);
  }

  public void link(Value value) {
    boolean adds = value.op() == Op.ADD_WITH_CARRY;
    boolean carries = !value.operand(2).isLiteral(0);
    if (carries) {
      setCarry(value.operand(2), value.op());
    }
    Opcode opcode = adds ? carries ? addCarrying : add : carries ? subtractBorrowing : subtract;
    Value right = value.operand(1);
    // Where there is a zero register, the instructions that take a carry take nothing else.
    boolean plain = carries && operands.machine.zero() != null;
    Source source = plain ? new Source(operands.orZero(right)) : operands.source(right, Alu.ADD);
    MachineInstruction link =
        operands.emit(
            opcode, source, operands.register(value.operand(0)), define(operands.result(value, 0)));
    link.keepsFlags = false;
    link.readsFlags = carries;
    link.flagsHold = value;
    if (operands.selector.result(value, 1) instanceof Virtual wanted) {
      saver.set(adds ? Condition.HS : Condition.LO, define(wanted)).isRemovable = true;
    }
  }

  /** Selects the addition of a carry to a word, and tells whether the value is one. */
  public boolean addCarry(Value value) {
    for (int i = 0; i < 2; i++) {
      Value carry = value.operand(i);
      if (comesFrom(carry, Op.ADD_WITH_CARRY)
          && operands.selector.usage.hasOneUse(carry)
          && carry.block() == value.block()) {
        setCarry(carry, Op.ADD_WITH_CARRY);
        operands.emit(
                    addLastCarry,
                    immediate(0),
                    operands.register(value.operand(1 - i)),
                    operands.result())
                .readsFlags =
            true;
        return true;
      }
    }
    return false;
  }

  /** The flag is set for a carry, but clear for a borrow. */
  private void setCarry(Value carry, Op link) {
    Machine machine = operands.machine;
    Opcode compare = machine.opcode(Alu.CMP, machine.word());
    Argument zero =
        machine.zero() instanceof Register register ? new Argument.Verbatim(register) : null;
    MachineInstruction test =
        link == Op.ADD_WITH_CARRY
            ? operands.selector.emit(compare, immediate(1), operands.register(carry))
            : operands.selector.emit(
                compare,
                operands.register(carry),
                zero != null ? zero : use(operands.selector.constant(machine.word(), 0)));
    test.onlySetsFlags = true;
    test.flagsHold = comesFrom(carry, link) ? carry.operand(0) : null;
  }

  private static boolean comesFrom(Value carry, Op link) {
    return carry.op() == Op.RESULT
        && ((Value.Indexed) carry).index == 1
        && carry.operand(0).op() == link;
  }
}
