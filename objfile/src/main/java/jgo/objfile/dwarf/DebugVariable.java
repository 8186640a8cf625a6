package jgo.objfile.dwarf;

import java.util.List;
import jgo.objfile.goobj.SymbolRef;

/**
 * A variable of a function, as a debugger sees it.
 *
 * @param type the descriptor of its type, which some object must define
 * @param scope its position among the function's scopes, or {@link DebugScope#FUNCTION}
 * @param location where it is throughout, if it has no spans; empty if it is nowhere
 */
public record DebugVariable(
    String name,
    Role role,
    int line,
    SymbolRef type,
    int scope,
    byte[] location,
    List<Span> spans) {
  /** What a variable is to its function. */
  public enum Role {
    PARAMETER,
    RESULT,
    LOCAL
  }

  /** Where a variable is while the code between two offsets runs. */
  public record Span(int start, int end, byte[] location) {}
}
