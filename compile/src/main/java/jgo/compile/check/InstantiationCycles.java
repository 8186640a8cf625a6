package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;

/**
 * Rejects generic code that would need infinitely many instances: that is, where a type parameter
 * flows back into itself inside a larger type.
 */
final class InstantiationCycles extends Rules {
  /** {@code to} is instantiated with {@code argument}, which mentions {@code from}. */
  private record Flow(int position, TypeParameter from, TypeParameter to, Type argument) {}

  private final List<Flow> flows = new ArrayList<>();
  private final Map<TypeParameter, TypeParameter> declaredAs = new HashMap<>();

  InstantiationCycles(Checker checker) {
    super(checker);
  }

  /** Notes that a method's receiver parameter is its type's parameter by another name. */
  void noteSame(TypeParameter ofReceiver, TypeParameter ofType) {
    declaredAs.put(ofReceiver, ofType);
  }

  void note(int position, TypeParameter parameter, Type argument) {
    // Imports have no cycles, so neither can flows that leave the package.
    if (parameter.declaration().pkg() == checker.pkg) {
      Types.mentions(
          argument,
          from ->
              !flows.add(
                  new Flow(position, declaredAs.getOrDefault(from, from), parameter, argument)));
    }
  }

  void check() {
    Map<TypeParameter, List<Flow>> outgoing = new HashMap<>();
    for (Flow flow : flows) {
      outgoing.computeIfAbsent(flow.from(), _ -> new ArrayList<>()).add(flow);
    }
    for (Flow flow : flows) {
      List<Flow> cycle = new ArrayList<>(List.of(flow));
      if (!Types.isTypeParameter(flow.argument()) && extend(cycle, outgoing, new HashSet<>())) {
        StringBuilder notes = new StringBuilder();
        cycle.forEach(
            step ->
                notes.append(
                    note(step.position(), "%s instantiated as %s", step.to(), step.argument())));
        error(flow.to().declaration().position(), "instantiation cycle:%s", notes);
        return;
      }
    }
  }

  /** Extends the path until it returns to its start, if it can. */
  private static boolean extend(
      List<Flow> path, Map<TypeParameter, List<Flow>> outgoing, Set<TypeParameter> seen) {
    TypeParameter end = path.getLast().to();
    if (end == path.getFirst().from()) {
      return true;
    }
    if (seen.add(end)) {
      for (Flow next : outgoing.getOrDefault(end, List.of())) {
        path.add(next);
        if (extend(path, outgoing, seen)) {
          return true;
        }
        path.removeLast();
      }
    }
    return false;
  }
}
