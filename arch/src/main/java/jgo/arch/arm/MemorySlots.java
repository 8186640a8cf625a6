package jgo.arch.arm;

import static jgo.arch.arm.Registers.PC;

import java.util.List;
import jgo.arch.Label;
import jgo.arch.Modifier;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Indexed;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterList;
import jgo.arch.Operand.RegisterRange;
import jgo.arch.Operand.Shifted;
import jgo.arch.risc.Encoding;
import jgo.arch.risc.Slot;
import jgo.arch.risc.Updates;
import jgo.objfile.goobj.RelocationType;
import org.jspecify.annotations.Nullable;

/**
 * The operands that are places: memory, labels and symbols, and the lists of registers moved there.
 */
final class MemorySlots {
  /** An instruction that reads the program counter finds it two instructions ahead. */
  static final int PC_AHEAD = 8;

  private static final int BASE = 1 << 16;
  private static final int WRITE_BACK = 1 << 21;
  private static final int UPWARDS = 1 << 23;
  private static final int OFFSET_FIRST = 1 << 24;
  private static final int JUMP_BITS = 24;

  private MemorySlots() {}

  static Slot slot(String name, String argument, int at) {
    int position = Integer.numberOfTrailingZeros(at);
    return switch (name) {
      case "memory" -> MemorySlots::wordMemory;
      case "halfmemory" -> MemorySlots::halfMemory;
      case "floatmemory" ->
          (word, operand) ->
              operand instanceof Memory memory
                  && memory.offset() % Integer.BYTES == 0
                  && !word.updatesBase()
                  && putOffset(word, memory)
                  && word.putUnsigned(Math.abs(memory.offset()) / Integer.BYTES, 8, 0);
      case "base" ->
          (word, operand) ->
              operand instanceof Memory memory && memory.offset() == 0 && putBase(word, memory, at);
      case "list" -> MemorySlots::list;
      case "differs" ->
          (word, _) -> word.field(Integer.parseInt(argument), 4) != word.field(position, 4);
      // The register is the first of two, and the one for the outcome is not the second.
      case "even" ->
          (word, _) ->
              word.field(position, 1) == 0 && word.field(position, 4) + 1 != word.field(12, 4);
      case "label" ->
          (word, operand) ->
              operand instanceof Label label
                  && word.putSigned(word.distance(label) - PC_AHEAD >> 2, JUMP_BITS, 0);
      case "literal" ->
          (word, operand) ->
              operand instanceof Label label
                  && wordMemory(word, Memory.at(PC, word.distance(label) - PC_AHEAD));
      case "function" ->
          (word, operand) ->
              operand instanceof Memory memory
                  && memory.symbol() != null
                  && memory.base() == null
                  && memory.index() == null
                  && call(word, memory);
      case "indirect" -> (word, _) -> word.relocate(RelocationType.CALLIND, 0, null, 0);
      case "data" ->
          (word, operand) ->
              data(word, operand instanceof Address(Memory memory) ? memory : operand);
      default -> throw new IllegalArgumentException("no slot is called " + name);
    };
  }

  /** The addend is the whole instruction, as if the function were at the call itself. */
  private static boolean call(Encoding word, Memory function) {
    ArithmeticSlots.condition(word, null);
    long distance = function.offset() - PC_AHEAD >> 2 & (1 << JUMP_BITS) - 1;
    return word.relocate(
        RelocationType.CALLARM,
        Integer.BYTES,
        function.symbol(),
        Integer.toUnsignedLong(word.bits()) | distance);
  }

  private static boolean data(Encoding word, @Nullable Operand operand) {
    if (!(operand instanceof Memory memory)) {
      return operand instanceof Immediate(long value) && word.put(value);
    }
    RelocationType type =
        memory.base() == Register.THREAD ? RelocationType.TLS_LE : RelocationType.ADDR;
    return memory.symbol() != null
        && word.relocate(type, Integer.BYTES, memory.symbol(), memory.offset());
  }

  private static boolean wordMemory(Encoding word, @Nullable Operand operand) {
    if (indexed(operand) instanceof Indexed(Register base, Shifted index)) {
      return index.amount() instanceof Immediate
          && ArithmeticSlots.shifted(word, index)
          && putIndexed(word, base)
          && word.put(1 << 25);
    }
    return operand instanceof Memory memory
        && putOffset(word, memory)
        && word.putUnsigned(Math.abs(memory.offset()), 12, 0);
  }

  private static boolean halfMemory(Encoding word, @Nullable Operand operand) {
    if (indexed(operand) instanceof Indexed(Register base, Shifted index)) {
      return index.modifier() == Modifier.LEFT
          && index.amount().equals(new Immediate(0))
          && ArithmeticSlots.shifted(word, index)
          && putIndexed(word, base);
    }
    return operand instanceof Memory memory
        && putOffset(word, memory)
        && word.putUnsigned(Math.abs(memory.offset()) >> 4, 4, 8)
        && word.put(Math.abs(memory.offset()) & 0xf | 1 << 22);
  }

  private static @Nullable Operand indexed(@Nullable Operand operand) {
    return operand instanceof Memory(Register base, Register index, int scale, long offset, _)
            && base != null
            && index != null
            && scale == 1
            && offset == 0
        ? new Indexed(base, new Shifted(index, Modifier.LEFT, 0))
        : operand;
  }

  private static boolean putIndexed(Encoding word, Register base) {
    return word.put(base, Registers.Bank.GENERAL, BASE)
        && putMode(word, word.takeSuffixes(Suffixes.OTHER_WAY) == 0);
  }

  private static boolean putOffset(Encoding word, Memory memory) {
    return putBase(word, memory, BASE)
        && putMode(word, memory.offset() >= 0 && word.takeSuffixes(Suffixes.OTHER_WAY) == 0);
  }

  private static boolean putMode(Encoding word, boolean upwards) {
    return word.put(
        (upwards ? UPWARDS : 0)
            | (word.takeSuffixes(Updates.AFTER) == 0 ? OFFSET_FIRST : 0)
            | (word.takeSuffixes(Updates.BEFORE) == 0 ? 0 : WRITE_BACK));
  }

  private static boolean putBase(Encoding word, Memory memory, int at) {
    return memory.symbol() == null
        && memory.index() == null
        && word.put(memory.base(), Registers.Bank.GENERAL, at);
  }

  /** For a list, the suffixes .P and .U mean the opposite of what they do elsewhere. */
  private static boolean list(Encoding word, @Nullable Operand operand) {
    int set = 0;
    for (Operand member :
        operand instanceof RegisterList(List<Operand> members)
            ? members
            : operand instanceof RegisterRange ? List.of(operand) : List.<Operand>of()) {
      RegisterRange range =
          member instanceof Register only ? new RegisterRange(only, only) : (RegisterRange) member;
      int more = (2 << range.last().number()) - (1 << range.first().number());
      if (range.first().bank() != Registers.Bank.GENERAL
          || range.last().bank() != Registers.Bank.GENERAL
          || more <= 0
          || (set & more) != 0) {
        return false;
      }
      set |= more;
    }
    return set != 0
        && putMode(word, word.takeSuffixes(Suffixes.OTHER_WAY) != 0)
        && word.put(OFFSET_FIRST | set);
  }
}
