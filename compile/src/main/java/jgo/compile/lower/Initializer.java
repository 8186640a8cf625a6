package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.objfile.goobj.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * The stores that put a value into memory. Many constant ones become a copy from read-only data.
 */
final class Initializer {
  /** From this many constant stores on, a copy is smaller. */
  private static final int FEWEST_TO_COPY = 12;

  /** Constants must fill about this share of the value for a copy to pay. */
  private static final int BYTES_FOR_EACH_CONSTANT = 64;

  private record Store(long offset, Value value) {}

  private final Emitter emitter;
  private final Shape shape;
  private final List<Store> constants = new ArrayList<>();
  private final List<Store> computed = new ArrayList<>();
  private final List<Operand.Piece> copies = new ArrayList<>();

  private Initializer(Emitter emitter, Shape shape) {
    this.emitter = emitter;
    this.shape = shape;
  }

  static Initializer of(Emitter emitter, Operand value) {
    Initializer initializer = new Initializer(emitter, value.shape());
    initializer.gather(0, value);
    return initializer;
  }

  /** Returns read-only data that holds the value, if all of it is constant and it is not sparse. */
  @Nullable Global asConstant() {
    return computed.isEmpty() && copies.isEmpty() && isDense() ? template() : null;
  }

  void writeTo(Value address, boolean zeroed) {
    if (constants.size() >= FEWEST_TO_COPY && isDense()) {
      emitter.move(shape, address, emitter.pointerTo(template()));
    } else {
      if (!zeroed) {
        emitter.zero(shape, address);
      }
      constants.forEach(store -> emitter.store(address, store.offset, store.value));
    }
    computed.forEach(store -> emitter.store(address, store.offset, store.value));
    for (Operand.Piece copy : copies) {
      emitter.write(new Place.Memory(copy.value().shape(), address, copy.offset()), copy.value());
    }
  }

  private boolean isDense() {
    return shape.size() <= (constants.size() + 1L) * BYTES_FOR_EACH_CONSTANT;
  }

  private void gather(long offset, Operand value) {
    switch (value) {
      case Operand.Parts(Shape split, Value[] values) -> {
        for (int i = 0; i < values.length; i++) {
          if (!values[i].isLiteral(0)) {
            boolean constant = values[i].op() == Op.CONSTANT || values[i].op() == Op.ADDRESS;
            (constant ? constants : computed)
                .add(new Store(offset + split.parts().get(i).offset(), values[i]));
          }
        }
      }
      case Operand.Stored _ -> copies.add(new Operand.Piece(offset, value));
      case Operand.Pieces(_, List<Operand.Piece> pieces) ->
          pieces.forEach(piece -> gather(offset + piece.offset(), piece.value()));
    }
  }

  private Global template() {
    int word = emitter.wordSize();
    byte[] bytes = new byte[(int) shape.size()];
    Symbol symbol = Symbol.contentAddressed("go:constant", bytes, shape.alignment());
    for (Store store : constants) {
      if (store.value instanceof Value.Address address) {
        symbol.putAddress((int) store.offset, word, address.global.symbol(), 0);
      } else {
        long bits = ((Value.Literal) store.value).bits;
        symbol.putInteger((int) store.offset, store.value.type().size(word), bits);
      }
    }
    return emitter.symbols.readOnly(symbol);
  }
}
