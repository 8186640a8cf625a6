package jgo.arch.x86;

import java.util.Set;
import jgo.arch.Constants;
import jgo.arch.Instruction;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** Replaces the conveniences of Go's assembly by what the machine has. */
final class Rewrites {
  private static final Set<String> READ_FLOAT32 =
      Set.of(
          "MOVSS", "VMOVSS", "ADDSS", "SUBSS", "MULSS", "DIVSS", "COMISS", "UCOMISS", "FMOVF",
          "FADDF", "FSUBF", "FSUBRF", "FMULF", "FDIVF", "FDIVRF", "FCOMF", "FCOMFP");
  private static final Set<String> READ_FLOAT64 =
      Set.of(
          "MOVSD", "VMOVSD", "ADDSD", "SUBSD", "MULSD", "DIVSD", "COMISD", "UCOMISD", "FMOVD",
          "FADDD", "FSUBD", "FSUBRD", "FMULD", "FDIVD", "FDIVRD", "FCOMD", "FCOMDP");

  private Rewrites() {}

  /** Returns the function that a CALL, JMP or RET names, if it names one. */
  static @Nullable SymbolRef destination(Instruction instruction) {
    Operand[] operands = instruction.operands();
    return operands.length == 1 && operands[0] instanceof Memory memory ? memory.symbol() : null;
  }

  static Instruction apply(Instruction instruction, boolean wide) {
    Opcode opcode = instruction.opcode();
    Operand[] operands = instruction.operands();
    if (operands.length == 2
        && operands[0] instanceof Address address
        && (wide || address.memory().symbol() == null)
        && (opcode == Op.MOVQ || opcode == Op.MOVL)) {
      return instruction.with(opcode == Op.MOVQ ? Op.LEAQ : Op.LEAL, address.memory(), operands[1]);
    } else if (operands.length == 2 && operands[0] instanceof FloatImmediate constant) {
      return readFloat(instruction, constant.value(), operands[1]);
    } else if (operands.length == 3
        && operands[2] instanceof Memory bare
        && isFloatComparison(opcode)
        && bare.base() == null
        && bare.index() == null
        && bare.symbol() == null) {
      // The predicate may be written without its dollar sign.
      return instruction.with(opcode, operands[0], operands[1], new Immediate(bare.offset()));
    }
    return instruction;
  }

  private static boolean isFloatComparison(Opcode opcode) {
    return opcode == Op.CMPSS || opcode == Op.CMPSD || opcode == Op.CMPPS || opcode == Op.CMPPD;
  }

  private static Instruction readFloat(Instruction instruction, double value, Operand to) {
    String name = instruction.opcode().name();
    boolean single = READ_FLOAT32.contains(name);
    if (!single && !READ_FLOAT64.contains(name)) {
      return instruction;
    }
    if (Double.doubleToRawLongBits(value) == 0
        && name.contains("MOVS")
        && (Shape.of(to) & Shape.XMM) != 0) {
      return instruction.with(Op.XORPS, to, to);
    }
    Symbol constant = single ? Constants.float32((float) value) : Constants.float64(value);
    return instruction.with(instruction.opcode(), Memory.at(constant), to);
  }
}
