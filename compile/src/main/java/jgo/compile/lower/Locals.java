package jgo.compile.lower;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Scalar;
import jgo.compile.symbols.Layout;
import jgo.compile.symbols.Shape;
import jgo.compile.symbols.Shapes;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.types.Basic;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/** Decides how the variables of one instance are held: in SSA or in memory, copied or shared. */
final class Locals {
  /** Closures share larger variables rather than copy them. */
  private static final int LARGEST_COPIED = 128;

  private final Shapes shapes;
  private final Substitution substitution;
  private final Map<Type, Shape> known = new IdentityHashMap<>();

  Locals(Shapes shapes, Substitution substitution) {
    this.shapes = shapes;
    this.substitution = substitution;
  }

  /** Returns the shape that a type of the typed tree has in this instance. */
  Shape shape(Type type) {
    Shape shape = known.get(type);
    if (shape == null) {
      shape = shapes.of(substitution.apply(type));
      known.put(type, shape);
    }
    return shape;
  }

  /** Tells whether closures hold the variable's address. */
  boolean isShared(Local local) {
    Shape shape = shape(local.type());
    return local.isCaptured()
        && (local.isAddressTaken()
            || local.changesAfterCapture()
            || !shape.isSplit()
            || shape.size() > LARGEST_COPIED);
  }

  /** Tells whether the variable's address may outlive the call. */
  boolean mayEscape(Local local) {
    return local.isAddressTaken() || isShared(local);
  }

  CallSignature signatureOf(Routine routine) {
    return new CallSignature(items(routine.parameters()), items(routine.results()));
  }

  Callee.@Nullable Captures capturesOf(Routine routine) {
    List<Shape> fields = new ArrayList<>();
    BitSet byReference = new BitSet();
    int parts = 0;
    for (Local local : captured(routine)) {
      byReference.set(parts, isShared(local));
      fields.add(isShared(local) ? shapes.of(Basic.UNSAFE_POINTER) : shape(local.type()));
      parts += fields.getLast().parts().size();
    }
    return captures(shapes, fields, byReference);
  }

  /** Lays out a closure object, or returns null if it would hold nothing but its code. */
  static Callee.@Nullable Captures captures(Shapes shapes, List<Shape> fields, BitSet byReference) {
    int word = shapes.wordSize();
    List<CallSignature.Part> parts = new ArrayList<>();
    BitSet pointers = new BitSet();
    long end = word;
    for (Shape field : fields) {
      for (CallSignature.Part part : field.parts()) {
        int size = part.type().size(word);
        long offset = Math.ceilDiv(end, size) * size;
        parts.add(new CallSignature.Part(offset, part.type()));
        pointers.set((int) (offset / word), part.type() == Scalar.POINTER);
        end = offset + size;
      }
    }
    Layout layout = shapes.layout(Math.ceilDiv(end, word) * word, word, pointers);
    return parts.isEmpty() ? null : new Callee.Captures(layout, parts, byReference);
  }

  private List<CallSignature.Item> items(List<Local> locals) {
    return locals.stream().map(local -> shape(local.type()).item()).toList();
  }

  /** Returns the variables that a closure holds. It knows the constant ones without that. */
  static List<Local> captured(Routine routine) {
    return routine.captures().isEmpty()
        ? List.of()
        : routine.captures().stream().filter(local -> local.constant() == null).toList();
  }
}
