package jgo.arch.arm64;

import static jgo.arch.arm64.Registers.RSP;

import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Modifier;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Indexed;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.Operand.Shifted;
import jgo.arch.risc.Encoding;
import jgo.arch.risc.Slot;
import jgo.arch.risc.Updates;
import jgo.objfile.goobj.RelocationType;
import org.jspecify.annotations.Nullable;

/** The operands that are places: memory, labels and symbols, and the register pairs moved there. */
final class MemorySlots {
  private static final int BASE = 1 << 5;
  private static final int REGISTER_BITS = 5;
  private static final int WITH_INDEX = 0x200800;

  private MemorySlots() {}

  static Slot slot(String name, String argument, int at) {
    int position = Integer.numberOfTrailingZeros(at);
    return switch (name) {
      case "memory" -> MemorySlots::memory;
      case "pairmemory" -> MemorySlots::pairMemory;
      case "base" ->
          (word, operand) ->
              operand instanceof Memory memory && memory.offset() == 0 && putBase(word, memory);
      case "pair" -> {
        Register.Bank bank = argument.isEmpty() ? Registers.Bank.GENERAL : Registers.Bank.FLOAT;
        yield (word, operand) ->
            operand instanceof RegisterPair(Register first, Register second)
                && word.put(first, bank, 1)
                && word.put(second, bank, 1 << 10);
      }
      case "even" ->
          (word, operand) ->
              operand instanceof RegisterPair(Register first, Register second)
                  && first.number() % 2 == 0
                  && second == Registers.GENERAL.get(first.number() + 1)
                  && word.put(first, Registers.Bank.GENERAL, at);
      // The processor's behaviour is undefined if these register fields are equal.
      case "differs" -> (word, _) -> !sameRegister(word, Integer.parseInt(argument), position);
      case "spares" -> (word, _) -> !word.updatesBase() || !sameRegister(word, position, 5);
      case "label" -> {
        int width = Integer.parseInt(argument);
        yield (word, operand) ->
            operand instanceof Label label
                && word.putSigned(word.distance(label) >> 2, width, position);
      }
      case "labeladdress" ->
          (word, operand) ->
              operand instanceof Label label
                  && labelAddress(word, label, Integer.parseInt(argument));
      case "function" ->
          (word, operand) ->
              operand instanceof Memory memory
                  && isSymbol(memory)
                  && relocate(word, RelocationType.CALLARM64, 4, memory);
      case "indirect" -> (word, _) -> word.relocate(RelocationType.CALLIND, 0, null, 0);
      case "thread" ->
          (word, operand) ->
              operand instanceof Memory memory
                  && memory.base() == Register.THREAD
                  && memory.offset() == 0
                  && relocate(word, RelocationType.ARM64_TLS_LE, 4, memory);
      case "page" ->
          (word, operand) ->
              operand instanceof Address(Memory memory)
                  && memory.symbol() != null
                  && relocate(word, pageRelocation(memory, word.next()), 8, memory);
      case "data" ->
          (word, operand) ->
              operand instanceof Immediate(long value)
                  ? word.put(value)
                  : operand instanceof Address(Memory memory)
                      && isSymbol(memory)
                      && relocate(word, RelocationType.ADDR, Integer.parseInt(argument), memory);
      default -> VectorSlots.slot(name, argument, at);
    };
  }

  /** Returns the logarithm of the bytes that a load or store of one register moves, or else -1. */
  static int scale(String mnemonic) {
    return switch (mnemonic) {
      case "MOVB", "MOVBU" -> 0;
      case "MOVH", "MOVHU" -> 1;
      case "MOVW", "MOVWU", "FMOVS" -> 2;
      case "MOVD", "FMOVD", "PRFM" -> 3;
      case "FMOVQ" -> 4;
      default -> -1;
    };
  }

  static boolean putBase(Encoding word, Memory memory) {
    return memory.symbol() == null
        && memory.index() == null
        && IntegerSlots.putStackOrGeneral(word, memory.base(), BASE);
  }

