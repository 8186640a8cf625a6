package jgo.arch.arm64;

import static jgo.arch.arm64.Registers.RSP;
import static jgo.arch.arm64.Registers.ZR;

import jgo.arch.Modifier;
import jgo.arch.Operand;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Keyword;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.Shifted;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Encoding;
import jgo.arch.risc.FloatConstants;
import jgo.arch.risc.Slot;
import org.jspecify.annotations.Nullable;

/** The operands of scalar instructions. Those that depend on the width read the word's top bit. */
final class IntegerSlots {
  private static final int LARGEST_EXTENDED_SHIFT = 4;
  private static final int SYSTEM_FIELDS = 0x7ffe0;

  private IntegerSlots() {}

  static Slot slot(String name, String argument, int at) {
    boolean inverse = argument.equals("inverse");
    return switch (name) {
      // A general register or ZR; the same or $0; a general register or RSP; a float register.
      case "r" -> register(Registers.Bank.GENERAL, at);
      case "z" ->
          (word, operand) ->
              isZero(operand)
                  ? word.put(ZR.number() * at)
                  : word.put(operand, Registers.Bank.GENERAL, at);
      case "s" -> (word, operand) -> putStackOrGeneral(word, operand, at);
      case "f" -> register(Registers.Bank.FLOAT, at);
      case "zero" -> (_, operand) -> isZero(operand);
      case "shifted" -> (word, operand) -> shifted(word, operand, Modifier.SIGNED_RIGHT);
      case "rotated" -> (word, operand) -> shifted(word, operand, Modifier.ROTATE);
      case "extended" -> IntegerSlots::extended;
      case "condition" -> (word, operand) -> condition(word, operand, inverse);
      case "keyword" ->
          (word, operand) ->
              operand instanceof Keyword(String text)
                  && Keywords.bits(text, argument) instanceof Integer bits
                  && word.put(bits);
      case "float" ->
          (word, operand) ->
              operand instanceof FloatImmediate(double value)
                  && (argument.isEmpty()
                      ? word.putUnsigned(FloatConstants.encode(value), 8, 13)
                      : value == 0);
      case "addend",
          "mask",
          "halfword",
          "bit",
          "left",
          "extracted",
          "inserted",
          "tested",
          "system" ->
          (word, operand) ->
              operand instanceof Immediate(long value)
                  && constant(word, name, argument, at, inverse ? ~value : value);
      default -> MemorySlots.slot(name, argument, at);
    };
  }

  static Slot register(Register.Bank bank, int at) {
    return (word, operand) -> word.put(operand, bank, at);
  }

  static boolean putStackOrGeneral(Encoding word, @Nullable Operand operand, int at) {
    return operand == RSP
        ? word.put(RSP.number() * at)
        : operand != ZR && word.put(operand, Registers.Bank.GENERAL, at);
  }

  private static boolean isZero(@Nullable Operand operand) {
    return operand == ZR || (operand instanceof Immediate(long value) && value == 0);
  }

  private static int width(Encoding word) {
    return word.bits() < 0 ? Long.SIZE : Integer.SIZE;
  }

  private static boolean constant(
      Encoding word, String name, String argument, int at, long written) {
    int width = width(word);
    boolean wide = width == Long.SIZE;
    long value = Immediates.truncated(written, wide);
    return switch (name) {
      case "addend" ->
          Immediates.isAddend(value)
              && word.put(
                  value >> Immediates.ADDEND_BITS == 0 ? value << 10 : 1 << 22 | value >> 2);
      case "mask" ->
          (!argument.equals("addend") || Immediates.isAddend(value))
              && word.putUnsigned(Immediates.mask(value, wide), 13, 10);
      case "halfword" -> {
        int index = Immediates.halfword(value);
        yield index >= 0
            && (value != 0 || !argument.equals("nonzero"))
            && word.put(index << 21 | value >>> index * Short.SIZE << 5);
      }
      case "bit" -> written >= 0 && written < width && word.put(written * at);
      case "left" ->
          written >= 0
              && written < width
              && word.put((-written & width - 1) << 16 | width - 1 - written << 10);
      case "tested" -> word.putUnsigned(written >> 5, 1, 31) && word.put((written & 31) << 19);
      case "system" -> (written & ~SYSTEM_FIELDS) == 0 && word.put(written);
      default -> bitField(word, name.equals("inserted"), written);
    };
  }

  /** The operand is the field's length, and the first one was its lowest bit. */
  private static boolean bitField(Encoding word, boolean inserted, long length) {
    long lowest = ((Immediate) word.operands()[0]).value();
    int width = width(word);
    return length > 0
        && length <= width - lowest
        && word.put(
            inserted ? (-lowest & width - 1) << 16 | length - 1 << 10 : lowest + length - 1 << 10);
  }

  private static boolean shifted(Encoding word, @Nullable Operand operand, Modifier last) {
    if (!(operand instanceof Shifted(Register register, Modifier how, Immediate(long amount)))) {
      return word.put(operand, Registers.Bank.GENERAL, 1 << 16);
    }
    return how.compareTo(last) <= 0
        && amount >= 0
        && amount < width(word)
        && word.put(register, Registers.Bank.GENERAL, 1 << 16)
        && word.put(how.code() << 22 | amount << 10);
  }

  /** Beside RSP, a register that is not extended must be written as extended to its own width. */
  private static boolean extended(Encoding word, @Nullable Operand operand) {
    Modifier whole = width(word) == Long.SIZE ? Modifier.UXTX : Modifier.UXTW;
    if (!(operand instanceof Shifted(Register register, Modifier how, Immediate(long amount)))) {
      return word.put(operand, Registers.Bank.GENERAL, 1 << 16) && word.put(whole.code() << 13);
    }
    Modifier extension = how == Modifier.LEFT ? whole : how;
    return extension.isExtension()
        && amount >= 0
        && amount <= LARGEST_EXTENDED_SHIFT
        && word.put(register, Registers.Bank.GENERAL, 1 << 16)
        && word.put(extension.code() << 13 | amount << 10);
  }

  private static boolean condition(Encoding word, @Nullable Operand operand, boolean inverse) {
    return operand instanceof Keyword(String name)
        && Condition.named(name) instanceof Condition condition
        && (!inverse || condition.compareTo(Condition.AL) < 0)
        && word.put((inverse ? condition.negated() : condition).ordinal() << 12);
  }
}
