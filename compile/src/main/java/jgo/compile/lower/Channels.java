package jgo.compile.lower;

import java.util.Arrays;
import java.util.List;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Basic;

/** Sending and receiving. */
final class Channels {
  private Channels() {}

  static void send(Emitter emitter, Operand channel, Operand value) {
    emitter.callRuntime("chansend1", channel.scalar(), emitter.readable(value));
  }

  /** Returns the value received and, if asked, whether the channel was open. */
  static List<Operand> receive(Emitter emitter, Operand channel, boolean commaOk) {
    Shape element = channel.shape().element();
    Value received = emitter.temporary(element);
    Value[] open =
        emitter.callRuntime(commaOk ? "chanrecv2" : "chanrecv1", channel.scalar(), received);
    Operand value = received(emitter, element, received);
    return commaOk ? List.of(value, Operand.of(emitter.shape(Basic.BOOL), open)) : List.of(value);
  }

  /** Returns the value in a temporary that the runtime has filled. */
  static Operand received(Emitter emitter, Shape element, Value temporary) {
    return element.isSplit()
        ? emitter.read(new Place.Memory(element, temporary, 0))
        : new Operand.Stored(element, temporary, true);
  }

  /** Says that the pointers in a value reach the heap in a way that no call shows. */
  static void leak(Emitter emitter, Operand value) {
    if (value instanceof Operand.Parts(_, Value[] parts)) {
      Arrays.stream(parts)
          .filter(part -> part.type() == Scalar.POINTER)
          .forEach(pointer -> emitter.emit(Op.ESCAPE, Scalar.VOID, pointer));
    } else if (value.shape().hasPointers()) {
      Value address = emitter.readable(value);
      for (int word : value.shape().pointerWords().stream().toArray()) {
        Value pointer = emitter.load(Scalar.POINTER, address, (long) word * emitter.wordSize());
        emitter.emit(Op.ESCAPE, Scalar.VOID, pointer);
      }
    }
  }
}
