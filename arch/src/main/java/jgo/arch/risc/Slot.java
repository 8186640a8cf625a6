package jgo.arch.risc;

import jgo.arch.Operand;
import org.jspecify.annotations.Nullable;

/** One kind of operand in the form of an instruction. */
@FunctionalInterface
public interface Slot {
  /** Makes the slots that a table names. */
  @FunctionalInterface
  interface Vocabulary {
    /**
     * Returns the slot that is written {@code name:argument@positions}.
     *
     * @param at a number with one bit set for each position, by which to multiply a field
     */
    Slot slot(String name, String argument, int at);
  }

  /** Puts an operand into a word, or returns false if it is not of this kind or does not fit. */
  boolean encode(Encoding word, @Nullable Operand operand);
}
