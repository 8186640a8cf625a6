package jgo.compile.lower;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Basic;
import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers one routine: it knows where the variables are, and how the routine starts and ends. */
final class Lowering {
  final Emitter emitter;
  final Instance instance;
  final Expressions expressions;
  final Places places;
  final Calls calls;
  final Statements statements;
  private final Routine routine;
  private final Locals locals;
  private final SourceVariables sourceVariables;
  private final Map<Local, Place> storage = new IdentityHashMap<>();
  private final Int2ObjectOpenHashMap<Block> labels = new Int2ObjectOpenHashMap<>();

  /** In a routine that defers: the pinned slot with each result, or with its address. */
  private final List<Value> pinnedResults = new ArrayList<>();

  private @Nullable OpenDefers openDefers;
  private @Nullable ArgumentArea argumentArea;

  Lowering(Emitter emitter, Instance instance, Routine routine) {
    this.emitter = emitter;
    this.instance = instance;
    this.routine = routine;
    this.locals = new Locals(emitter.symbols.shapes(), instance.substitution());
    this.sourceVariables = new SourceVariables(emitter, routine);
    this.expressions = new Expressions(this);
    this.places = new Places(this);
    this.calls = new Calls(this);
    this.statements = new Statements(this);
  }

  void run() {
    List<Operand> parameters = emitter.parameters();
    Value[] captured = emitter.captures();
    if (routine.defers()) {
      pinResults();
      openDefers = OpenDefers.of(emitter, routine);
    }
    bindCaptures(captured);
    if (emitter.procedure().callee().has(Callee.Trait.UNSAFE_ARGUMENTS)) {
      argumentArea = new ArgumentArea(this, routine);
    }
    for (int i = 0; i < parameters.size(); i++) {
      define(routine.parameters().get(i), parameters.get(i));
    }
    declareResults();
    statements.lower(routine.body());
    emitter.at(routine.end());
    if (routine.results().isEmpty()) {
      leave();
    } else {
      emitter.unreachable();
    }
    sourceVariables.finish();
  }

  Shape shape(Type type) {
    return locals.shape(type);
  }

  Shape shape(Expression expression) {
    return locals.shape(expression.type());
  }

  Place storage(Local local) {
    // A debugger may change a variable that is kept for it.
    boolean isKept = sourceVariables.keeps(local) && storage.containsKey(local);
    if (!isKept && local.constant() instanceof Expression.Literal literal) {
      return emitter.placeOf(expressions.value(literal));
    }
    return Objects.requireNonNull(storage.get(local), local.name());
  }

  boolean mayEscape(Local local) {
    return locals.mayEscape(local) || isForeignResult(local);
  }

  /** Returns the block that a label stands for. */
  Block label(int label) {
    return label == Statement.NO_LABEL
        ? emitter.newBlock()
        : labels.computeIfAbsent(label, _ -> emitter.newBlock());
  }

  /** Brings a new copy of a variable into being, with a value. */
  void define(Local local, Operand value) {
    Shape shape = value.shape();
    boolean isKept = sourceVariables.keeps(local);
    boolean needsMemory = isKept || mayEscape(local);
    if (argumentArea != null && argumentArea.placeOf(local) instanceof Place place) {
      bind(local, place, null);
      emitter.write(place, value);
    } else if (shape.isSplit() && !needsMemory) {
      bind(local, emitter.variable(shape), value.values());
      emitter.write(storage.get(local), value);
    } else if (!needsMemory && value instanceof Operand.Stored stored && stored.owned()) {
      bind(local, new Place.Memory(shape, stored.address(), 0), null);
    } else {
      int position = emitter.position();
      emitter.at(isKept || local.position() == SourceMap.NONE ? position : local.position());
      Value address = emitter.allocate(shape, Value.Allocation.Purpose.VARIABLE, local::name);
      emitter.at(position);
      bind(local, new Place.Memory(shape, emitter.initialize(address, value), 0), null);
    }
  }

  private void bind(Local local, Place place, Value @Nullable [] parts) {
    storage.put(local, place);
    sourceVariables.define(local, place, mayEscape(local), parts);
  }

  void declare(Local local) {
    define(local, emitter.zero(shape(local.type())));
  }

