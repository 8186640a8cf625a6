package jgo.compile.lower;

import java.util.function.Consumer;
import java.util.function.Supplier;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.types.Array;
import jgo.compile.types.MapType;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variables that expressions denote.
 *
 * <p>An assignment evaluates the operands of its targets, then its values, and only then follows
 * pointers and checks indexes. {@link #prepare} does the first part and leaves the last for later.
 */
final class Places {
  /**
   * The left side of an assignment.
   *
   * @param shape null if the value is discarded
   */
  record Target(@Nullable Shape shape, Consumer<Operand> store) {}

  private final Lowering lowering;
  private final Emitter emitter;

  Places(Lowering lowering) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
  }

  /** Returns where an advanced expression can be read, and written if it is a variable. */
  Place locate(Expression expression) {
    return prepare(expression, false).get();
  }

  Target target(Expression expression) {
    return switch (expression) {
      case Expression.Blank _ -> new Target(null, _ -> {});
      case Expression.Define(_, Local local) ->
          new Target(lowering.shape(expression), value -> lowering.define(local, value));
      default -> {
        Supplier<Place> place = prepare(expression, true);
        yield new Target(lowering.shape(expression), value -> emitter.write(place.get(), value));
      }
    };
  }

  /** Converts a value for a target. */
  Operand fit(Target target, Operand value) {
    return target.shape == null ? value : Conversions.convert(emitter, value, target.shape);
  }

  /** Tells whether a field is the Data of a slice or string header that a pointer reaches. */
  boolean isHeaderData(Expression.Field field) {
    return field.index() == 0
        && field.operand() instanceof Expression.Dereference header
        && lowering.shape(header).type() instanceof Named named
        && (named.name().equals("SliceHeader") || named.name().equals("StringHeader"))
        && named.pkg().path().equals("reflect");
  }

  /** Evaluates the operands. If the place is an element of a map, {@code adds} makes it exist. */
  Supplier<Place> prepare(Expression expression, boolean adds) {
    switch (expression) {
      case Expression.LocalVariable(_, Local local) -> {
        return () -> lowering.storage(local);
      }
      case Expression.PackageVariable(_, Variable variable) -> {
        Value address = emitter.pointerTo(emitter.symbols.variable(variable));
        return () -> at(expression, () -> new Place.Memory(lowering.shape(expression), address, 0));
      }
      case Expression.Dereference(_, _, Expression operand) -> {
        Operand pointer = lowering.expressions.value(operand);
        return () -> at(expression, () -> emitter.follow(pointer));
      }
      case Expression.Field(_, _, Expression operand, int index) -> {
        Supplier<Place> struct = prepare(operand, false);
        return () -> struct.get().field(index);
      }
      case Expression.Index index -> {
        return element(index, adds);
      }
      default -> {
        Place computed = emitter.placeOf(lowering.expressions.value(expression));
        return () -> computed;
      }
    }
  }

  private Supplier<Place> element(Expression.Index element, boolean adds) {
    Shape shape = lowering.shape(element.operand());
    Expressions expressions = lowering.expressions;
    if (shape.underlying() instanceof Array) {
      Supplier<Place> array = prepare(element.operand(), false);
      Operand index = expressions.value(element.index());
      return () -> {
        Place whole = array.get();
        return at(element, () -> inArray(whole, index));
      };
    }
    Operand whole = expressions.value(element.operand());
    if (shape.underlying() instanceof MapType) {
      Operand key =
          adds
              ? emitter.snapshot(expressions.value(element.index(), shape.key()))
              : expressions.lookupKey(element.index(), shape.key());
      return () ->
          at(
              element,
              () -> adds ? Maps.entry(emitter, whole, key) : Maps.lookUp(emitter, whole, key));
    }
    Operand index = expressions.value(element.index());
    if (shape.underlying() instanceof Pointer) {
      return () -> at(element, () -> inArray(emitter.follow(whole), index));
    }
    return () ->
        at(
            element,
            () -> {
              Value checked = Slices.checkedIndex(emitter, index, whole.part(1));
              return emitter.element(shape.element(), whole.part(0), 0, checked);
            });
  }

  private Place inArray(Place array, Operand index) {
    Shape shape = array.shape();
    Value checked = Slices.checkedIndex(emitter, index, emitter.word(shape.length()));
    if (array instanceof Place.Memory(_, Value base, long offset)) {
      return emitter.element(shape.element(), base, offset, checked);
    }
    // An array that is split has one element at most; with none, the check has failed.
    return shape.length() == 0
        ? new Place.Memory(shape.element(), emitter.nil(), 0)
        : array.member(shape.element(), 0);
  }

  private Place at(Expression expression, Supplier<Place> find) {
    emitter.at(expression.position());
    return find.get();
  }
}
