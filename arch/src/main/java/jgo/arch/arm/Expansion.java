package jgo.arch.arm;

import static jgo.arch.arm.Registers.GOROUTINE;
import static jgo.arch.arm.Registers.LINK;
import static jgo.arch.arm.Registers.PC;
import static jgo.arch.arm.Registers.TEMPORARY;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import jgo.arch.Constants;
import jgo.arch.Instruction;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Keyword;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Variant;
import jgo.objfile.goobj.SymbolName;

/**
 * Spells out an instruction of Go's assembly that the machine needs several for, mostly by putting
 * a constant or an address in {@link Registers#TEMPORARY}. Each step has the instruction's
 * condition.
 */
final class Expansion {
  static final Set<String> DIVISIONS = Set.of("DIV", "DIVU", "MOD", "MODU");

  /** The instructions that exist only as expansions. */
  static final Set<String> PSEUDO_INSTRUCTIONS =
      Sets.union(DIVISIONS, Set.of("BX", "RET", "GETCALLERPC"));

  /** For each instruction that can take its constant in two parts, what takes the second. */
  private static final Map<String, Mnemonic> SECOND_STEPS =
      Map.of(
          "ADD",
          Mnemonic.ADD,
          "ADC",
          Mnemonic.ADD,
          "RSB",
          Mnemonic.ADD,
          "RSC",
          Mnemonic.ADD,
          "SUB",
          Mnemonic.SUB,
          "SBC",
          Mnemonic.SUB,
          "ORR",
          Mnemonic.ORR,
          "EOR",
          Mnemonic.EOR,
          "BIC",
          Mnemonic.BIC);

  /** Where g keeps its thread, and the thread a divisor for the runtime's routines. */
  private static final int THREAD_OFFSET = 24;

  private static final int DIVISOR_OFFSET = 28;

  private static final int HALFWORD = 0xffff;

  private final Instruction written;
  private final Operand[] operands;
  private final Condition condition;
  private final boolean handwritten;
  private final List<Instruction> code = new ArrayList<>();

  private Expansion(Instruction written, boolean handwritten) {
    this.written = written;
    this.operands = written.operands();
    this.condition = Suffixes.conditionOf(written.opcode());
    this.handwritten = handwritten;
  }

  /**
   * Returns the machine's instructions for one. If there are none, the encoder will say so.
   *
   * @param handwritten whether to read long constants from memory, as gc does, and not build them
   */
  static List<Instruction> of(Instruction instruction, boolean handwritten) {
    String name = Variant.baseOf(instruction.opcode());
    if (!name.matches("CMP[FD]") && Instructions.TABLE.fits(instruction)) {
      return List.of(instruction);
    }
    Expansion expansion = new Expansion(instruction, handwritten);
    expansion.expand(name);
    boolean valid =
        !expansion.code.isEmpty() && expansion.code.stream().allMatch(Expansion::isValid);
    return valid ? expansion.code : List.of(instruction);
  }

  private static boolean isValid(Instruction step) {
    return LiteralPools.isLoad(step)
        ? step.operands()[1] instanceof Register to && to.bank() == Registers.Bank.GENERAL
        : Instructions.TABLE.fits(step);
  }

  private void expand(String name) {
    boolean plain = (Variant.suffixesOf(written.opcode()) & ~Suffixes.CONDITION) == 0;
    if (name.matches("CMP[FD]")) {
      code.add(written);
      add(Mnemonic.MOVW, new Keyword("FPSR"), PC);
    } else if (operands.length == 1
        && operands[0] instanceof Memory(Register base, _, _, long offset, _)
        && base != null
        && plain) {
      jump(name, base, offset);
    } else if (operands.length < 2) {
      return;
    } else if (DIVISIONS.contains(name) && plain) {
      divide(name);
    } else if (name.startsWith("MOV") && operands.length == 2) {
      move(name, operands[0], operands[1], plain);
    } else if (operands[0] instanceof Immediate(long value)
        && name.matches("AD[CD]|AND|BIC|CM[NP]|EOR|MVN|ORR|RS[BC]|SBC|SUB|TEQ|TST")
        && (plain || !name.equals("MVN"))) {
      withConstant(name, value, plain);
    }
  }