  /** Returns the func value of a literal. */
  Value closure(Routine literal) {
    GoFunction code = emitter.functions.literal(instance, literal);
    if (code.captures() == null) {
      return emitter.pointerTo(emitter.functions.valueOf(code));
    }
    List<Value> captured = new ArrayList<>();
    for (Local local : Locals.captured(literal)) {
      if (locals.isShared(local)) {
        captured.add(emitter.address(storage(local)));
      } else {
        Collections.addAll(captured, emitter.read(storage(local)).values());
      }
    }
    emitter.closures.add(new Value.Closure(code, Emitter.array(captured)));
    return emitter.add(emitter.closures.getLast());
  }

  /** Has a func value called when the routine ends. */
  void defer(Value function, boolean repeats) {
    if (openDefers != null) {
      openDefers.add(function);
    } else if (repeats) {
      emitter.callRuntime("deferproc", function);
    } else {
      Value record = emitter.procedure().newSlot(emitter.layouts.deferRecord(), true);
      emitter.store(record, emitter.layouts.deferFunctionOffset(), function);
      emitter.callRuntime("deferprocStack", record);
    }
  }

  List<Shape> resultShapes() {
    return routine.results().stream().map(result -> shape(result.type())).toList();
  }

  /** Returns from the routine with some values. */
  void leave(List<Operand> values) {
    if (!hasResultVariables()) {
      emitter.returnValues(values);
      return;
    }
    List<Operand> stable =
        values.size() > 1 ? values.stream().map(emitter::snapshot).toList() : values;
    for (int i = 0; i < stable.size(); i++) {
      emitter.write(storage(routine.results().get(i)), stable.get(i));
    }
    leave();
  }

  /** Returns from the routine with what its result variables hold. */
  void leave() {
    if (openDefers != null) {
      openDefers.run();
    } else if (routine.defers()) {
      emitter.callRuntime("deferreturn");
    }
    if (argumentArea != null && !routine.defers()) {
      emitter.emit(Op.KEEP_ALIVE, Scalar.VOID, argumentArea.address());
    }
    List<Operand> values = new ArrayList<>();
    for (Local result : routine.results()) {
      Place place = routine.defers() ? pinnedResult(values.size()) : storage(result);
      values.add(emitter.read(place));
    }
    emitter.returnValues(values);
  }

  private boolean isForeignResult(Local local) {
    return emitter.procedure().callee().has(Callee.Trait.UNSAFE_ARGUMENTS)
        && routine.results().contains(local);
  }

  private Place pinnedResult(int index) {
    Local result = routine.results().get(index);
    Value slot = pinnedResults.get(index);
    Value address = mayEscape(result) ? emitter.load(Scalar.POINTER, slot, 0) : slot;
    return new Place.Memory(shape(result.type()), address, 0);
  }

  /** Puts the results where they can be found after a recovery, and builds the exit for one. */
  private void pinResults() {
    for (Local result : routine.results()) {
      Shape contents = shape(mayEscape(result) ? Basic.UNSAFE_POINTER : result.type());
      pinnedResults.add(emitter.procedure().newSlot(contents, true));
    }
    Block start = emitter.newBlock();
    Block recovered = emitter.newBlock();
    emitter.terminate(new Value(Op.RECOVERY_FORK, Scalar.VOID), start, recovered);
    emitter.enter(recovered);
    recovered.setCold(true);
    emitter.at(routine.end());
    leave();
    emitter.enter(start);
    emitter.at(routine.position());
  }

  private void declareResults() {
    for (int i = 0; hasResultVariables() && i < routine.results().size(); i++) {
      Local result = routine.results().get(i);
      if (routine.defers() && !mayEscape(result)) {
        bind(result, pinnedResult(i), null);
      } else {
        declare(result);
        if (routine.defers()) {
          emitter.store(pinnedResults.get(i), 0, emitter.address(storage(result)));
        }
      }
    }
  }

  private boolean hasResultVariables() {
    for (Local result : routine.results()) {
      if (routine.defers()
          || !result.name().isEmpty()
          || result.isCaptured()
          || sourceVariables.keeps(result)) {
        return true;
      }
    }
    return false;
  }

  private void bindCaptures(Value[] captured) {
    int next = 0;
    for (Local local : Locals.captured(routine)) {
      Shape shape = shape(local.type());
      if (locals.isShared(local)) {
        bind(local, new Place.Memory(shape, captured[next++], 0), null);
      } else {
        int end = next + shape.parts().size();
        Value[] parts = Arrays.copyOfRange(captured, next, end);
        if (sourceVariables.keeps(local)) {
          define(local, Operand.of(shape, parts));
        } else {
          bind(local, new Place.Computed(shape, parts), parts);
        }
        next = end;
      }
    }
  }
}
