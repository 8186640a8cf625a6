package jgo.compile.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.SsaVariables;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.RuntimeLayouts;
import jgo.compile.symbols.Shape;
import jgo.compile.symbols.Symbols;
import jgo.compile.types.Type;
import jgo.objfile.goobj.RelocationType;

/** Builds SSA in terms of Go values: it reads and writes places, and offers structured control. */
final class Emitter extends Builder {
  final Functions functions;
  final Symbols symbols;

  /** The closures made of literals. Each is the only place that makes one of its function. */
  final List<Value.Closure> closures = new ArrayList<>(0);

  final RuntimeLayouts layouts;
  private final SsaVariables variables;
  private final BitSet assigned = new BitSet();
  private final BitSet reassigned = new BitSet();
  private int allocationCount;

  Emitter(Procedure procedure, Functions functions) {
    super(procedure);
    this.functions = functions;
    this.symbols = functions.symbols();
    this.layouts = new RuntimeLayouts(symbols.shapes());
    this.variables = new SsaVariables(procedure);
    at(procedure.callee().position());
  }

  Procedure finish() {
    variables.finish();
    return procedure();
  }

  int wordSize() {
    return symbols.shapes().wordSize();
  }

  Shape shape(Type concrete) {
    return symbols.shapes().of(concrete);
  }

  /** Returns the address of a type's descriptor. */
  Value descriptor(Shape shape) {
    return addressOf(symbols.descriptors().of(shape));
  }

  Value nil() {
    return literal(Scalar.POINTER, 0);
  }

  Value bool(boolean value) {
    return literal(Scalar.I8, value ? 1 : 0);
  }

  Value isZero(Value value) {
    return compare(Op.EQUAL, value, literal(value.type(), 0));
  }

  Value isNotZero(Value value) {
    return compare(Op.NOT_EQUAL, value, literal(value.type(), 0));
  }

  /** Shows an address to the collector or hides it, as the type asks. */
  Value asAddress(Scalar type, Value address) {
    if (address.type() == type) {
      return address;
    }
    return switch (address) {
      case Value.Literal literal -> literal(type, literal.bits);
      case Value.Address known -> procedure().address(type, known.global);
      default ->
          emit(
              type == Scalar.POINTER ? Op.INTEGER_TO_POINTER : Op.POINTER_TO_INTEGER,
              type,
              address);
    };
  }

  Value times(Value count, long size) {
    if (count instanceof Value.Literal literal) {
      return word(literal.bits * size);
    }
    return size == 1 ? count : apply(Op.MULTIPLY, count, word(size));
  }

  /** Returns one of the elements that follow an address. */
  Place.Memory element(Shape element, Value base, long offset, Value index) {
    if (index instanceof Value.Literal literal) {
      return new Place.Memory(element, base, offset + literal.bits * element.size());
    }
    Value start = offset(base, offset);
    return new Place.Memory(
        element, add(new Value.Element(start.type(), start, times(index, element.size()))), 0);
  }

  /** Returns what a pointer points to, having checked that it is not nil. */
  Place.Memory follow(Operand pointer) {
    emit(Op.NIL_CHECK, Scalar.VOID, pointer.scalar());
    return new Place.Memory(pointer.shape().element(), pointer.scalar(), 0);
  }

  Value allocate(MemoryType type, Value.Allocation.Purpose purpose, Supplier<String> subject) {
    if (type.size() == 0) {
      return pointerTo(functions.runtimeVariable("zerobase"));
    }
    allocationCount += purpose == Value.Allocation.Purpose.TEMPORARY ? 0 : 1;
    return add(new Value.Allocation(Op.ALLOCATE, type, purpose, subject));
  }

  /** Counts what has been allocated so far, other than temporaries. */
  int allocationCount() {
    return allocationCount;
  }

  Value temporary(MemoryType type) {
    return allocate(type, Value.Allocation.Purpose.TEMPORARY, type::toString);
  }

  /** Returns stack space for a runtime call to use, or nil if its result outlives the frame. */
  Value buffer(MemoryType type) {
    return allocate(type, Value.Allocation.Purpose.BUFFER, type::toString);
  }

