package jgo.testsuite.random;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the code at one point of a program may use.
 *
 * @param results the types that a return statement needs, or null where none may stand
 * @param loops the labels of the loops around it
 * @param recovers whether a panic is recovered nearby, so that not much is skipped
 * @param mayRecur whether this is within a function value, which its callees could call again
 */
record Scope(
    List<Variable> variables,
    @Nullable List<GoType> results,
    List<String> loops,
    boolean recovers,
    boolean mayRecur) {
  static final Scope EMPTY = new Scope(List.of(), null, List.of(), false, false);

  /** A variable; those that make loops end are not assignable. */
  record Variable(String name, GoType type, boolean assignable) {
    @Override
    public String toString() {
      return name;
    }
  }

  Scope with(String name, GoType type) {
    return with(new Variable(name, type, true));
  }

  Scope with(Variable variable) {
    return new Scope(append(variables, variable), results, loops, recovers, mayRecur);
  }

  Scope inLoop(String label) {
    return new Scope(variables, results, append(loops, label), recovers, mayRecur);
  }

  Scope inFunction(@Nullable List<GoType> newResults) {
    return new Scope(variables, newResults, List.of(), recovers, mayRecur);
  }

  Scope inFunctionValue(GoType result) {
    return new Scope(variables, List.of(result), List.of(), false, true);
  }

  Scope recovering() {
    return new Scope(variables, results, loops, true, mayRecur);
  }

  private static <T> List<T> append(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }
}
