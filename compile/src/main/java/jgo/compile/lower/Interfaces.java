package jgo.compile.lower;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Descriptors;
import jgo.compile.symbols.Itabs;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Interface;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Names;
import jgo.compile.types.Slice;
import jgo.compile.types.Types;
import jgo.objfile.goobj.RelocationType;
import org.jspecify.annotations.Nullable;

/** Puts values into interfaces, finds out what they hold, and takes the values out again. */
final class Interfaces {
  private Interfaces() {}

  static Operand convert(Emitter emitter, Operand value, Shape to) {
    Shape from = value.shape();
    if (!from.isInterface()) {
      emitter.mark(RelocationType.USEIFACE, emitter.symbols.descriptors().of(from), 0);
      Value typeWord = emitter.addressOf(emitter.symbols.itabs().typeWord(from, to));
      return Operand.of(to, typeWord, box(emitter, value));
    }
    return Operand.of(to, typeWordFor(emitter, dynamicType(emitter, value), to), value.part(1));
  }

  /** Returns the descriptor of what an interface holds, or zero. */
  static Value dynamicType(Emitter emitter, Operand value) {
    Value word = value.part(0);
    if (value.shape().isEmptyInterface()) {
      return word;
    }
    return emitter.choose(
        emitter.isNotZero(word), word.type(), () -> typeOfNonNil(emitter, value), () -> word);
  }

  static Value typeOfNonNil(Emitter emitter, Operand value) {
    return value.shape().isEmptyInterface()
        ? value.part(0)
        : emitter.loadImmutable(emitter.word(), value.part(0), emitter.layouts.itabTypeOffset());
  }

  /**
   * Returns the first word of an interface for a dynamic type; zero if it is nil or does not fit.
   */
  static Value typeWordFor(Emitter emitter, Value type, Shape to) {
    return to.isEmptyInterface() ? type : findItab(emitter, type, to, true);
  }

  /** Tests whether an interface holds a concrete type. */
  static Value holds(Emitter emitter, Operand value, Shape concrete) {
    // An instance of generic code may ask about a type that cannot be there.
    if (!isImplementedBy(value.shape(), concrete)) {
      return emitter.bool(false);
    }
    Global wanted = emitter.symbols.itabs().typeWord(concrete, value.shape());
    return emitter.compare(Op.EQUAL, value.part(0), emitter.addressOf(wanted));
  }

  static Operand unbox(Emitter emitter, Value data, Shape shape) {
    if (!shape.isDirect()) {
      return emitter.read(new Place.Memory(shape, data, 0));
    }
    if (shape.isSplit()) {
      return Operand.of(shape, data);
    }
    Value copy = emitter.temporary(shape);
    emitter.store(copy, 0, data);
    return new Operand.Stored(shape, copy, true);
  }

  static Operand assertType(Emitter emitter, Operand value, Shape to) {
    if (to.isInterface()) {
      emitter.panicIf(emitter.isZero(value.part(0)), "panicnildottype", emitter.descriptor(to));
      Value type = typeOfNonNil(emitter, value);
      Value typeWord = to.isEmptyInterface() ? type : findItab(emitter, type, to, false);
      return Operand.of(to, typeWord, value.part(1));
    }
    emitter.panicIf(
        emitter.apply(Op.NOT, holds(emitter, value, to)),
        value.shape().isEmptyInterface() ? "panicdottypeE" : "panicdottypeI",
        value.part(0),
        emitter.descriptor(to),
        emitter.descriptor(value.shape()));
    return unbox(emitter, value.part(1), to);
  }

  /** Returns the value, or zero, and whether the assertion held. */
  static List<Operand> testType(Emitter emitter, Operand value, Shape to) {
    Shape bool = emitter.shape(Basic.BOOL);
    if (to.isInterface()) {
      Value typeWord = typeWordFor(emitter, dynamicType(emitter, value), to);
      Value ok = emitter.isNotZero(typeWord);
      Value data = emitter.select(ok, value.part(1), emitter.nil());
      return List.of(Operand.of(to, typeWord, data), Operand.of(bool, ok));
    }
    Place result = emitter.variable(to);
    int ok = emitter.variable(emitter.bool(false));
    if (to.isSplit()) {
      emitter.write(result, emitter.zero(to));
    }
    emitter.ifThen(
        holds(emitter, value, to),
        () -> {
          emitter.write(result, unbox(emitter, value.part(1), to));
          emitter.set(ok, emitter.bool(true));
        });
    return List.of(emitter.read(result), Operand.of(bool, emitter.get(ok)));
  }

  /** Calls a method of an interface value. */
  static List<Operand> call(
      Emitter emitter, Operand receiver, @Nullable GoPackage pkg, String name, List<Operand> rest) {
    Shape shape = receiver.shape();
    List<Function> methods = ((Interface) shape.underlying()).methods();
    int index = Names.indexOf(methods, pkg, name);
    Descriptors descriptors = emitter.symbols.descriptors();
    emitter.mark(
        RelocationType.USEIFACEMETHOD,
        descriptors.of(shape),
        descriptors.methodOffset(shape, index));
    emitter.emit(Op.NIL_CHECK, Scalar.VOID, receiver.part(0));
    int offset = emitter.layouts.itabMethodOffset(index);
    Value code = emitter.loadImmutable(emitter.word(), receiver.part(0), offset);
    CallSignature signature =
        emitter.symbols.shapes().signature(Basic.UNSAFE_POINTER, methods.get(index).signature());
    return Calls.emit(
        emitter, Op.CALL_INDIRECT, signature, null, List.of(code, receiver.part(1)), rest);
  }

