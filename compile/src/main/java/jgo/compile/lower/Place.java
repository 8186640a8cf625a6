package jgo.compile.lower;

import java.util.Arrays;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;

/** Where a value can be read from and, unless it is {@link Computed}, written to. */
sealed interface Place {
  Shape shape();

  /** A run of SSA variables, one for each part. */
  record Variables(Shape shape, int first) implements Place {}

  record Memory(Shape shape, Value base, long offset) implements Place {}

  record Computed(Shape shape, Value[] values) implements Place {}

  /** Returns a field of a struct. */
  default Place field(int index) {
    Shape field = shape().fields().get(index);
    if (this instanceof Memory(Shape struct, Value base, long offset)) {
      return new Memory(field, base, offset + struct.offsetOf(index));
    }
    return member(field, shape().size() == 0 ? 0 : shape().firstPartOf(index));
  }

  /** Returns the member of a split value that starts at one of its parts. */
  default Place member(Shape member, int firstPart) {
    return switch (this) {
      case Variables(_, int first) -> new Variables(member, first + firstPart);
      case Computed(_, Value[] values) ->
          new Computed(
              member, Arrays.copyOfRange(values, firstPart, firstPart + member.parts().size()));
      case Memory _ -> throw new IllegalStateException("memory has offsets, not parts");
    };
  }
}