  /** Returns a new variable of the compiler's own, which holds no particular value yet. */
  Place variable(Shape shape) {
    if (!shape.isSplit()) {
      return new Place.Memory(shape, temporary(shape), 0);
    }
    int first = -1;
    for (CallSignature.Part part : shape.parts()) {
      int number = variables.declare(part.type());
      first = first < 0 ? number : first;
    }
    return new Place.Variables(shape, first);
  }

  /** Returns the number of a new scalar variable. */
  int variable(Value initial) {
    int variable = variables.declare(initial.type());
    set(variable, initial);
    return variable;
  }

  Value get(int variable) {
    return variables.read(block(), variable);
  }

  void set(int variable, Value value) {
    variables.assign(block(), variable, value);
    (assigned.get(variable) ? reassigned : assigned).set(variable);
  }

  boolean isReassigned(int variable) {
    return reassigned.get(variable);
  }

  Operand zero(Shape shape) {
    if (!shape.isSplit()) {
      return new Operand.Pieces(shape, List.of());
    }
    Value[] values = new Value[shape.parts().size()];
    Arrays.setAll(values, i -> literal(shape.parts().get(i).type(), 0));
    return Operand.of(shape, values);
  }

  Operand read(Place place) {
    Shape shape = place.shape();
    if (!shape.isSplit()) {
      return new Operand.Stored(shape, address(place), false);
    }
    Value[] values = new Value[shape.parts().size()];
    for (int i = 0; i < values.length; i++) {
      CallSignature.Part part = shape.parts().get(i);
      values[i] =
          switch (place) {
            case Place.Variables(_, int first) -> get(first + i);
            case Place.Computed(_, Value[] computed) -> computed[i];
            case Place.Memory(_, Value base, long offset) ->
                load(part.type(), base, offset + part.offset());
          };
    }
    return Operand.of(shape, values);
  }

  void write(Place place, Operand value) {
    if (place instanceof Place.Variables(_, int first)) {
      for (int i = 0; i < value.values().length; i++) {
        set(first + i, value.part(i));
      }
      return;
    }
    Place.Memory memory = (Place.Memory) place;
    switch (value) {
      case Operand.Parts(Shape shape, Value[] values) -> {
        // Last part first: a slice's pointer, which may need a barrier, then ends the run.
        for (int i = values.length - 1; i >= 0; i--) {
          store(memory.base(), memory.offset() + shape.parts().get(i).offset(), values[i]);
        }
      }
      case Operand.Stored(Shape shape, Value source, _) -> move(shape, address(memory), source);
      case Operand.Pieces _ -> Initializer.of(this, value).writeTo(address(memory), false);
    }
  }

  /** Puts a value into memory that was just allocated, and returns its address. */
  Value initialize(Value address, Operand value) {
    Initializer.of(this, value).writeTo(address, true);
    return address;
  }

  Value address(Place place) {
    Place.Memory memory = (Place.Memory) place;
    return offset(memory.base(), memory.offset());
  }

  /** Returns an address from which a value can be read, and which must not be written. */
  Value readable(Operand value) {
    if (value instanceof Operand.Stored stored) {
      return stored.address();
    }
    Initializer initializer = Initializer.of(this, value);
    if (initializer.asConstant() instanceof Global constant) {
      return pointerTo(constant);
    }
    Value temporary = temporary(value.shape());
    initializer.writeTo(temporary, true);
    return temporary;
  }

  /** Returns the value in a form that later assignments cannot change. */
  Operand snapshot(Operand value) {
    if (value instanceof Operand.Stored(Shape shape, _, boolean owned) && !owned) {
      return new Operand.Stored(shape, initialize(temporary(shape), value), true);
    }
    return value;
  }

  /** Returns a place from which a value's members can be read. */
  Place placeOf(Operand value) {
    return value instanceof Operand.Parts(Shape shape, Value[] values)
        ? new Place.Computed(shape, values)
        : new Place.Memory(value.shape(), readable(value), 0);
  }

  /** Returns the function's parameters. Call it first, in the entry block. */
  List<Operand> parameters() {
    List<Operand> parameters = new ArrayList<>();
    int index = 0;
    for (CallSignature.Item item : procedure().callee().signature().parameters()) {
      Shape shape = (Shape) item.type();
      Value[] values = new Value[item.width()];
      for (int i = 0; i < values.length; i++) {
        Scalar type = shape.isSplit() ? shape.parts().get(i).type() : Scalar.POINTER;
        values[i] = add(new Value.Indexed(Op.PARAMETER, type, index++));
      }
      parameters.add(
          shape.isSplit() ? Operand.of(shape, values) : new Operand.Stored(shape, values[0], true));
    }
    return parameters;
  }

