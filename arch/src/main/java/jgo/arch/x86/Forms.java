package jgo.arch.x86;

import java.util.Arrays;
import java.util.stream.Collectors;
import jgo.arch.Instruction;
import org.jspecify.annotations.Nullable;

/** All encodings of one instruction. The first that fits the operands is used. */
record Forms(Form... all) {
  /**
   * Returns the form for an instruction whose operands have these shapes, and that has no missing
   * feature.
   */
  Form select(Instruction instruction, long[] shapes, Suffix suffix, int missing) {
    int count = instruction.operands().length;
    int best = -1;
    boolean exists = false;
    for (Form form : all) {
      if (form.has(missing)) {
        continue;
      }
      exists = true;
      int fitting = form.fit(shapes, count);
      if (fitting == count && (suffix.needs() & ~form.features()) == 0) {
        return form;
      }
      best = Math.max(best, fitting);
    }
    if (!exists && all.length > 0) {
      throw instruction.error("illegal in " + (missing == Form.ONLY_32 ? 64 : 32) + "-bit mode");
    } else if (best < 0) {
      throw instruction.error("wrong number of operands" + accepted(instruction, missing));
    } else if (best == count) {
      throw instruction.error("the suffix is not allowed with these operands");
    }
    throw instruction.error(
        "operand "
            + (best + 1)
            + " ("
            + instruction.operands()[best]
            + ") is not allowed here"
            + accepted(instruction, missing));
  }

  /** Returns the further lines of a message, which list the operands that would do. */
  private String accepted(Instruction instruction, int missing) {
    return Arrays.stream(all)
        .filter(form -> !form.has(missing))
        .map(
            form ->
                Arrays.stream(form.slots())
                    .map(slot -> Shape.describe(slot.accepts()))
                    .collect(Collectors.joining(", ")))
        .distinct()
        .map(
            operands ->
                ("\n\taccepts " + instruction.opcode().name() + " " + operands).stripTrailing())
        .collect(Collectors.joining());
  }

  /** Returns the form that branches to a label by a distance of so many bytes, if there is one. */
  @Nullable Form branch(int distanceSize) {
    for (Form form : all) {
      Slot[] slots = form.slots();
      if (slots.length == 1
          && slots[0].field() == Slot.Field.DISTANCE
          && slots[0].size() == distanceSize) {
        return form;
      }
    }
    return null;
  }
}
