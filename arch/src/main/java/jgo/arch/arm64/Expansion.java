package jgo.arch.arm64;

import static jgo.arch.arm64.Registers.TEMPORARY;
import static jgo.arch.arm64.Registers.ZR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import jgo.arch.Constants;
import jgo.arch.Instruction;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.risc.Variant;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/**
 * Spells out an instruction of Go's assembly that the machine needs several for, mostly by putting
 * a constant or an address in {@link Registers#TEMPORARY}.
 */
final class Expansion {
  /** The instructions that exist only as expansions. */
  static final Set<String> PSEUDO_INSTRUCTIONS =
      Set.of("REM", "REMW", "UREM", "UREMW", "VMOVS", "VMOVD", "VMOVQ", "GETCALLERPC");

  private static final long LOW_TWELVE = 0xfff;
  private static final int HALFWORDS = 4;

  private final Instruction written;
  private final Operand[] operands;
  private final List<Instruction> code = new ArrayList<>(HALFWORDS);

  private Expansion(Instruction written) {
    this.written = written;
    this.operands = written.operands();
  }

  /** Returns the machine's instructions for one. If there are none, the encoder will say so. */
  static List<Instruction> of(Instruction instruction, boolean shared, boolean handwritten) {
    String name = instruction.opcode().name();
    boolean indirectThreadLocal =
        shared
            && name.equals("MOVD")
            && instruction.operands().length == 2
            && instruction.operands()[0] instanceof Memory memory
            && memory.base() == Register.THREAD;
    // gc reads 2.0 from memory, and handwritten code may count on the length that this gives.
    boolean loadsTwo =
        handwritten
            && name.startsWith("FMOV")
            && List.of(instruction.operands()).contains(new FloatImmediate(2));
    if (!indirectThreadLocal
        && !loadsTwo
        && !name.equals("DWORD")
        && Instructions.TABLE.fits(instruction)) {
      return List.of(instruction);
    }
    Expansion expansion = new Expansion(instruction);
    expansion.expand(name);
    for (Instruction step : expansion.code) {
      if (!Instructions.TABLE.fits(step)) {
        return List.of(instruction);
      }
    }
    return expansion.code.isEmpty() ? List.of(instruction) : expansion.code;
  }

  private void expand(String name) {
    if (name.equals("DWORD") && operands.length == 1) {
      code.add(written);
      add(
          Mnemonic.WORD,
          new Immediate(operands[0] instanceof Immediate(long value) ? value >>> Integer.SIZE : 0));
    } else if (operands.length < 2 || Variant.suffixesOf(written.opcode()) != 0) {
      return;
    } else if (name.contains("REM")) {
      remainder(name);
    } else if (name.startsWith("VMOV")) {
      vectorConstant(name);
    } else if (operands[0] instanceof Immediate(long value)) {
      withConstant(name, value);
    } else if (operands.length == 2) {
      move(name, operands[0], operands[1]);
    }
  }

  private void move(String name, Operand from, Operand to) {
    if (from instanceof FloatImmediate(double value) && name.startsWith("FMOV")) {
      boolean single = name.equals("FMOVS");
      if (Double.doubleToRawLongBits(single ? (float) value : value) == 0) {
        add(written.opcode(), ZR, to);
      } else {
        access(
            written.opcode(),
            Memory.at(single ? Constants.float32((float) value) : Constants.float64(value)),
            to,
            true);
      }
    } else if (from instanceof Address(Memory memory)
        && name.equals("MOVD")
        && memory.index() == null) {
      address(memory, to);
    } else if (from instanceof Memory memory) {
      access(written.opcode(), memory, to, true);
    } else if (to instanceof Memory memory) {
      access(written.opcode(), memory, from, false);
    }
  }