  /** Returns what the function captured. Call it in the entry block. */
  Value[] captures() {
    Callee.Captures captures = procedure().callee().captures();
    Value[] values = new Value[captures == null ? 0 : captures.parts().size()];
    Arrays.setAll(
        values, i -> add(new Value.Indexed(Op.CAPTURE, captures.parts().get(i).type(), i)));
    return values;
  }

  /** Adds the operands by which calls and returns pass some values. */
  List<Value> flatten(List<Operand> operands, List<Value> into) {
    for (Operand operand : operands) {
      if (operand instanceof Operand.Parts parts) {
        Collections.addAll(into, parts.values());
      } else {
        into.add(readable(operand));
      }
    }
    return into;
  }

  void returnValues(List<Operand> results) {
    leave(new Value(Op.RETURN, Scalar.VOID, array(flatten(results, new ArrayList<>()))));
  }

  static Value[] array(List<Value> values) {
    return values.toArray(new Value[0]);
  }

  /** Calls the runtime with Go values, split as its parameters are. */
  Value[] callRuntime(String name, List<Value> leading, Operand... operands) {
    return callRuntime(name, array(flatten(List.of(operands), new ArrayList<>(leading))));
  }

  /** Calls a runtime function that does not return. */
  void panic(String name, Value... operands) {
    callRuntime(name, operands);
    unreachable();
  }

  void unreachable() {
    block().setCold(true);
    leave(new Value(Op.UNREACHABLE, Scalar.VOID));
  }

  /** Ends the block, and continues in one that nothing leads to. */
  void leave(Value terminator) {
    terminate(terminator);
    enter(newBlock());
  }

  /** Jumps, and continues in a block that nothing leads to. */
  void leaveFor(Block target) {
    jump(target);
    enter(newBlock());
  }

  Block newBlock() {
    return procedure().newBlock();
  }

  /** Jumps to a block and continues there. */
  void continueAt(Block block) {
    jump(block);
    enter(block);
  }

  /** Continues if a condition holds, and otherwise goes to a block. */
  void require(Value condition, Block otherwise) {
    Block next = newBlock();
    branch(condition, next, otherwise);
    enter(next);
  }

  void ifElse(Value condition, Runnable then, Runnable otherwise) {
    Block other = newBlock();
    Block join = newBlock();
    require(condition, other);
    then.run();
    jump(join);
    enter(other);
    otherwise.run();
    continueAt(join);
  }

  void ifThen(Value condition, Runnable then) {
    Block join = newBlock();
    require(condition, join);
    then.run();
    continueAt(join);
  }

  void panicIf(Value condition, String name, Value... operands) {
    ifThen(condition, () -> panic(name, operands));
  }

  /** Computes one of two scalars, with a branch. */
  Value choose(Value condition, Scalar type, Supplier<Value> then, Supplier<Value> otherwise) {
    int result = variables.declare(type);
    ifElse(condition, () -> set(result, then.get()), () -> set(result, otherwise.get()));
    return get(result);
  }

  /** Turns code that ends by going to one of two blocks, for true and false, into a boolean. */
  Value truthOf(BiConsumer<Block, Block> decide) {
    int result = variables.declare(Scalar.I8);
    Block yes = newBlock();
    Block no = newBlock();
    Block join = newBlock();
    decide.accept(yes, no);
    for (Block outcome : List.of(yes, no)) {
      enter(outcome);
      set(result, bool(outcome == yes));
      jump(join);
    }
    enter(join);
    return get(result);
  }

  /** Runs some code for each index below a count. */
  void repeat(Value count, Consumer<Value> body) {
    int counter = variable(word(0));
    Block head = newBlock();
    Block done = newBlock();
    continueAt(head);
    Value index = get(counter);
    require(compare(Op.LESS, index, count), done);
    body.accept(index);
    set(counter, apply(Op.ADD, index, word(1)));
    jump(head);
    enter(done);
  }

  void mark(RelocationType relocation, Global target, long addend) {
    add(new Value.Mark(relocation, target, addend));
  }

  /** Tells whether the target has an operation that not all have. */
  boolean has(Op op, Scalar type) {
    return functions.instructions().has(op, type);
  }
}