  private void jump(String name, Register base, long offset) {
    if (name.equals("JMP")) {
      add(Mnemonic.ADD, new Immediate(offset), base, PC);
    } else if (name.equals("BX") && offset == 0) {
      add(Mnemonic.ADD, new Immediate(0), base, TEMPORARY);
      add(Mnemonic.ADD, new Immediate(0), PC, LINK);
      add(Mnemonic.BXRET, Memory.at(TEMPORARY, 0));
    }
  }

  private void divide(String name) {
    if (operands[0] == TEMPORARY || operands[1] == TEMPORARY) {
      throw written.error("cannot use R11 here, since the assembler needs it");
    }
    add(Mnemonic.MOVW, Memory.at(GOROUTINE, THREAD_OFFSET), TEMPORARY);
    add(Mnemonic.MOVW, operands[0], Memory.at(TEMPORARY, DIVISOR_OFFSET));
    add(Mnemonic.MOVW, operands[1], Registers.GENERAL.get(8));
    add(Pseudo.CALL, Memory.at(SymbolName.abi0("runtime._" + name.toLowerCase(Locale.ROOT))));
    add(Mnemonic.MOVW, TEMPORARY, operands[operands.length - 1]);
  }

  private void move(String name, Operand from, Operand to, boolean plain) {
    if (name.matches("MOV[FD]W") && to instanceof Register) {
      addWritten(from, Registers.FLOAT_TEMPORARY);
      add(Mnemonic.MOVW, Registers.FLOAT_TEMPORARY, to);
    } else if (name.matches("MOVW[FD]") && from instanceof Register) {
      add(Mnemonic.MOVW, from, Registers.FLOAT_TEMPORARY);
      addWritten(Registers.FLOAT_TEMPORARY, to);
    } else if (from instanceof Memory memory) {
      access(name, memory, to, true);
    } else if (to instanceof Memory memory) {
      access(name, memory, from, false);
    } else if (from instanceof Address(Memory memory) && name.equals("MOVW")) {
      address(memory, to, plain);
    } else if (!plain) {
      return;
    } else if (from instanceof Immediate(long value) && name.equals("MOVW")) {
      load(value, to);
    } else if (from instanceof FloatImmediate(double value) && name.matches("MOV[FD]")) {
      floatConstant(name.equals("MOVD"), value, to);
    } else if (from instanceof Register && name.matches("MOVBS|MOVH[SU]")) {
      Immediate excess = new Immediate(name.equals("MOVBS") ? 24 : 16);
      add(Mnemonic.SLL, excess, from, to);
      add(name.endsWith("S") ? Mnemonic.SRA : Mnemonic.SRL, excess, to, to);
    }
  }

  private void floatConstant(boolean wide, double value, Operand to) {
    if (Double.doubleToRawLongBits(value) == 0 && condition == Condition.AL) {
      addWritten(new FloatImmediate(1), to);
      add(Mnemonic.SUBD.sized(wide), to, to);
    } else {
      access(
          "MOVD",
          Memory.at(wide ? Constants.float64(value) : Constants.float32((float) value)),
          to,
          true);
    }
  }

  private void withConstant(String name, long value, boolean plain) {
    boolean isOneMove = Immediates.fits(~value) || (int) value >>> Short.SIZE == 0;
    if (!isOneMove
        && plain
        && SECOND_STEPS.get(name) instanceof Mnemonic second
        && inTwoSteps((int) value, second)) {
      return;
    }
    if (operands[1] == TEMPORARY && !name.equals("MVN")) {
      throw written.error("cannot use R11 as a source, since the assembler needs it here");
    }
    load(value, TEMPORARY);
    Operand[] registers = operands.clone();
    registers[0] = TEMPORARY;
    addWritten(registers);
  }

