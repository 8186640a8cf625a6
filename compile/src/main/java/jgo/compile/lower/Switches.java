package jgo.compile.lower;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jgo.compile.constant.Constant;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Statement;
import jgo.compile.types.Basic;
import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers switches. Each run of constant cases, or of concrete types, is searched as a whole. */
final class Switches {
  /** From this many concrete types on, it pays to look at the hash first. */
  private static final int FEWEST_TYPES_TO_HASH = 5;

  private final Lowering lowering;
  private final Emitter emitter;
  private final Map<Long, Block> integers = new HashMap<>();
  private final Map<String, Block> strings = new LinkedHashMap<>();
  private final Map<Shape, Block> types = new LinkedHashMap<>();

  Switches(Lowering lowering) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
  }

  void onValue(Statement.Switch choice) {
    Operand tag = choice.tag() == null ? null : tagOf(choice);
    Block done = lowering.label(choice.breakLabel());
    Block otherwise = done;
    List<Block> bodies = new ArrayList<>();
    for (Statement.Case clause : choice.cases()) {
      bodies.add(lowering.label(clause.label()));
      otherwise = clause.values().isEmpty() ? bodies.getLast() : otherwise;
      clause.values().forEach(value -> test(tag, value, bodies.getLast()));
    }
    searchConstants(tag);
    emitter.jump(otherwise);
    for (int i = 0; i < bodies.size(); i++) {
      lowering.statements.clause(bodies.get(i), choice.cases().get(i).body(), done);
    }
    emitter.enter(done);
  }

  void onType(Statement.TypeSwitch choice) {
    Operand value = lowering.expressions.evaluate(choice.operand());
    emitter.at(choice.position());
    Block done = lowering.label(choice.breakLabel());
    List<Block> bodies = choice.cases().stream().map(_ -> emitter.newBlock()).toList();
    int unmatched = indexOf(choice, List::isEmpty);
    int nil = indexOf(choice, listed -> listed.contains(Basic.UNTYPED_NIL));
    Block otherwise = unmatched < 0 ? done : bodies.get(unmatched);
    emitter.require(emitter.isNotZero(value.part(0)), nil < 0 ? otherwise : bodies.get(nil));
    Value type = Interfaces.typeOfNonNil(emitter, value);
    int typeWord = emitter.variable(type);
    for (int i = 0; i < bodies.size(); i++) {
      for (Type listed : choice.cases().get(i).types()) {
        if (listed != Basic.UNTYPED_NIL) {
          testType(type, lowering.shape(listed), typeWord, bodies.get(i));
        }
      }
    }
    searchTypes(type);
    emitter.jump(otherwise);
    for (int i = 0; i < bodies.size(); i++) {
      Statement.TypeCase clause = choice.cases().get(i);
      emitter.enter(bodies.get(i));
      emitter.at(clause.position());
      if (clause.variable() instanceof Local variable) {
        lowering.define(variable, narrowed(clause, value, typeWord));
      }
      lowering.statements.clause(emitter.block(), clause.body(), done);
    }
    emitter.enter(done);
  }

  private Operand tagOf(Statement.Switch choice) {
    Expressions expressions = lowering.expressions;
    expressions.advance(choice.tag());
    boolean constantCases =
        choice.cases().stream()
            .flatMap(clause -> clause.values().stream())
            .allMatch(Expression.Literal.class::isInstance);
    Operand tag =
        constantCases ? expressions.borrowed(choice.tag()) : expressions.value(choice.tag());
    emitter.at(choice.position());
    return emitter.snapshot(tag);
  }

  private void test(@Nullable Operand tag, Expression value, Block body) {
    if (tag != null && value instanceof Expression.Literal(_, _, Constant constant)) {
      Basic basic = tag.shape().basic();
      if (basic.isInteger()) {
        integers.putIfAbsent(Arithmetic.bitsOf(basic, constant)[0], body);
        return;
      }
      if (basic.isString()) {
        strings.putIfAbsent(((StringConstant) constant).bytes(), body);
        return;
      }
    }
    searchConstants(tag);
    Block next = emitter.newBlock();
    if (tag == null && !lowering.shape(value.type()).isInterface()) {
      lowering.expressions.branch(value, body, next);
    } else {
      lowering.expressions.advance(value);
      Operand candidate = lowering.expressions.borrowed(value);
      emitter.at(value.position());
      // A missing tag stands for true, which an interface may hold.
      Operand wanted =
          tag != null ? tag : Operand.of(lowering.shape(Basic.BOOL), emitter.bool(true));
      Comparisons.branch(emitter, wanted, candidate, body, next);
    }
    emitter.enter(next);
  }

  private void searchConstants(@Nullable Operand tag) {
    if (integers.isEmpty() && strings.isEmpty()) {
      return;
    }
    Block next = emitter.newBlock();
    if (strings.isEmpty()) {
      Dispatch.onInteger(emitter, tag.scalar(), !tag.shape().basic().isUnsigned(), integers, next);
    } else {
      Dispatch.onString(emitter, tag, strings, next);
    }
    integers.clear();
    strings.clear();
    emitter.enter(next);
  }

  private static int indexOf(Statement.TypeSwitch choice, Predicate<List<Type>> test) {
    return Iterables.indexOf(choice.cases(), clause -> test.test(clause.types()));
  }

  private void testType(Value type, Shape listed, int typeWord, Block body) {
    if (!listed.isInterface()) {
      types.putIfAbsent(listed, body);
      return;
    }
    searchTypes(type);
    Value found = Interfaces.typeWordFor(emitter, type, listed);
    emitter.set(typeWord, found);
    emitter.require(emitter.isZero(found), body);
  }

  private void searchTypes(Value type) {
    Consumer<List<Shape>> inTurn =
        shapes -> {
          for (Shape shape : shapes) {
            Value differs = emitter.compare(Op.NOT_EQUAL, type, emitter.descriptor(shape));
            emitter.require(differs, types.get(shape));
          }
        };
    if (types.size() < FEWEST_TYPES_TO_HASH) {
      inTurn.accept(List.copyOf(types.keySet()));
    } else {
      Block next = emitter.newBlock();
      HashWindow window = HashWindow.separating(types.keySet().stream().map(this::hashOf).toList());
      Value hash = emitter.loadImmutable(Scalar.I32, type, emitter.layouts.typeHashOffset());
      Value shifted = emitter.apply(Op.SHIFT_RIGHT_UNSIGNED, hash, emitter.word(window.shift));
      Dispatch.onKey(
          emitter,
          emitter.apply(Op.AND, shifted, emitter.literal(Scalar.I32, window.mask)),
          types.keySet(),
          shape -> window.of(hashOf(shape)),
          next,
          inTurn.andThen(_ -> emitter.jump(next)));
      emitter.enter(next);
    }
    types.clear();
  }

  private int hashOf(Shape shape) {
    return emitter.symbols.descriptors().of(shape).hash();
  }

  /** A few bits of a hash, as an index into a table. */
  private record HashWindow(int shift, int mask) {
    /** Returns the window, of at most four entries for each hash, that tells most of them apart. */
    static HashWindow separating(List<Integer> hashes) {
      int mask = Integer.highestOneBit(hashes.size()) * 4 - 1;
      return IntStream.rangeClosed(0, Integer.numberOfLeadingZeros(mask))
          .mapToObj(shift -> new HashWindow(shift, mask))
          .max(Comparator.comparing(window -> hashes.stream().map(window::of).distinct().count()))
          .orElseThrow();
    }

    long of(int hash) {
      return hash >>> shift & mask;
    }
  }

  /** Returns the value that a clause's variable starts with. */
  private Operand narrowed(Statement.TypeCase clause, Operand value, int typeWord) {
    if (clause.types().size() != 1 || clause.types().getFirst() == Basic.UNTYPED_NIL) {
      return value;
    }
    Shape shape = lowering.shape(clause.types().getFirst());
    return shape.isInterface()
        ? Operand.of(shape, emitter.get(typeWord), value.part(1))
        : Interfaces.unbox(emitter, value.part(1), shape);
  }
}
