package jgo.compile.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import jgo.compile.syntax.Declaration.VarSpec;
import jgo.compile.types.Entity;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Orders the initializers of package variables, and reports those that depend on themselves.
 * Mutually recursive functions are first merged into one node, which leaves a graph without cycles.
 */
final class InitializationOrder extends Rules {
  /** A strongly connected set of definitions. */
  private static final class Component {
    final List<Component> dependents = new ArrayList<>();
    @Nullable Definition variables;
    int waiting;

    /** Anything that is no variable goes first; variables go in the order of their declaration. */
    int rank() {
      return variables == null ? 0 : variables.entity().position();
    }
  }

  private final Map<Definition, Integer> numbers = new HashMap<>();
  private final Map<Definition, Component> components = new HashMap<>();
  private final List<Definition> unassigned = new ArrayList<>();
  private final PriorityQueue<Component> ready =
      new PriorityQueue<>(Comparator.comparingInt(Component::rank));

  InitializationOrder(Checker checker) {
    super(checker);
  }

  void compute(List<Definition> definitions) {
    for (Definition definition : definitions) {
      if (definition.isValue() && !numbers.containsKey(definition)) {
        visit(definition);
      }
    }
    while (!ready.isEmpty()) {
      Component next = ready.remove();
      if (next.variables != null && next.variables.value != null) {
        List<Variable> variables =
            next.variables.entities.stream().map(Variable.class::cast).toList();
        checker.result.initializers.add(new Initializer(variables, next.variables.value));
      }
      for (Component dependent : next.dependents) {
        if (--dependent.waiting == 0) {
          ready.add(dependent);
        }
      }
    }
  }

  /** Tarjan's algorithm. Returns the lowest number among the open definitions that it reaches. */
  private int visit(Definition definition) {
    int number = numbers.size();
    int lowest = number;
    int start = unassigned.size();
    numbers.put(definition, number);
    unassigned.add(definition);
    for (Definition dependency : definition.dependencies) {
      if (!numbers.containsKey(dependency)) {
        lowest = Math.min(lowest, visit(dependency));
      } else if (!components.containsKey(dependency)) {
        lowest = Math.min(lowest, numbers.get(dependency));
      }
    }
    if (lowest == number) {
      List<Definition> members = unassigned.subList(start, unassigned.size());
      close(members);
      members.clear();
    }
    return lowest;
  }

  private void close(List<Definition> members) {
    Component component = new Component();
    Definition firstValue = null;
    for (Definition member : members) {
      components.put(member, component);
      if (member.isValue()
          && (firstValue == null || member.entity().position() < firstValue.entity().position())) {
        firstValue = member;
      }
    }
    for (Definition member : members) {
      for (Definition dependency : member.dependencies) {
        Component other = components.get(dependency);
        if (other != component) {
          other.dependents.add(component);
          component.waiting++;
        }
      }
    }
    if (firstValue != null
        && (members.size() > 1 || firstValue.dependencies.contains(firstValue))) {
      reportCycles(members);
    }
    component.variables =
        firstValue != null && firstValue.syntax instanceof VarSpec ? firstValue : null;
    if (component.waiting == 0) {
      ready.add(component);
    }
  }

  /** Reports a cycle for each value that is still in one once the earlier values are left out. */
  private void reportCycles(List<Definition> members) {
    Set<Definition> earlier = new HashSet<>();
    for (Definition value :
        members.stream()
            .filter(Definition::isValue)
            .sorted(Comparator.comparingInt(member -> member.entity().position()))
            .toList()) {
      List<Entity> cycle = new ArrayList<>();
      if (!value.cyclic && findPath(value, value, cycle, new HashSet<>(earlier))) {
        reportCycle(cycle);
      }
      earlier.add(value);
    }
  }

  private void reportCycle(List<Entity> cycle) {
    Entity entity = cycle.getFirst();
    if (cycle.size() == 1) {
      error(entity.position(), "initialization cycle: %s refers to itself", entity);
    } else {
      error(
          entity.position(),
          "initialization cycle for %s%s",
          entity,
          checker.declarations.referenceNotes(cycle));
    }
  }

  private static boolean findPath(
      Definition from, Definition to, List<Entity> path, Set<Definition> seen) {
    path.add(from.entity());
    for (Definition next : from.dependencies) {
      if (next == to || seen.add(next) && findPath(next, to, path, seen)) {
        return true;
      }
    }
    path.removeLast();
    return false;
  }
}
