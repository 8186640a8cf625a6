package jgo.arch.arm64;

import static jgo.arch.arm64.Registers.ZR;

import java.util.List;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Lane;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterList;
import jgo.arch.risc.Encoding;
import jgo.arch.risc.Slot;
import jgo.arch.risc.Updates;
import org.jspecify.annotations.Nullable;

/** The operands of vector instructions. An instruction's arrangement is the first that it names. */
final class VectorSlots {
  private static final int VECTOR_BYTES = 16;
  private static final int WHOLE_REGISTER = 1 << 30;
  private static final int UPDATE = 1 << 23;
  private static final int LONGEST_LIST = 4;

  /** How VLD1 and VST1 give the length of their list, from one to four. */
  private static final int[] LIST_LENGTHS = {0x7, 0xa, 0x6, 0x2};

  private VectorSlots() {}

  static Slot slot(String name, String argument, int at) {
    return switch (name) {
      // A register without an arrangement; with the instruction's; with that one's double.
      case "v" -> IntegerSlots.register(Registers.Bank.VECTOR, at);
      case "t" -> (word, operand) -> word.put(operand, arrangement(word), at);
      case "wide" -> (word, operand) -> word.put(operand, arrangement(word).widened(), at);
      case "only" ->
          (word, _) -> !arrangement(word).isElement() && arrangement(word).name().matches(argument);
      case "size" -> (word, _) -> size(word, at);
      case "element" -> (word, _) -> word.put(1 << 16 + arrangement(word).scale());
      case "leftward", "rightward" ->
          (word, operand) ->
              shift(word, operand == null ? new Immediate(0) : operand, name.equals("leftward"));
      case "byte" ->
          (word, operand) ->
              operand instanceof Immediate(long value)
                  && word.putUnsigned(value >> 5, 3, 16)
                  && word.put((value & 31) << 5);
      case "lane" ->
          (word, operand) -> operand instanceof Lane lane && lane(word, lane, argument, at);
      case "list" -> (word, operand) -> list(word, operand, argument);
      case "table" ->
          (word, operand) -> {
            int length = consecutive(word, operand, Arrangement.B16, 1 << 5);
            return length > 0 && word.put(length - 1 << 13);
          };
      case "structure" ->
          (word, operand) ->
              operand instanceof Memory memory && structure(word, memory, !argument.isEmpty());
      default -> throw new IllegalArgumentException("no slot is called " + name);
    };
  }

  private static Arrangement arrangement(Encoding word) {
    for (Operand operand : word.operands()) {
      Operand first = operand instanceof RegisterList list ? list.members().getFirst() : operand;
      if (first instanceof Register register && register.bank() instanceof Arrangement found) {
        return found;
      }
    }
    return Arrangement.B;
  }

  private static boolean size(Encoding word, int at) {
    Arrangement arrangement = arrangement(word);
    return !arrangement.isElement()
        && arrangement != Arrangement.Q1
        && word.put(
            (arrangement.bytes() == VECTOR_BYTES ? WHOLE_REGISTER : 0) | arrangement.scale() * at);
  }

  /** One field gives both the element's width and the distance. */
  private static boolean shift(Encoding word, Operand operand, boolean leftward) {
    int width = Byte.SIZE << arrangement(word).scale();
    if (!(operand instanceof Immediate(long distance))) {
      return false;
    }
    long field = leftward ? width + distance : 2 * width - distance;
    return field >= width && field < 2 * width && word.put(field << 16);
  }

  private static boolean lane(Encoding word, Lane lane, String use, int at) {
    if (!(lane.vector().bank() instanceof Arrangement element)
        || !element.isElement()
        || lane.index() < 0
        || lane.index() >= VECTOR_BYTES >> element.scale()) {
      return false;
    }
    int scale = element.scale();
    long first = lane.index() << scale;
    word.put(lane.vector().number() * at);
    return switch (use) {
      case "source" ->
          word.operands()[1] instanceof Lane other
              && other.vector().bank() == element
              && word.put(first << 11);
      case "memory" ->
          word.put(
              first >> 3 << 30
                  | (first & 7 | (scale == 3 ? 1 : 0)) << 10
                  | Math.min(scale, 2) << 14);
      default ->
          (!use.equals("element") || arrangement(word).scale() == scale)
              && word.put(
                  (first << 1 | 1 << scale) << 16
                      | (use.equals("whole") && scale == 3 ? WHOLE_REGISTER : 0));
    };
  }

  private static boolean list(Encoding word, @Nullable Operand operand, String wantedLength) {
    int length = consecutive(word, operand, arrangement(word), 1);
    return length > 0
        && (wantedLength.isEmpty()
            ? word.put(LIST_LENGTHS[length - 1] << 12)
            : length == Integer.parseInt(wantedLength));
  }

  /** Puts the first register of a list, and returns the list's length; or 0 if it is no good. */
  private static int consecutive(
      Encoding word, @Nullable Operand operand, Arrangement arrangement, int at) {
    if (!(operand instanceof RegisterList(List<Operand> members))
        || members.size() > LONGEST_LIST
        || !word.put(members.getFirst(), arrangement, at)) {
      return 0;
    }
    int first = ((Register) members.getFirst()).number();
    for (int i = 1; i < members.size(); i++) {
      if (!(members.get(i) instanceof Register next)
          || next.bank() != arrangement
          || next.number() != (first + i) % Registers.COUNT) {
        return 0;
      }
    }
    return members.size();
  }

  /** Afterwards the base may advance by a register, or by exactly the bytes that were moved. */
  private static boolean structure(Encoding word, Memory memory, boolean elementsOnly) {
    if (word.takeSuffixes(Updates.AFTER) == 0) {
      return memory.offset() == 0 && MemorySlots.putBase(word, memory);
    }
    word.put(UPDATE);
    if (memory.index() != null) {
      return memory.offset() == 0
          && memory.scale() == 1
          && memory.index() != ZR
          && word.put(memory.index(), Registers.Bank.GENERAL, 1 << 16)
          && IntegerSlots.putStackOrGeneral(word, memory.base(), 1 << 5);
    }
    int moved = 0;
    for (Operand operand : word.operands()) {
      if (operand instanceof RegisterList list) {
        moved =
            list.members().size()
                * (elementsOnly ? 1 << arrangement(word).scale() : arrangement(word).bytes());
      } else if (operand instanceof Lane lane
          && lane.vector().bank() instanceof Arrangement element) {
        moved = element.bytes();
      }
    }
    return (memory.offset() == 0 || memory.offset() == moved)
        && MemorySlots.putBase(word, memory)
        && word.put(ZR.number() << 16);
  }
}