  private void remainder(String name) {
    boolean wide = !name.endsWith("W");
    if (operands.length <= 3) {
      spare(operands[0]);
      spare(operands[1]);
      add(
          (name.startsWith("U") ? Mnemonic.UDIV : Mnemonic.SDIV).sized(wide),
          operands[0],
          operands[1],
          TEMPORARY);
      add(
          Mnemonic.MSUB.sized(wide),
          operands[0],
          operands[1],
          TEMPORARY,
          operands[operands.length - 1]);
    }
  }

  private void vectorConstant(String name) {
    int words = name.equals("VMOVQ") ? 2 : 1;
    if (name.length() != "VMOVQ".length()
        || operands.length != words + 1
        || !PSEUDO_INSTRUCTIONS.contains(name)
        || !(operands[words] instanceof Register to)
        || to.bank() != Registers.Bank.VECTOR) {
      return;
    }
    ByteSink data = new ByteSink();
    for (int i = 0; i < words; i++) {
      data.putLong(written.constant(i));
    }
    Symbol constant =
        Constants.integer(
            Arrays.copyOf(data.toArray(), name.equals("VMOVS") ? Integer.BYTES : data.size()));
    address(Memory.at(constant), TEMPORARY);
    add(
        Mnemonic.valueOf("F" + name.substring(1)),
        Memory.at(TEMPORARY, 0),
        Registers.FLOAT.get(to.number()));
  }

  private void withConstant(String name, long constant) {
    boolean wide = !name.endsWith("W") && !name.equals("MOVWU");
    long value = Immediates.truncated(constant, wide);
    Operand to = operands[operands.length - 1];
    if (name.startsWith("MOV") && operands.length == 2) {
      if (to instanceof Memory memory && value == 0) {
        access(written.opcode(), memory, ZR, false);
      } else if (MemorySlots.scale(name) >= 2) {
        load(value, wide, to);
      }
    } else if (name.matches("(ADD|SUB)W?")
        && operands.length <= 3
        && value >>> 2 * Immediates.ADDEND_BITS == 0
        && !isOneMove(value, wide)) {
      add(written.opcode(), new Immediate(value & LOW_TWELVE), operands[1], to);
      add(written.opcode(), new Immediate(value & ~LOW_TWELVE), to, to);
    } else if (name.matches("(ADD|SUB|AND|BIC)S?W?|(CMP|CMN|TST|ORR|ORN|EOR|EON)W?")) {
      spare(operands[1]);
      load(value, wide, TEMPORARY);
      Operand[] registers = operands.clone();
      registers[0] = TEMPORARY;
      add(written.opcode(), registers);
    }
  }

  private static boolean isOneMove(long value, boolean wide) {
    return Immediates.halfword(value) >= 0
        || Immediates.halfword(Immediates.truncated(~value, wide)) >= 0
        || Immediates.isMask(value, wide);
  }

  /** Starts from the one move that gets the most halfwords right, and inserts the others. */
  private void load(long value, boolean wide, Operand to) {
    long start =
        isOneMove(value, wide) ? value : wide ? bestStart(value) : value & Immediates.HALFWORD;
    if (start == value
        || (wide && Immediates.halfword(start) < 0 && Immediates.halfword(~start) < 0)) {
      add(Mnemonic.MOVD.sized(wide), new Immediate(start), to);
    } else {
      boolean fromZero = Immediates.halfword(start) >= 0;
      add(
          (fromZero ? Mnemonic.MOVZ : Mnemonic.MOVN).sized(wide),
          new Immediate(fromZero ? start : ~start),
          to);
    }
    for (int index = 0; index < HALFWORDS; index++) {
      long wanted = value & place(index);
      if (wanted == (start & place(index))) {
        continue;
      }
      if (wanted == 0) {
        add(Mnemonic.MOVK.sized(wide), new Immediate(0), new Immediate(index), to);
      } else {
        add(Mnemonic.MOVK.sized(wide), new Immediate(wanted), to);
      }
    }
  }

