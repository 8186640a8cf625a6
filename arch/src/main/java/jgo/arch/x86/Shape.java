package jgo.arch.x86;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterRange;

/**
 * Classifies operands. An operand has a set of shapes, and fits a slot that accepts any of them.
 */
final class Shape {
  static final long GENERAL = 1L;
  static final long LOW_BYTE = 1L << 1;
  static final long HIGH_BYTE = 1L << 2;
  static final long AX = 1L << 3;
  static final long AL = 1L << 4;
  static final long SHIFT_COUNT = 1L << 5;
  static final long MMX = 1L << 6;
  static final long X87 = 1L << 7;
  static final long F0 = 1L << 8;
  static final long X0 = 1L << 9;
  static final long MASK = 1L << 10;
  static final long WRITE_MASK = 1L << 11;
  static final long SEGMENT = 1L << 12;

  static final long CONTROL = 1L << 15;
  static final long DEBUG = 1L << 16;
  static final long MEMORY = 1L << 17;
  static final long LABEL = 1L << 18;
  static final long ONE = 1L << 19;
  static final long UNSIGNED_2 = 1L << 20;
  static final long SIGNED_8 = 1L << 21;
  static final long UNSIGNED_8 = 1L << 22;
  static final long SIGNED_32 = 1L << 23;
  static final long UNSIGNED_32 = 1L << 24;
  static final long INTEGER = 1L << 25;
  static final long FOUR_XMM = 1L << 26;
  static final long FOUR_ZMM = 1L << 27;
  static final long XMM = 1L << 28;
  static final long YMM = 1L << 29;
  static final long ZMM = 1L << 30;

  /** The segment registers, in the order of their numbers, past the bits of all vector shapes. */
  static final long ES = 1L << 40;

  static final long CS = ES << 1;
  static final long SS = ES << 2;
  static final long DS = ES << 3;
  static final long FS = ES << 4;
  static final long GS = ES << 5;

  private static final int INDEX_SHIFT = 3;
  private static final int UPPER_SHIFT = 6;

  /** Memory whose index is a vector register. */
  static final long XMM_INDEXED = XMM << INDEX_SHIFT;

  static final long YMM_INDEXED = YMM << INDEX_SHIFT;
  static final long ZMM_INDEXED = ZMM << INDEX_SHIFT;

  private static final long VECTORS = XMM | YMM | ZMM | XMM_INDEXED | YMM_INDEXED | ZMM_INDEXED;

  /** The names of the shapes in messages, by their bits. */
  private static final List<String> NAMES =
      List.of(
"""
reg reg8 reg8 AX AL CX mmx freg F0 X0 mask mask segment FS GS CRn DRn mem label $1 $uint2 $int8 \
$uint8 $int32 $uint32 $int64 [xmm-xmm] [zmm-zmm] xmm ymm zmm mem(xmm) mem(ymm) mem(zmm)\
"""
              .split(" "));

  private Shape() {}

  /** Names the operands that have any of some shapes, as in {@code reg|mem}. */
  static String describe(long accepted) {
    // Where a whole register will do, the name of its low byte is only tolerated.
    long shapes = (accepted & GENERAL) != 0 ? accepted & ~(LOW_BYTE | HIGH_BYTE) : accepted;
    return IntStream.range(0, NAMES.size())
        .filter(bit -> (shapes >>> bit & 1) != 0)
        .mapToObj(NAMES::get)
        .distinct()
        .collect(Collectors.joining("|"));
  }

  /** Adds, to the vector shapes among these, the registers 16 to 31 that only EVEX reaches. */
  static long withUpperRegisters(long shapes) {
    return shapes | (shapes & VECTORS) << UPPER_SHIFT;
  }

  static long of(Operand operand) {
    // The commonest operands come first; a pattern switch is slow until it is compiled.
    if (operand instanceof Register register) {
      return of(register);
    } else if (operand instanceof Memory memory) {
      Register index = memory.index();
      long vector = index == null ? 0 : of(index) & withUpperRegisters(XMM | YMM | ZMM);
      return vector == 0 ? MEMORY : vector << INDEX_SHIFT;
    } else if (operand instanceof Immediate immediate) {
      return of(immediate.value());
    } else if (operand instanceof RegisterRange(Register first, Register last)) {
      boolean four = first.bank() == last.bank() && last.number() == first.number() + 3;
      return !four
          ? 0
          : first.bank() == Bank.XMM ? FOUR_XMM : first.bank() == Bank.ZMM ? FOUR_ZMM : 0;
    }
    return operand instanceof Label ? LABEL : 0;
  }

  /** In 32-bit mode constants wrap around, and a symbol's address is one. */
  static long ofNarrow(Operand operand) {
    if (operand instanceof Immediate(long value) && value >>> Integer.SIZE == 0) {
      return of((int) value);
    }
    return operand instanceof Address(Memory memory)
            && memory.symbol() != null
            && memory.index() == null
        ? SIGNED_32 | UNSIGNED_32
        : of(operand);
  }

  private static long of(long value) {
    return INTEGER
        | (value == 1 ? ONE : 0)
        | (value >>> 2 == 0 ? UNSIGNED_2 : 0)
        | (value == (byte) value ? SIGNED_8 : 0)
        | (value >>> 8 == 0 ? UNSIGNED_8 : 0)
        | (value == (int) value ? SIGNED_32 : 0)
        | (value >>> 32 == 0 ? UNSIGNED_32 : 0);
  }

  private static long of(Register register) {
    if (!(register.bank() instanceof Bank bank)) {
      return 0;
    }
    int number = register.number();
    int upper = number < 16 ? 0 : UPPER_SHIFT;
    return switch (bank) {
      case GENERAL -> GENERAL | (number == 0 ? AX : number == 1 ? SHIFT_COUNT : 0);
      case LOW_BYTE -> LOW_BYTE | (number == 0 ? AL : number == 1 ? SHIFT_COUNT : 0);
      case HIGH_BYTE -> HIGH_BYTE;
      case XMM -> XMM << upper | (number == 0 ? X0 : 0);
      case YMM -> YMM << upper;
      case ZMM -> ZMM << upper;
      case MASK -> MASK | (number == 0 ? 0 : WRITE_MASK);
      case MMX -> MMX;
      case X87 -> X87 | (number == 0 ? F0 : 0);
      case SEGMENT -> SEGMENT | ES << number;
      case CONTROL -> CONTROL;
      case DEBUG -> DEBUG;
      case THREAD -> 0;
    };
  }
}