  private static boolean isSymbol(Memory memory) {
    return memory.symbol() != null && memory.base() == null && memory.index() == null;
  }

  private static boolean relocate(Encoding word, RelocationType type, int size, Memory memory) {
    return word.relocate(type, size, memory.symbol(), memory.offset());
  }

  /** As a base, 31 is RSP; in the other fields it is ZR. */
  private static boolean sameRegister(Encoding word, int first, int second) {
    int number = word.field(first, REGISTER_BITS);
    return number == word.field(second, REGISTER_BITS) && (second != 5 || number != RSP.number());
  }

  private static boolean memory(Encoding word, @Nullable Operand operand) {
    int scale = scale(word.mnemonic());
    if (operand instanceof Indexed(Register base, Shifted index)) {
      return indexed(word, base, index, scale);
    }
    if (!(operand instanceof Memory memory)) {
      return false;
    }
    long offset = memory.offset();
    if (memory.index() != null) {
      Shifted index =
          new Shifted(memory.index(), Modifier.LEFT, Integer.numberOfTrailingZeros(memory.scale()));
      return offset == 0 && memory.symbol() == null && indexed(word, memory.base(), index, scale);
    }
    int update = word.takeSuffixes(Updates.ANY);
    if (update == 0 && offset >= 0 && offset % (1 << scale) == 0) {
      return putBase(word, memory)
          && word.putUnsigned(offset >> scale, 12, 10)
          && word.put(1 << 24);
    }
    int mode = update == 0 ? 0 : update == Updates.AFTER ? 1 : 3;
    return putBase(word, memory) && word.putSigned(offset, 9, 12) && word.put(mode << 10);
  }

  private static boolean indexed(Encoding word, @Nullable Register base, Shifted index, int scale) {
    Modifier how = index.modifier() == Modifier.LEFT ? Modifier.UXTX : index.modifier();
    boolean isWordOrWider = how.isExtension() && (how.code() & 2) != 0;
    return isWordOrWider
        && index.amount() instanceof Immediate(long amount)
        && (amount == 0 || amount == scale)
        && IntegerSlots.putStackOrGeneral(word, base, BASE)
        && word.put(index.register(), Registers.Bank.GENERAL, 1 << 16)
        && word.put(WITH_INDEX | how.code() << 13 | (amount == 0 ? 0 : 1 << 12));
  }

  private static boolean pairMemory(Encoding word, @Nullable Operand operand) {
    int scale = 2 + (word.field(26, 1) == 1 ? word.field(30, 2) : word.field(31, 1));
    int update = word.takeSuffixes(Updates.ANY);
    int mode = update == 0 ? 2 : update == Updates.AFTER ? 1 : 3;
    return operand instanceof Memory memory
        && memory.offset() % (1 << scale) == 0
        && putBase(word, memory)
        && word.putSigned(memory.offset() >> scale, 7, 15)
        && word.put(mode << 23);
  }

  private static boolean labelAddress(Encoding word, Label label, int shift) {
    int distance = (word.pc() + word.distance(label) >> shift) - (word.pc() >> shift);
    return word.putSigned(distance >> 2, 19, 5) && word.put((distance & 3) << 29);
  }

  /** One relocation serves ADRP and the next instruction, which adds the rest of the address. */
  private static RelocationType pageRelocation(Memory memory, @Nullable Instruction next) {
    if (memory.base() == Register.THREAD) {
      return RelocationType.ARM64_TLS_IE;
    }
    return switch (next == null ? -1 : scale(next.opcode().name())) {
      case 0 -> RelocationType.ARM64_PCREL_LDST8;
      case 1 -> RelocationType.ARM64_PCREL_LDST16;
      case 2 -> RelocationType.ARM64_PCREL_LDST32;
      case 3 -> RelocationType.ARM64_PCREL_LDST64;
      default -> RelocationType.ADDRARM64;
    };
  }
}
