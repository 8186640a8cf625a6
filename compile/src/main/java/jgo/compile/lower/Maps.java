package jgo.compile.lower;

import java.util.List;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.RuntimeLayouts;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Basic;

/** Operations on maps. Keys have the map's key type. */
final class Maps {
  /** A literal with more entries is filled by a loop over two arrays. */
  private static final int MOST_ENTRIES_IN_LINE = 12;

  private Maps() {}

  static Operand make(Emitter emitter, Shape shape, Value hint) {
    RuntimeLayouts layouts = emitter.layouts;
    Value header = emitter.buffer(layouts.map());
    Value small = emitter.compare(Op.LESS_OR_EQUAL, hint, emitter.word(RuntimeLayouts.GROUP_SLOTS));
    if (!(hint instanceof Value.Literal literal) || literal.bits <= RuntimeLayouts.GROUP_SLOTS) {
      // A small map that stays in this frame keeps its one group there too.
      Value group = emitter.buffer(layouts.group(shape));
      emitter.ifThen(
          emitter.apply(Op.AND, emitter.isNotZero(group), emitter.isNotZero(header)),
          () ->
              emitter.ifThen(
                  small,
                  () -> {
                    long empty = RuntimeLayouts.EMPTY_GROUP_CONTROL;
                    emitter.store(group, 0, emitter.literal(Scalar.I64, empty));
                    emitter.store(header, layouts.mapDirectoryOffset(), group);
                  }));
    }
    return Operand.of(
        shape, emitter.callRuntime("makemap", emitter.descriptor(shape), hint, header));
  }

  static void fill(Emitter emitter, Operand map, List<Operand> keys, List<Operand> values) {
    Shape shape = map.shape();
    if (keys.size() <= MOST_ENTRIES_IN_LINE) {
      for (int i = 0; i < keys.size(); i++) {
        emitter.write(entry(emitter, map, keys.get(i)), values.get(i));
      }
      return;
    }
    Value allKeys = emitter.readable(Operand.arrayOf(keys));
    Value allValues = emitter.readable(Operand.arrayOf(values));
    emitter.repeat(
        emitter.word(keys.size()),
        index -> {
          Operand key = emitter.read(emitter.element(shape.key(), allKeys, 0, index));
          Place entry = entry(emitter, map, key);
          emitter.write(entry, emitter.read(emitter.element(shape.element(), allValues, 0, index)));
        });
  }

  static Value length(Emitter emitter, Operand map) {
    return emitter.choose(
        emitter.isNotZero(map.scalar()),
        emitter.word(),
        () -> emitter.load(emitter.word(), map.scalar(), 0),
        () -> emitter.word(0));
  }

  /** Returns the element for a key, or a zero one; it must be read at once. */
  static Place lookUp(Emitter emitter, Operand map, Operand key) {
    return new Place.Memory(map.shape().element(), access(emitter, "mapaccess1", map, key)[0], 0);
  }

  /** Returns the element for a key, and whether there is one. */
  static List<Operand> test(Emitter emitter, Operand map, Operand key) {
    Value[] results = access(emitter, "mapaccess2", map, key);
    return List.of(
        emitter.read(new Place.Memory(map.shape().element(), results[0], 0)),
        Operand.of(emitter.shape(Basic.BOOL), results[1]));
  }

  /** Returns the element for a key, which it adds if need be. */
  static Place entry(Emitter emitter, Operand map, Operand key) {
    return new Place.Memory(map.shape().element(), call(emitter, "mapassign", map, key)[0], 0);
  }

  static void delete(Emitter emitter, Operand map, Operand key) {
    call(emitter, "mapdelete", map, key);
  }

  private static Value[] access(Emitter emitter, String name, Operand map, Operand key) {
    long size = map.shape().element().size();
    if (size <= RuntimeLayouts.RUNTIME_ZEROS) {
      return call(emitter, name, map, key);
    }
    return emitter.callRuntime(
        name + "_fat",
        emitter.descriptor(map.shape()),
        map.scalar(),
        emitter.readable(key),
        emitter.pointerTo(emitter.symbols.zeros(size)));
  }

  /** Calls a map function, in the variant for the key's type if there is one. */
  private static Value[] call(Emitter emitter, String name, Operand map, Operand key) {
    Shape shape = key.shape();
    Value type = emitter.descriptor(map.shape());
    if (map.shape().element().size() <= RuntimeLayouts.LARGEST_INLINE_SLOT) {
      if (shape.basic().isString()) {
        return emitter.callRuntime(name + "_faststr", List.of(type, map.scalar()), key);
      }
      boolean wordSized = shape.size() == Integer.BYTES || shape.size() == Long.BYTES;
      if (wordSized && shape.isPlainMemory() && (!shape.hasPointers() || shape.isDirect())) {
        String variant = name + "_fast" + shape.size() * Byte.SIZE;
        boolean stores = shape.hasPointers() && name.equals("mapassign");
        Scalar bits = shape.hasPointers() ? Scalar.POINTER : Scalar.integer(shape.size());
        Value whole =
            shape.isSplit() && shape.scalar() == bits
                ? key.scalar()
                : emitter.load(bits, emitter.readable(key), 0);
        return emitter.callRuntime(stores ? variant + "ptr" : variant, type, map.scalar(), whole);
      }
    }
    return emitter.callRuntime(name, type, map.scalar(), emitter.readable(key));
  }
}