  /** Builds the body of the function that looks a type up in an assertion site's cache. */
  static void searchCache(Emitter emitter) {
    List<Operand> parameters = emitter.parameters();
    Operand siteOperand = parameters.getFirst();
    Value site = siteOperand.scalar();
    Value type = parameters.getLast().scalar();
    Scalar word = emitter.word();
    int size = emitter.wordSize();
    Consumer<Value> finish =
        itab -> emitter.returnValues(List.of(Operand.of(siteOperand.shape(), itab)));
    emitter.ifThen(emitter.isZero(type), () -> finish.accept(type));

    // A cache is a mask and then an open-addressed table of types and their itabs.
    Value cache = emitter.emit(Op.ATOMIC_LOAD, Scalar.POINTER, site);
    Value mask = emitter.load(word, cache, 0);
    Value hash = emitter.loadImmutable(Scalar.I32, type, emitter.layouts.typeHashOffset());
    int probe = emitter.variable(emitter.resize(hash, word, false));
    Block head = emitter.newBlock();
    Block missing = emitter.newBlock();
    emitter.continueAt(head);
    Value index = emitter.apply(Op.AND, emitter.get(probe), mask);
    Value entry = emitter.apply(Op.POINTER_ADD, cache, emitter.times(index, 2L * size));
    Value cached = emitter.load(word, entry, size);
    emitter.ifThen(
        emitter.compare(Op.EQUAL, cached, type),
        () -> finish.accept(emitter.load(word, entry, 2L * size)));
    emitter.set(probe, emitter.apply(Op.ADD, index, emitter.word(1)));
    emitter.branch(emitter.isZero(cached), missing, head);
    emitter.enter(missing);
    missing.setCold(true);
    finish.accept(emitter.callRuntime("typeAssert", site, type)[0]);
  }

  /** Returns what the search would find for a known type, unless the assertion fails. */
  static @Nullable Global knownItab(Itabs itabs, Global site, Global type) {
    Shape methods = itabs.assertedAt(site);
    return type instanceof Descriptors.Descriptor known && isImplementedBy(methods, known.shape)
        ? itabs.typeWord(known.shape, methods)
        : null;
  }

  private static Value findItab(Emitter emitter, Value type, Shape to, boolean canFail) {
    Value site = emitter.addressOf(emitter.symbols.itabs().assertionSite(to, canFail));
    return emitter.call(emitter.functions.generated().cacheSearch(), site, type)[0];
  }

  private static boolean isImplementedBy(Shape methods, Shape concrete) {
    for (Function wanted : ((Interface) methods.underlying()).methods()) {
      Member found = MethodSets.lookup(concrete.type(), wanted.pkg(), wanted.name());
      if (found == null
          || found.method() == null
          || found.needsAddress()
          || !Types.identical(found.type(), wanted.signature())) {
        return false;
      }
    }
    return true;
  }

  /** Returns the data word for a value, avoiding an allocation wherever the runtime would. */
  private static Value box(Emitter emitter, Operand value) {
    Shape shape = value.shape();
    if (shape.isDirect()) {
      return shape.isSplit()
          ? value.scalar()
          : emitter.load(Scalar.POINTER, emitter.readable(value), 0);
    }
    if (shape.size() == 0) {
      return emitter.temporary(shape);
    }
    if (Initializer.of(emitter, value).asConstant() instanceof Global constant) {
      return emitter.pointerTo(constant);
    }
    Supplier<String> subject = () -> "value of type " + shape;
    if (shape.isSplit() && shape.size() == 1) {
      Value table = emitter.pointerTo(emitter.functions.runtimeVariable("staticuint64s"));
      Value index = emitter.resize(value.scalar(), emitter.word(), false);
      return emitter.apply(Op.POINTER_ADD, table, emitter.times(index, Long.BYTES));
    }
    if (boxer(shape) instanceof String name) {
      Value[] parts = value.values().clone();
      if (parts[0].type().isFloat()) {
        parts[0] = emitter.emit(Op.BIT_CAST, Scalar.integer(shape.size()), parts[0]);
      }
      return emitter.add(new Value.Box(emitter.functions.runtimeFunction(name), subject, parts));
    }
    return emitter.initialize(
        emitter.allocate(shape, Value.Allocation.Purpose.OBJECT, subject), value);
  }

  private static @Nullable String boxer(Shape shape) {
    if (shape.fields().size() == 1 && shape.isSplit()) {
      return boxer(shape.fields().getFirst());
    }
    if (shape.basic().isString()) {
      return "convTstring";
    }
    if (shape.underlying() instanceof Slice) {
      return shape.hasPointers() ? "convTslice" : null;
    }
    boolean oneNumber =
        shape.isSplit()
            && shape.parts().size() == 1
            && shape.scalar().bits() == shape.size() * Byte.SIZE;
    return oneNumber ? "convT" + shape.scalar().bits() : null;
  }
}
