package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jgo.compile.constant.Constants;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Operator;
import jgo.compile.tree.Statement;
import jgo.compile.types.Array;
import jgo.compile.types.Builtin;
import jgo.compile.types.MapType;
import jgo.compile.types.Universe;

/** Lowers statements; loops, switches and selects have classes of their own. */
final class Statements {
  /** A value with more parts is copied from memory to memory as a block. */
  private static final int MOST_PARTS_COPIED_SINGLY = 4;

  private final Lowering lowering;
  private final Emitter emitter;
  private final Expressions expressions;
  private final Places places;

  Statements(Lowering lowering) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
    this.expressions = lowering.expressions;
    this.places = lowering.places;
  }

  void lower(List<Statement> statements) {
    for (Statement statement : statements) {
      emitter.at(statement.position());
      lower(statement);
    }
  }

  /** Assigns values that are already evaluated. */
  void assign(List<Expression> targets, List<Operand> values) {
    targets.forEach(expressions::advance);
    store(targets.stream().map(places::target).toList(), values, emitter.position());
  }

  private void lower(Statement statement) {
    switch (statement) {
      case Statement.Declare declare -> lowering.declare(declare.local());
      case Statement.Assign assign -> assign(assign);
      case Statement.Update update -> update(update);
      case Statement.Evaluate(Expression expression) -> {
        expressions.advance(expression);
        expressions.values(expression);
      }
      case Statement.Send send -> {
        expressions.advance(send.channel());
        expressions.advance(send.value());
        Operand channel = expressions.value(send.channel());
        Operand value = expressions.value(send.value(), channel.shape().element());
        emitter.at(send.position());
        Channels.send(emitter, channel, emitter.snapshot(value));
      }
      case Statement.Go go -> {
        Value function = expressions.evaluate(go.function()).scalar();
        emitter.at(go.position());
        emitter.callRuntime("newproc", function);
      }
      case Statement.Defer defer -> defer(defer);
      case Statement.Return exit -> leave(exit);
      case Statement.Label label -> emitter.continueAt(lowering.label(label.label()));
      case Statement.Jump jump -> emitter.leaveFor(lowering.label(jump.label()));
      case Statement.If choice -> choose(choice);
      case Statement.Loop loop -> new Loops(lowering).loop(loop);
      case Statement.Range range -> new Loops(lowering).range(range);
      case Statement.Switch choice -> new Switches(lowering).onValue(choice);
      case Statement.TypeSwitch choice -> new Switches(lowering).onType(choice);
      case Statement.Select select -> new Selection(lowering, select).lower();
    }
  }

  private void assign(Statement.Assign assign) {
    if (assign.targets().size() == 1
        && assignSpecially(assign.targets().getFirst(), assign.values().getFirst())) {
      return;
    }
    assign.targets().forEach(expressions::advance);
    assign.values().forEach(expressions::advance);
    List<Places.Target> targets = new ArrayList<>();
    assign.targets().forEach(target -> targets.add(places.target(target)));
    store(targets, expressions.values(assign.values()), assign.position());
  }

  private void store(List<Places.Target> targets, List<Operand> values, int position) {
    emitter.at(position);
    List<Operand> fitted = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      Operand value = places.fit(targets.get(i), values.get(i));
      fitted.add(targets.size() > 1 ? emitter.snapshot(value) : value);
    }
    for (int i = 0; i < targets.size(); i++) {
      emitter.at(position);
      targets.get(i).store().accept(fitted.get(i));
    }
  }

  /** Handles the single assignments that do better, or need more, than a read and a write. */
  private boolean assignSpecially(Expression target, Expression value) {
    if (value instanceof Expression.BuiltinCall call
        && call.builtin() == Builtin.Kind.APPEND
        && isSameVariable(target, call.arguments().getFirst())) {
      new Builtins(lowering, call).append(target);
      return true;
    }
    if (value instanceof Expression.Reslice slice
        && keepsStart(slice)
        && isSameVariable(target, slice.operand())) {
      shorten(target, slice);
      return true;
    }
    boolean header = target instanceof Expression.Field field && places.isHeaderData(field);
    if (!header && !isBlockCopy(target, value)) {
      return false;
    }
    expressions.advance(target);
    expressions.advance(value);
    Supplier<Place> destination = places.prepare(target, true);
    if (header) {
      Value pointer = expressions.asPointer(value, expressions.value(value).scalar());
      emitter.store(emitter.address(destination.get()), 0, pointer);
    } else {
      Place source = places.locate(value);
      copy(
          source,
          destination.get(),
          target instanceof Expression.Dereference || value instanceof Expression.Dereference);
    }
    return true;
  }

  private static boolean keepsStart(Expression.Reslice slice) {
    return slice.low() == null
        || slice.low() instanceof Expression.Literal low && Constants.isZero(low.value());
  }

  /**
   * Assigns {@code s = s[:n]}. The runtime does this where the pointer's barrier would be fatal.
   */
  private void shorten(Expression target, Expression.Reslice slice) {
    Operand shorter = expressions.evaluate(slice);
    Place place = places.locate(target);
    if (!(place instanceof Place.Memory(_, Value base, long offset))) {
      emitter.write(place, shorter);
      return;
    }
    for (int part = slice.maximum() == null ? 1 : 2; part > 0; part--) {
      emitter.store(base, offset + (long) part * emitter.wordSize(), shorter.part(part));
    }
  }

  private boolean isBlockCopy(Expression target, Expression value) {
    if (!isVariable(target) || !isVariable(value)) {
      return false;
    }
    Shape shape = lowering.shape(target);
    return shape == lowering.shape(value)
        && (!shape.isSplit() || shape.parts().size() > MOST_PARTS_COPIED_SINGLY);
  }

  private void copy(Place source, Place destination, boolean throughPointer) {
    Shape shape = source.shape();
    if (!(source instanceof Place.Memory && destination instanceof Place.Memory)) {
      emitter.write(destination, emitter.read(source));
      return;
    }
    Value to = emitter.address(destination);
    Value from = emitter.address(source);
    // Slices of one array convert to pointers to arrays that overlap in part.
    if (!throughPointer || !(shape.underlying() instanceof Array)) {
      emitter.move(shape, to, from);
    } else if (shape.size() <= 2L * emitter.wordSize() * MOST_PARTS_COPIED_SINGLY) {
      emitter.write(destination, emitter.snapshot(emitter.read(source)));
    } else if (shape.hasPointers()) {
      emitter.callRuntime("typedmemmove", emitter.addressOf(shape.descriptor()), to, from);
    } else {
      emitter.callRuntime("memmove", to, from, emitter.word(shape.size()));
    }
  }

  private static boolean isVariable(Expression expression) {
    return expression instanceof Expression.LocalVariable
        || expression instanceof Expression.PackageVariable
        || expression instanceof Expression.Dereference
        || expression instanceof Expression.Field
        || expression instanceof Expression.Index;
  }

  /** Tells whether two expressions without effects denote one variable, or are one constant. */
  boolean isSameVariable(Expression left, Expression right) {
    return switch (left) {
      case Expression.LocalVariable x ->
          right instanceof Expression.LocalVariable y && x.local() == y.local();
      case Expression.PackageVariable x ->
          right instanceof Expression.PackageVariable y && x.variable() == y.variable();
      case Expression.Literal x ->
          right instanceof Expression.Literal y && x.value().equals(y.value());
      case Expression.Dereference x ->
          right instanceof Expression.Dereference y && isSameVariable(x.operand(), y.operand());
      case Expression.Field x ->
          right instanceof Expression.Field y
              && x.index() == y.index()
              && isSameVariable(x.operand(), y.operand());
      case Expression.Index x ->
          right instanceof Expression.Index y
              && !isMapElement(x)
              && isSameVariable(x.index(), y.index())
              && isSameVariable(x.operand(), y.operand());
      default -> false;
    };
  }

  private boolean isMapElement(Expression expression) {
    return expression instanceof Expression.Index index
        && lowering.shape(index.operand()).underlying() instanceof MapType;
  }

  private void update(Statement.Update update) {
    expressions.advance(update.target());
    expressions.advance(update.value());
    Supplier<Place> target = places.prepare(update.target(), true);
    Operand value = expressions.value(update.value());
    if (isMapElement(update.target())) {
      // An operator that panics must do so before the element is added, so try it on zero first.
      emitter.at(update.position());
      Operand zero = emitter.zero(lowering.shape(update.target()));
      if (zero.shape().basic().isInteger()) {
        Arithmetic.binary(emitter, update.operator(), zero, value);
      }
    }
    Place place = target.get();
    Operand old = emitter.read(place);
    emitter.at(update.position());
    emitter.write(place, Arithmetic.binary(emitter, update.operator(), old, value));
  }

  private void defer(Statement.Defer defer) {
    Value function = expressions.evaluate(defer.function()).scalar();
    emitter.at(defer.position());
    lowering.defer(function, defer.repeats());
  }

  private void leave(Statement.Return exit) {
    if (exit.values().isEmpty()) {
      lowering.leave();
      return;
    }
    exit.values().forEach(expressions::advance);
    List<Operand> values = expressions.values(exit.values());
    emitter.at(exit.position());
    List<Operand> results = new ArrayList<>();
    for (Shape shape : lowering.resultShapes()) {
      results.add(Conversions.convert(emitter, values.get(results.size()), shape));
    }
    lowering.leave(results);
  }

  private void choose(Statement.If choice) {
    Block then = emitter.newBlock();
    Block join = emitter.newBlock();
    Block otherwise = choice.otherwise().isEmpty() ? join : emitter.newBlock();
    then.setCold(returnsOnError(choice));
    expressions.branch(choice.condition(), then, otherwise);
    clause(then, choice.then(), join);
    if (otherwise != join) {
      clause(otherwise, choice.otherwise(), join);
    }
    emitter.enter(join);
  }

  /** Recognizes {@code if err != nil { ...; return }}. */
  private static boolean returnsOnError(Statement.If choice) {
    return choice.condition() instanceof Expression.Binary test
        && test.operator() == Operator.NOT_EQUAL
        && test.left().type() == Universe.ERROR
        && test.right() instanceof Expression.Zero
        && !choice.then().isEmpty()
        && choice.then().getLast() instanceof Statement.Return;
  }

  /** Lowers statements from one block on, and then goes to another. */
  void clause(Block start, List<Statement> body, Block next) {
    emitter.enter(start);
    lower(body);
    emitter.jump(next);
  }
}
