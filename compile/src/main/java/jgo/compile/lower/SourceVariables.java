package jgo.compile.lower;

import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.SourceVariable;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.types.Basic;
import jgo.objfile.dwarf.DebugVariable;
import org.jspecify.annotations.Nullable;

/**
 * Lists a routine's named variables for debuggers. In a debuggable routine, a variable that may be
 * on the heap also gets a cell in the frame that holds its address.
 */
final class SourceVariables {
  private record Definition(Local local, int start, Place place, Value @Nullable [] values) {}

  private final Emitter emitter;
  private final Routine routine;
  private final boolean wanted;
  private final Map<Local, Definition> definitions = new LinkedHashMap<>();
  private final Map<Local, Value> cells = new IdentityHashMap<>(0);

  SourceVariables(Emitter emitter, Routine routine) {
    this.emitter = emitter;
    this.routine = routine;
    Callee callee = emitter.procedure().callee();
    this.wanted =
        emitter.functions.debugging() != Debugging.NONE
            && !callee.has(Callee.Trait.WRAPPER)
            && callee.knownSummary() == null;
  }

  /** Tells whether a variable must have a place in memory of its own, for a debugger's sake. */
  boolean keeps(Local local) {
    return emitter.procedure().callee().has(Callee.Trait.DEBUGGABLE) && isShown(local);
  }

  /** Notes where a new copy of a variable is, and the parts that it starts with if it is split. */
  void define(Local local, Place place, boolean mayEscape, Value @Nullable [] parts) {
    if (!wanted || !isShown(local)) {
      return;
    }
    if (mayEscape && keeps(local)) {
      Value cell =
          cells.computeIfAbsent(
              local,
              _ ->
                  emitter.allocate(
                      emitter.shape(Basic.UNSAFE_POINTER),
                      Value.Allocation.Purpose.VARIABLE,
                      local::name));
      emitter.store(cell, 0, emitter.address(place));
    }
    // Of the copies that a loop makes, the last defined is the one that its body sees.
    definitions.put(local, new Definition(local, emitter.position(), place, parts));
  }

  /** Hands the list to the procedure: parameters and results in their order, then the others. */
  void finish() {
    if (!wanted) {
      return;
    }
    addAll(routine.parameters(), DebugVariable.Role.PARAMETER, "~p");
    addAll(routine.results(), DebugVariable.Role.RESULT, "~r");
    definitions.forEach(
        (local, definition) -> add(local.name(), DebugVariable.Role.LOCAL, definition));
  }

  private boolean isShown(Local local) {
    return isNamed(local)
        || routine.results().contains(local)
        || routine.parameters().contains(local);
  }

  private static boolean isNamed(Local local) {
    return !local.name().isEmpty() && !local.name().equals("_");
  }

  private void addAll(List<Local> locals, DebugVariable.Role role, String stem) {
    Callee callee = emitter.procedure().callee();
    for (int i = 0; i < locals.size(); i++) {
      Local local = locals.get(i);
      Definition definition = definitions.remove(local);
      if (definition == null) {
        Shape shape = (Shape) callee.signature().results().get(i).type();
        definition =
            new Definition(local, 0, new Place.Computed(shape, new Value[0]), new Value[0]);
      }
      add(isNamed(local) ? local.name() : stem + i, role, definition);
    }
  }

  private void add(String name, DebugVariable.Role role, Definition definition) {
    Local local = definition.local;
    SourceVariable.Storage storage = SourceVariable.Storage.PARTS;
    @Nullable Value[] values = definition.values;
    if (cells.get(local) instanceof Value cell) {
      storage = SourceVariable.Storage.CELL;
      values = new Value[] {cell};
    } else if (definition.place instanceof Place.Memory memory) {
      storage = SourceVariable.Storage.ADDRESS;
      values = new Value[] {memory.base()};
    } else if (definition.place instanceof Place.Variables(_, int first)) {
      values = values.clone();
      for (int part = 0; part < values.length; part++) {
        values[part] = emitter.isReassigned(first + part) ? null : values[part];
      }
    }
    Shape shape = definition.place.shape();
    boolean isInner = role == DebugVariable.Role.LOCAL && !routine.captures().contains(local);
    emitter
        .procedure()
        .variables()
        .add(
            new SourceVariable(
                name,
                role,
                local.position() == SourceMap.NONE ? routine.position() : local.position(),
                definition.start,
                isInner ? local.scopeEnd() : SourceMap.NONE,
                shape.item(),
                emitter.symbols.descriptors().of(shape),
                storage,
                values));
  }
}