  /**
   * Splits a constant into its low and high bits, or else rounds it up and takes the excess back.
   */
  private boolean inTwoSteps(int value, Mnemonic second) {
    for (int cut = 1; cut < Integer.SIZE; cut++) {
      int low = value & (1 << cut) - 1;
      if (addSteps(low, second, value - low)) {
        return true;
      }
    }
    int excess = -value & (1 << (Integer.numberOfTrailingZeros(value) & ~1) + Byte.SIZE) - 1;
    return (second == Mnemonic.ADD || second == Mnemonic.SUB)
        && addSteps(value + excess, second == Mnemonic.ADD ? Mnemonic.SUB : Mnemonic.ADD, excess);
  }

  private boolean addSteps(int first, Mnemonic second, int rest) {
    boolean fit = operands.length <= 3 && Immediates.fits(first) && Immediates.fits(rest);
    if (fit) {
      Operand to = operands[operands.length - 1];
      addWritten(new Immediate(first), operands[1], to);
      add(second, new Immediate(rest), to, to);
    }
    return fit;
  }

  private void load(long value, Operand to) {
    if (Immediates.fits(value) || Immediates.fits(~value) || (int) value >>> Short.SIZE == 0) {
      add(Mnemonic.MOVW, new Immediate(value), to);
    } else if (handwritten) {
      add(Mnemonic.LITERAL, new Immediate(value), to);
    } else {
      add(Mnemonic.MOVW, new Immediate(value & HALFWORD), to);
      add(Mnemonic.MOVT, new Immediate((int) value >>> Short.SIZE), to);
    }
  }

  private void loadOffset(long offset) {
    if (handwritten) {
      add(Mnemonic.LITERAL, new Immediate(offset), TEMPORARY);
    } else {
      load(offset, TEMPORARY);
    }
  }

  private void address(Memory memory, Operand to, boolean plain) {
    long offset = memory.offset();
    if (memory.symbol() != null && plain) {
      add(Mnemonic.LITERAL, new Address(memory), to);
    } else if (memory.symbol() == null && memory.base() != null) {
      boolean fits = Immediates.fits(Math.abs(offset));
      if (!fits) {
        loadOffset(offset);
      }
      Opcode sum = fits && offset < 0 ? Mnemonic.SUB : Mnemonic.ADD;
      code.add(
          written.with(
              new Variant(
                  sum.name() + written.opcode().name().substring("MOVW".length()),
                  sum.name(),
                  Variant.suffixesOf(written.opcode()),
                  -1),
              fits ? new Immediate(Math.abs(offset)) : TEMPORARY,
              memory.base(),
              to));
    }
  }

  private void access(String name, Memory memory, Operand data, boolean loads) {
    if (memory.index() != null || (memory.symbol() == null && memory.base() == null)) {
      return;
    }
    if (memory.base() == Register.THREAD) {
      add(Mnemonic.LITERAL, memory, data);
      return;
    }
    if (memory.base() == TEMPORARY || (!loads && data == TEMPORARY)) {
      throw written.error("cannot use R11 as a source, since the assembler needs it here");
    }
    Memory place = Memory.at(TEMPORARY, 0);
    if (memory.symbol() != null) {
      add(Mnemonic.LITERAL, memory, TEMPORARY);
    } else {
      loadOffset(memory.offset());
      if (name.matches("MOV[FD]")) {
        add(Mnemonic.ADD, memory.base(), TEMPORARY);
      } else {
        place = Memory.indexed(memory.base(), TEMPORARY, 1, 0);
      }
    }
    addWritten(loads ? place : data, loads ? data : place);
  }

  private void addWritten(Operand... stepOperands) {
    code.add(written.with(written.opcode(), stepOperands));
  }

  private void add(Opcode opcode, Operand... stepOperands) {
    code.add(written.with(Suffixes.when(condition, opcode), stepOperands));
  }
}
