package jgo.compile.ssa;

import jgo.objfile.dwarf.DebugVariable;
import org.jspecify.annotations.Nullable;

/**
 * A named variable of a procedure, for debuggers. It only observes its values: passes may remove
 * them, and what remains is found through their replacements.
 *
 * @param start where it comes into being
 * @param end where its scope ends, or 0 if it lasts to the end of the function
 * @param values one for each part, or the one address; null for a part that takes several values
 */
public record SourceVariable(
    String name,
    DebugVariable.Role role,
    int position,
    int start,
    int end,
    CallSignature.Item item,
    Global descriptor,
    Storage storage,
    @Nullable Value[] values) {
  /** What the values are to the variable. */
  public enum Storage {
    PARTS,
    ADDRESS,
    /** The address of a cell that holds the variable's address. */
    CELL
  }
}
