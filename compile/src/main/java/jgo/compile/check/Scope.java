package jgo.compile.check;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of one block. Most blocks have few or none, so the table is made on demand. */
final class Scope {
  final @Nullable Scope parent;
  final int position;

  private @Nullable Map<String, Binding> bindings;

  Scope(@Nullable Scope parent, int position) {
    this.parent = parent;
    this.position = position;
  }

  @Nullable Binding lookupHere(String name) {
    return bindings == null ? null : bindings.get(name);
  }

  @Nullable Binding lookup(String name) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Binding binding = scope.lookupHere(name);
      if (binding != null) {
        return binding;
      }
    }
    return null;
  }

  /** Adds the binding, unless its name is taken: then returns the binding that has it. */
  @Nullable Binding add(Binding binding) {
    if (bindings == null) {
      bindings = new LinkedHashMap<>(8);
    }
    return bindings.putIfAbsent(binding.entity.name(), binding);
  }

  Collection<Binding> bindings() {
    return bindings == null ? List.of() : bindings.values();
  }

  boolean isWithin(Scope outer) {
    Scope scope = this;
    while (scope != null && scope != outer) {
      scope = scope.parent;
    }
    return scope != null;
  }
}
