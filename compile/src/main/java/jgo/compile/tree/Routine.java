package jgo.compile.tree;

import java.util.List;

/**
 * The code of a declared function or of a function literal.
 *
 * @param suffix what follows the declared function's symbol in this one's: empty for the function
 *     itself, else for example {@code .func1}, {@code .func1.2}, {@code -range1} or {@code
 *     .func1.deferwrap1}. No two routines of one declaration have the same.
 * @param end the position of the closing brace
 * @param parameters the receiver, if any, and then every parameter, named or not
 * @param results every result, named or not
 * @param captures the variables of outer routines that this one or its literals use, in order of
 *     first use
 * @param defers whether the routine has deferred calls to run when it returns
 */
public record Routine(
    Kind kind,
    String suffix,
    int position,
    int end,
    List<Local> parameters,
    List<Local> results,
    List<Local> captures,
    boolean defers,
    List<Statement> body) {

  /** Where a routine comes from. */
  public enum Kind {
    DECLARED,
    LITERAL,
    /** The body of a loop over a function. */
    RANGE_BODY,
    /** Makes the call of a go or defer statement. */
    CALL_WRAPPER
  }

  public Routine withBody(List<Statement> statements) {
    return new Routine(
        kind, suffix, position, end, parameters, results, captures, defers, statements);
  }
}
