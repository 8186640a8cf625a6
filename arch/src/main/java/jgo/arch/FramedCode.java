package jgo.arch;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Set;

/**
 * A whole function in instructions that the machine has.
 *
 * @param stackDepths for each instruction, how far the stack pointer lies below its value on entry
 * @param flags the declared flags and the inferred ones
 * @param frameSize includes the saved frame pointer
 * @param writesStackPointer whether the stack pointer changes in a way that the depths miss
 */
public record FramedCode(
    List<Instruction> instructions,
    IntArrayList stackDepths,
    Set<TextFlag> flags,
    int frameSize,
    boolean writesStackPointer) {}
