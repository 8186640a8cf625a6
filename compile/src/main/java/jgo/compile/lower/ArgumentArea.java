package jgo.compile.lower;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Field;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * The parameters and results of a function marked {@code //go:cgo_unsafe_args}. Foreign code gets
 * the address of one and reaches the others from there, so they form a single variable that is laid
 * out as the stack convention's arguments are.
 */
final class ArgumentArea {
  private final Map<Local, Place> places = new IdentityHashMap<>();
  private final Value address;

  ArgumentArea(Lowering lowering, Routine routine) {
    List<Field> fields = new ArrayList<>();
    routine.parameters().forEach(local -> fields.add(field(lowering.shape(local.type()).type())));
    // The results start at a whole word.
    fields.add(field(new Array(0, Basic.UINTPTR)));
    routine.results().forEach(local -> fields.add(field(lowering.shape(local.type()).type())));
    Emitter emitter = lowering.emitter;
    Shape shape = emitter.shape(new Struct(fields));
    address =
        emitter.initialize(
            emitter.allocate(shape, Value.Allocation.Purpose.VARIABLE, () -> "arguments"),
            emitter.zero(shape));
    Place whole = new Place.Memory(shape, address, 0);
    routine.parameters().forEach(local -> places.put(local, whole.field(places.size())));
    routine.results().forEach(local -> places.put(local, whole.field(places.size() + 1)));
  }

  /** Returns where a variable is, if it is a parameter or a result. */
  @Nullable Place placeOf(Local local) {
    return places.get(local);
  }

  Value address() {
    return address;
  }

  private static Field field(Type type) {
    return new Field("Argument", null, type, false, "", 0);
  }
}
