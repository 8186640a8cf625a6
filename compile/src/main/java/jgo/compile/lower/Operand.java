package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;

/** An evaluated Go value. It is {@link Parts} exactly when its shape is split. */
sealed interface Operand {
  Shape shape();

  /** Returns one of the scalars of a split value. */
  default Value part(int index) {
    return ((Parts) this).values[index];
  }

  default Value scalar() {
    return part(0);
  }

  default Value[] values() {
    throw new IllegalStateException(shape() + " is not split");
  }

  static Operand of(Shape shape, Value... values) {
    return new Parts(shape, values);
  }

  /** Returns an array of some values of one shape. */
  static Operand arrayOf(List<Operand> elements) {
    Shape element = elements.getFirst().shape();
    Shape array = element.arrayOf(elements.size());
    if (array.isSplit()) {
      return of(array, elements.getFirst().values());
    }
    List<Piece> pieces = new ArrayList<>();
    elements.forEach(each -> pieces.add(new Piece(pieces.size() * element.size(), each)));
    return new Pieces(array, pieces);
  }

  record Parts(Shape shape, Value[] values) implements Operand {}

  /**
   * A value in memory.
   *
   * @param owned whether the memory is a temporary that nothing else will read or change
   */
  record Stored(Shape shape, Value address, boolean owned) implements Operand {}

  /** A struct or array that is nowhere yet: zero, but for some members. */
  record Pieces(Shape shape, List<Piece> pieces) implements Operand {}

  /** A member, whose value does not depend on memory that may change. */
  record Piece(long offset, Operand value) {}
}
