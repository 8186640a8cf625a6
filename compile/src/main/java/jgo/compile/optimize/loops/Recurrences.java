package jgo.compile.optimize.loops;

import com.google.common.collect.Iterables;
import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in a register the element that one round stores and the next loads, as in a[i] += a[i-1].
 * Each round would else wait for the way through memory. The first round, which does have to load,
 * is written before the loop.
 */
public final class Recurrences extends RoundCopier {
  private static final int MOST_VALUES = 48;

  /** The address {@code array + (counter << shift) + offset}. */
  private record Element(Value array, Value counter, long shift, long offset) {
    static @Nullable Element of(Value.Access access) {
      Value address = access.operand(0);
      if (address.op() != Op.POINTER_ADD) {
        return null;
      }
      Value index = address.operand(1);
      long shift = 0;
      if (index.op() == Op.SHIFT_LEFT && index.operand(1) instanceof Value.Literal distance) {
        shift = distance.bits;
        index = index.operand(0);
      }
      Element element = new Element(address.operand(0), index, shift, access.offset);
      return index.op() == Op.ADD && index.operand(1) instanceof Value.Literal added
          ? new Element(element.array, index.operand(0), shift, element.offset).plus(added.bits)
          : element;
    }

    Element plus(long elements) {
      return new Element(array, counter, shift, offset + (elements << shift));
    }
  }

  private Recurrences(Procedure procedure, StraightLoop loop) {
    super(procedure, loop);
  }

  /** Returns whether it changed any loop. */
  public static boolean run(Procedure procedure) {
    boolean changed = false;
    for (StraightLoop loop : StraightLoop.in(procedure)) {
      if (onlyStore(loop) instanceof Value.Access store
          && reload(loop, store) instanceof Value load) {
        new Recurrences(procedure, loop).carry(store, load);
        changed = true;
      }
    }
    if (changed) {
      procedure.removeUnreachableBlocks();
    }
    return changed;
  }

  /** The header must be pure, as it is run again when it allows no round at all. */
  private static Value.@Nullable Access onlyStore(StraightLoop loop) {
    if (loop.size() > MOST_VALUES
        || !Iterables.all(loop.round(), StraightLoop::isPlain)
        || !Iterables.all(
            loop.header().values(),
            value -> value.op() == Op.PHI || value.op().effect() == Op.Effect.PURE)) {
      return null;
    }
    List<Value> stores =
        loop.body().values().stream().filter(value -> value.op() == Op.STORE).toList();
    return stores.size() == 1 ? (Value.Access) stores.getFirst() : null;
  }

  /** Returns the load before a store that reads what it wrote in the round before. */
  private static @Nullable Value reload(StraightLoop loop, Value.Access store) {
    Scalar type = store.operand(1).type();
    Element written = Element.of(store);
    if (written == null
        || type == Scalar.POINTER
        || loop.contains(written.array)
        || loop.step(written.counter) == 0) {
      return null;
    }
    Element wanted = written.plus(-loop.step(written.counter));
    return loop.body().values().stream()
        .takeWhile(value -> value != store)
        .filter(value -> value.op() == Op.LOAD && value.type() == type)
        .filter(load -> wanted.equals(Element.of((Value.Access) load)))
        .findFirst()
        .orElse(null);
  }

  private void carry(Value.Access store, Value load) {
    Block join = Edges.split(procedure(), block(), loop.header());
    block().removeSuccessor(join);
    Iterables.skip(loop.header().values(), loop.phis().size()).forEach(this::copy);
    Block first = procedure().newBlock();
    branch(current(loop.test()), first, join);
    enter(first);
    loop.body().values().forEach(this::copy);
    Value stored = current(store.operand(1));
    nextRound();
    jump(join);
    enter(join);
    for (Value phi : loop.phis()) {
      phi.setOperand(loop.entryEdge(), apply(Op.PHI, loop.initial(phi), current(phi)));
    }
    Value[] incoming = {store.operand(1), store.operand(1)};
    incoming[loop.entryEdge()] = apply(Op.PHI, literal(load.type(), 0), stored);
    enter(loop.header());
    List<Value> header = loop.header().takeValues();
    Value carried = apply(Op.PHI, incoming);
    header.forEach(loop.header()::add);
    loop.body().values().remove(load);
    load.replaceWith(carried);
  }
}
