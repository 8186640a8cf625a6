package jgo.arch.arm;

import java.util.Map;
import java.util.Set;
import jgo.arch.Modifier;
import jgo.arch.Operand;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Keyword;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.Operand.Shifted;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Encoding;
import jgo.arch.risc.FloatConstants;
import jgo.arch.risc.InstructionTable;
import jgo.arch.risc.Slot;
import org.jspecify.annotations.Nullable;

/** The operands that are registers and constants, and the suffixes that go with them. */
final class ArithmeticSlots {
  private static final int CONDITION_POSITION = 28;
  private static final int IMMEDIATE = 1 << 25;
  private static final int SAVED_STATUS = 1 << 22;

  private static final Map<String, Integer> BARRIERS =
      InstructionTable.names("MB_=0 * SY=f ST=e ISH=b ISHST=a NSH=7 NSHST=6 OSH=3 OSHST=2");
  private static final Set<String> STATUS_REGISTERS = Set.of("CPSR", "SPSR", "FPSR", "FPCR");

  private ArithmeticSlots() {}

  static boolean isKeyword(String name) {
    return BARRIERS.containsKey(name) || STATUS_REGISTERS.contains(name);
  }

  /** Any instruction that would always run can be given a condition. */
  static boolean condition(Encoding word, @Nullable Operand none) {
    return word.field(CONDITION_POSITION, 4) != Condition.AL.ordinal()
        || word.put(word.takeSuffixes(Suffixes.CONDITION) << CONDITION_POSITION);
  }

  static Slot slot(String name, String argument, int at) {
    return switch (name) {
      case "r" -> (word, operand) -> word.put(operand, Registers.Bank.GENERAL, at);
      case "f" -> (word, operand) -> word.put(operand, Registers.Bank.FLOAT, at);
      case "c" -> (word, operand) -> word.put(operand, Registers.Bank.COPROCESSOR, at);
      case "pair" ->
          (word, operand) ->
              operand instanceof RegisterPair(Register high, Register low)
                  && word.put(high, Registers.Bank.GENERAL, 1 << 16)
                  && word.put(low, Registers.Bank.GENERAL, 1 << 12);
      case "shifted" -> ArithmeticSlots::shifted;
      case "rotated" ->
          (word, operand) ->
              operand instanceof Shifted(Register register, Modifier how, Immediate(long amount))
                  && how == Modifier.ROTATE
                  && (amount & ~24) == 0
                  && word.put(register, Registers.Bank.GENERAL, 1)
                  && word.put(amount << 7);
      // These turn a bit over if the instruction has the suffix.
      case "flags" -> (word, _) -> word.put(word.takeSuffixes(Suffixes.SETS_FLAGS) == 0 ? 0 : at);
      case "unsigned" -> (word, _) -> word.put(word.takeSuffixes(Suffixes.OTHER_WAY) == 0 ? 0 : at);
      case "fields" -> (word, _) -> word.put(word.takeSuffixes(Suffixes.FLAGS_ONLY) == 0 ? 0 : at);
      case "status" ->
          (word, operand) ->
              operand instanceof Keyword(String text)
                  && text.matches("[CS]PSR")
                  && word.put(text.startsWith("S") ? SAVED_STATUS : 0);
      case "floatstatus" ->
          (_, operand) -> operand instanceof Keyword(String text) && text.startsWith("FP");
      case "barrier" ->
          (word, operand) ->
              operand instanceof Keyword(String text)
                  ? BARRIERS.containsKey(text) && word.put(BARRIERS.get(text))
                  : operand instanceof Immediate(long value)
                      && value == (int) value
                      && BARRIERS.containsValue((int) value)
                      && word.put(value);
      case "float" ->
          (word, operand) ->
              operand instanceof FloatImmediate(double value)
                  && word.putUnsigned(FloatConstants.encode(value) >> 4, 4, 16)
                  && word.put(FloatConstants.encode(value) & 0xf);
      // The coprocessor instructions write their numbers without a dollar sign.
      case "number" ->
          (word, operand) ->
              operand instanceof Memory bare
                  && bare.equals(new Memory(null, null, 0, bare.offset(), null))
                  && word.putUnsigned(
                      bare.offset(), Integer.parseInt(argument), Integer.numberOfTrailingZeros(at));
      case "constant", "halfword", "count", "length", "last" ->
          (word, operand) ->
              operand instanceof Immediate(long value)
                  && constant(word, name, argument.isEmpty() ? value : ~value);
      default -> MemorySlots.slot(name, argument, at);
    };
  }

  /** The field for a shift's distance is 0 both for no shift and for a right shift by 32. */
  static boolean shifted(Encoding word, @Nullable Operand operand) {
    if (!(operand instanceof Shifted(Register register, Modifier how, Operand amount))) {
      return word.put(operand, Registers.Bank.GENERAL, 1);
    }
    return !how.isExtension()
        && word.put(register, Registers.Bank.GENERAL, 1)
        && (amount instanceof Immediate(long distance)
            ? word.putUnsigned(distance, 5, 7) && word.put(distance == 0 ? 0 : how.code() << 5)
            : word.put(amount, Registers.Bank.GENERAL, 1 << 8)
                && word.put(how.code() << 5 | 1 << 4));
  }

  private static boolean constant(Encoding word, String name, long value) {
    int shiftKind = word.field(5, 2);
    return switch (name) {
      case "constant" -> word.putUnsigned(Immediates.encode(value), 12, 0) && word.put(IMMEDIATE);
      case "halfword" -> word.putUnsigned((int) value >>> 12, 4, 16) && word.put(value & 0xfff);
      case "count" ->
          value == 0
              ? word.put(shiftKind << 5)
              : (value == Integer.SIZE && shiftKind != 0) || word.putUnsigned(value, 5, 7);
      // The operand is a bit field's length, and the next is its lowest bit.
      default ->
          word.operands()[1] instanceof Immediate(long lowest)
              && value > 0
              && value <= Integer.SIZE - lowest
              && word.put((name.equals("last") ? lowest + value - 1 : value - 1) << 16);
    };
  }
}