  private static long bestStart(long value) {
    long fromZeros = value & place(Long.numberOfTrailingZeros(value) / Short.SIZE);
    long fromOnes = value | ~place(Long.numberOfTrailingZeros(~value) / Short.SIZE);
    long best = differences(value, fromOnes) < differences(value, fromZeros) ? fromOnes : fromZeros;
    for (int i = 0; i < 2 * HALFWORDS && differences(value, best) > 1; i++) {
      long repeating =
          value & ~place(i / 2) | Long.rotateLeft(value, Short.SIZE << i % 2) & place(i / 2);
      best = Immediates.isMask(repeating, true) ? repeating : best;
    }
    return best;
  }

  private static int differences(long first, long second) {
    int count = 0;
    for (int index = 0; index < HALFWORDS; index++) {
      count += ((first ^ second) & place(index)) == 0 ? 0 : 1;
    }
    return count;
  }

  private static long place(int halfword) {
    return Immediates.HALFWORD << halfword * Short.SIZE;
  }

  private void address(Memory memory, Operand to) {
    Register base = memory.base();
    long offset = memory.offset();
    if (base == null) {
      add(Mnemonic.ADRP, new Address(memory), to);
      add(Mnemonic.ADD, new Immediate(0), to, to);
    } else if (Immediates.isAddend(Math.abs(offset))) {
      add(offset < 0 ? Mnemonic.SUB : Mnemonic.ADD, new Immediate(Math.abs(offset)), base, to);
    } else if (offset >>> 2 * Immediates.ADDEND_BITS == 0) {
      add(Mnemonic.ADD, new Immediate(offset & ~LOW_TWELVE), base, to);
      add(Mnemonic.ADD, new Immediate(offset & LOW_TWELVE), to, to);
    } else {
      spare(base);
      load(offset, true, TEMPORARY);
      add(Mnemonic.ADD, TEMPORARY, base, to);
    }
  }

  /** Loads or stores a register or a pair. */
  private void access(Opcode opcode, Memory memory, Operand data, boolean loads) {
    int scale = MemorySlots.scale(opcode.name());
    if (memory.index() != null || (scale < 0 && !(data instanceof RegisterPair))) {
      return;
    }
    if (!loads) {
      spare(data);
    }
    long offset = memory.offset();
    boolean aligned = scale >= 0 && offset % (1 << scale) == 0;
    Memory place = Memory.at(TEMPORARY, 0);
    if (memory.symbol() != null && aligned && 1 << scale <= alignment(memory.symbol())) {
      add(Mnemonic.ADRP, new Address(memory), TEMPORARY);
    } else if (memory.symbol() != null || scale < 0 || Math.abs(offset) <= LOW_TWELVE) {
      address(memory, TEMPORARY);
    } else if (aligned && Immediates.isAddend(offset & ~(LOW_TWELVE << scale))) {
      place = Memory.at(TEMPORARY, offset & LOW_TWELVE << scale);
      address(memory.rebased(memory.base(), offset - place.offset()), TEMPORARY);
    } else {
      spare(memory.base());
      load(offset, true, TEMPORARY);
      place = Memory.indexed(memory.base(), TEMPORARY, 1, 0);
    }
    add(opcode, loads ? place : data, loads ? data : place);
  }

  /** Whoever names a symbol in a load or store vouches for its alignment, up to a word's. */
  private static int alignment(SymbolRef symbol) {
    return symbol instanceof Symbol known && known.alignment() != 0
        ? Math.min(known.alignment(), Long.BYTES)
        : Long.BYTES;
  }

  private void spare(@Nullable Operand source) {
    if (source == TEMPORARY
        || (source instanceof RegisterPair pair
            && (pair.first() == TEMPORARY || pair.second() == TEMPORARY))) {
      throw written.error("cannot use R27 as a source, since the assembler needs it here");
    }
  }

  private void add(Opcode opcode, Operand... stepOperands) {
    code.add(written.with(opcode, stepOperands));
  }
}
