package jgo.arch;

import java.util.List;
import jgo.objfile.goobj.Relocation;

/**
 * The encoding of a {@link FramedCode}.
 *
 * @param offsets where each instruction starts, followed by the size of the code
 * @param alignment what the function's address must be a multiple of, or 0 for the usual
 */
public record MachineCode(
    byte[] bytes, int[] offsets, List<Relocation> relocations, int alignment) {}
