package jgo.compile.lower;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Operator;
import jgo.compile.tree.Trees;
import jgo.compile.types.Basic;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;

/**
 * Evaluates expressions.
 *
 * <p>The language orders only calls, receives and logical operators, but programs have come to rely
 * on gc reading variables after all of those: {@code return v, decode(&v)}. So evaluation takes two
 * steps. {@link #advance} performs the ordered operations in an expression and keeps their results,
 * and {@link #value} does the rest.
 */
final class Expressions {
  /**
   * A literal's elements are all evaluated and then stored, unless they allocate more often than
   * this. The stack map of each allocation lists the pointers that wait, so they would grow
   * quadratically.
   */
  private static final int MOST_ALLOCATIONS_WAITING = 128;

  private final Lowering lowering;
  private final Emitter emitter;
  private final Map<Expression, List<Operand>> advanced = new IdentityHashMap<>(4);

  /** The pointer behind each expression that turned one into a uintptr. */
  private final Map<Expression, Value> origins = new IdentityHashMap<>(0);

  Expressions(Lowering lowering) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
  }

  /** Takes both steps. */
  Operand evaluate(Expression expression) {
    advance(expression);
    return value(expression);
  }

  void advance(Expression expression) {
    if (isOrdered(expression)) {
      advanced.put(expression, perform(expression));
    } else {
      advanceOperands(expression);
    }
  }

  void advanceOperands(Expression expression) {
    Trees.forEachOperand(expression, this::advance);
  }

  /** Returns all the values of an expression that has been advanced. */
  List<Operand> values(Expression expression) {
    List<Operand> known = isOrdered(expression) ? advanced.remove(expression) : null;
    return known != null ? known : List.of(compute(expression));
  }

  Operand value(Expression expression) {
    return isOrdered(expression) ? advanced.remove(expression).getFirst() : compute(expression);
  }

  Operand value(Expression expression, Shape as) {
    return Conversions.convert(emitter, value(expression), as);
  }

  /** Returns the values of a list of expressions, or of the one tuple in it. */
  List<Operand> values(List<Expression> expressions) {
    if (expressions.size() == 1) {
      return values(expressions.getFirst());
    }
    List<Operand> values = new ArrayList<>();
    expressions.forEach(expression -> values.add(value(expression)));
    return values;
  }

  /** Returns a value that is only looked at, so that a string may share the bytes it came from. */
  Operand borrowed(Expression expression) {
    if (expression instanceof Expression.Convert(_, Type type, Expression operand)
        && lowering.shape(type).basic().isString()
        && isBytes(operand)) {
      Operand bytes = value(operand);
      return Operand.of(lowering.shape(type), bytes.part(0), bytes.part(1));
    }
    if (expression instanceof Expression.Zero) {
      return emitter.zero(lowering.shape(Basic.UNTYPED_NIL));
    }
    return value(expression);
  }

  boolean isBytes(Expression expression) {
    Shape shape = lowering.shape(expression);
    return shape.underlying() instanceof Slice && shape.element().basic() == Basic.UINT8;
  }

  /** Evaluates a condition, and ends the block by going one way or the other. */
  void branch(Expression condition, Block ifTrue, Block ifFalse) {
    switch (condition) {
      case Expression.Unary(_, _, _, Expression operand) -> branch(operand, ifFalse, ifTrue);
      case Expression.Binary binary when binary.operator().isLogical() -> {
        Block second = emitter.newBlock();
        boolean both = binary.operator() == Operator.LOGICAL_AND;
        branch(binary.left(), both ? second : ifTrue, both ? ifFalse : second);
        emitter.enter(second);
        branch(binary.right(), ifTrue, ifFalse);
      }
      case Expression.Binary binary when isEquality(binary) -> {
        boolean equal = binary.operator() == Operator.EQUAL;
        advanceOperands(binary);
        Operand left = borrowed(binary.left());
        Operand right = borrowed(binary.right());
        emitter.at(binary.position());
        Comparisons.branch(
            emitter, left, right, equal ? ifTrue : ifFalse, equal ? ifFalse : ifTrue);
      }
      default -> emitter.branch(evaluate(condition).scalar(), ifTrue, ifFalse);
    }
  }

  /** Returns the pointers that an evaluated expression of type uintptr was computed from. */
  List<Value> originsOf(Expression expression) {
    List<Value> found = new ArrayList<>();
    collectOrigins(expression, found);
    return found;
  }

  private void collectOrigins(Expression expression, List<Value> found) {
    if (origins.get(expression) instanceof Value pointer) {
      found.add(pointer);
    } else if (expression instanceof Expression.Binary
        || expression instanceof Expression.Unary
        || expression instanceof Expression.Convert) {
      Trees.forEachOperand(expression, operand -> collectOrigins(operand, found));
    }
  }

  private boolean isOrdered(Expression expression) {
    return switch (expression) {
      case Expression.Call _,
          Expression.BuiltinCall _,
          Expression.RuntimeCall _,
          Expression.Receive _,
          Expression.CommaOk _,
          Expression.Assertion _,
          Expression.Reslice _,
          Expression.MapLiteral _,
          Expression.Sequence _ ->
          true;
      case Expression.Binary binary -> binary.operator().isLogical();
      // The address that reflect's Pointer returns must be a pointer again before the next call.
      case Expression.Convert(_, Type to, Expression.Call call) ->
          lowering.shape(to).basic() == Basic.UNSAFE_POINTER
              && lowering.shape(call).basic() == Basic.UINTPTR;
      default -> false;
    };
  }

  private List<Operand> perform(Expression expression) {
    switch (expression) {
      case Expression.Binary logical -> {
        Value truth = emitter.truthOf((yes, no) -> branch(logical, yes, no));
        return List.of(Operand.of(lowering.shape(logical), truth));
      }
      case Expression.Sequence sequence -> {
        lowering.statements.lower(sequence.statements());
        advance(sequence.value());
        return values(sequence.value());
      }
      case Expression.BuiltinCall call -> {
        return new Builtins(lowering, call).perform();
      }
      case Expression.CommaOk(Expression operand) -> {
        advanceOperands(operand);
        return commaOk(operand);
      }
      default -> advanceOperands(expression);
    }
    return switch (expression) {
      case Expression.Call call -> lowering.calls.perform(call);
      case Expression.RuntimeCall call -> lowering.calls.perform(call);
      case Expression.Receive receive -> List.of(receive(receive, false).getFirst());
      case Expression.Reslice slice -> List.of(slice(slice));
      case Expression.MapLiteral map -> List.of(map(map));
      case Expression.Convert convert -> List.of(convert(convert, lowering.shape(convert)));
      case Expression.Assertion assertion -> {
        Operand operand = value(assertion.operand());
        emitter.at(assertion.position());
        yield List.of(Interfaces.assertType(emitter, operand, lowering.shape(assertion)));
      }
      default -> throw new IllegalArgumentException(expression + " is not ordered");
    };
  }

  private Operand compute(Expression expression) {
    Shape shape = lowering.shape(expression);
    return switch (expression) {
      case Expression.Literal literal -> Arithmetic.constant(emitter, shape, literal.value());
      case Expression.Zero _ -> emitter.zero(shape);
      case Expression.Field field when lowering.places.isHeaderData(field) -> headerData(field);
      case Expression.LocalVariable _,
          Expression.PackageVariable _,
          Expression.Dereference _,
          Expression.Field _,
          Expression.Index _ ->
          emitter.read(lowering.places.locate(expression));
      case Expression.FunctionName _, Expression.MethodName _ -> {
        GoFunction function = lowering.calls.callee(expression);
        yield Operand.of(shape, emitter.pointerTo(emitter.functions.valueOf(function)));
      }
      case Expression.Method method -> Operand.of(shape, lowering.calls.bind(method));
      case Expression.FunctionLiteral literal -> {
        emitter.at(literal.position());
        yield Operand.of(shape, lowering.closure(literal.routine()));
      }
      case Expression.Unary unary ->
          Arithmetic.unary(emitter, unary.operator(), value(unary.operand(), shape));
      case Expression.Binary binary -> binary(binary, shape);
      case Expression.AddressOf address ->
          Operand.of(shape, emitter.asAddress(shape.scalar(), address(address)));
      case Expression.Convert convert -> Conversions.rounded(emitter, convert(convert, shape));
      case Expression.Composite composite -> composite(composite, shape);
      default -> throw new IllegalArgumentException(expression + " has no value to compute");
    };
  }

  private Operand headerData(Expression.Field field) {
    Place.Memory place = (Place.Memory) lowering.places.locate(field);
    origins.put(field, emitter.load(Scalar.POINTER, place.base(), place.offset()));
    return emitter.read(place);
  }

  private Value address(Expression.AddressOf address) {
    Expression operand = address.operand();
    if (operand instanceof Expression.Composite || operand instanceof Expression.MapLiteral) {
      Operand value = value(operand);
      emitter.at(address.position());
      Shape shape = value.shape();
      return emitter.initialize(
          emitter.allocate(shape, Value.Allocation.Purpose.OBJECT, () -> "&" + shape + "{...}"),
          value);
    }
    return emitter.address(lowering.places.locate(operand));
  }

  private Operand binary(Expression.Binary binary, Shape shape) {
    Operator operator = binary.operator();
    if (shape.basic().isString()) {
      List<Operand> operands = concatenated(binary);
      emitter.at(binary.position());
      return Strings.concatenate(emitter, shape, operands);
    }
    Operand left = borrowed(binary.left());
    Operand right = borrowed(binary.right());
    emitter.at(binary.position());
    if (isEquality(binary)) {
      Value equal = Comparisons.equal(emitter, left, right);
      return Operand.of(shape, operator == Operator.EQUAL ? equal : emitter.apply(Op.NOT, equal));
    }
    return operator.isComparison()
        ? Operand.of(shape, Comparisons.order(emitter, operator, left, right))
        : Arithmetic.binary(emitter, operator, left, right);
  }

  /** Evaluates the operands of a chain of string additions. */
  private List<Operand> concatenated(Expression sum) {
    List<Expression> terms = new ArrayList<>();
    collectTerms(sum, terms);
    // The runtime returns a lone non-empty operand itself, which must then own its bytes.
    boolean alwaysCopies =
        terms.stream()
            .anyMatch(
                term ->
                    term instanceof Expression.Literal(_, _, StringConstant string)
                        && string.length() > 0);
    List<Operand> operands = new ArrayList<>();
    terms.forEach(term -> operands.add(alwaysCopies ? borrowed(term) : value(term)));
    return operands;
  }

  private static void collectTerms(Expression sum, List<Expression> terms) {
    if (sum instanceof Expression.Binary binary) {
      collectTerms(binary.left(), terms);
      collectTerms(binary.right(), terms);
    } else {
      terms.add(sum);
    }
  }

  private static boolean isEquality(Expression.Binary binary) {
    return binary.operator() == Operator.EQUAL || binary.operator() == Operator.NOT_EQUAL;
  }

  private Operand convert(Expression.Convert convert, Shape to) {
    Expression operand = convert.operand();
    Basic from = lowering.shape(operand).basic();
    if (operand instanceof Expression.Binary && from.isString() && isBytes(convert)) {
      List<Operand> operands = concatenated(operand);
      emitter.at(convert.position());
      return Strings.concatenateAsBytes(emitter, to, operands);
    }
    Operand value = value(operand);
    emitter.at(convert.position());
    if (from == Basic.UNSAFE_POINTER && to.basic() == Basic.UINTPTR) {
      origins.put(convert, value.scalar());
    } else if (from == Basic.UINTPTR && to.basic() == Basic.UNSAFE_POINTER) {
      return Operand.of(to, asPointer(operand, value.scalar()));
    }
    return Conversions.convert(emitter, value, to);
  }

  /** Turns the value of a uintptr expression into a pointer, tracing it to those it came from. */
  Value asPointer(Expression expression, Value word) {
    List<Value> operands = originsOf(expression);
    operands.addFirst(word);
    return emitter.emit(Op.INTEGER_TO_POINTER, Scalar.POINTER, Emitter.array(operands));
  }

  private Operand composite(Expression.Composite composite, Shape shape) {
    if (!(shape.underlying() instanceof Slice)) {
      return aggregate(composite, shape);
    }
    Operand array = aggregate(composite, shape.element().arrayOf(lengthOf(composite)));
    emitter.at(composite.position());
    return Slices.literal(emitter, shape, array, () -> shape + "{...}");
  }

  static long lengthOf(Expression.Composite slice) {
    return slice.elements().stream().mapToLong(element -> element.index() + 1).max().orElse(0);
  }

  private Operand aggregate(Expression.Composite composite, Shape shape) {
    boolean isStruct = shape.underlying() instanceof Struct;
    Operand result = emitter.zero(shape);
    List<Operand.Piece> pieces = new ArrayList<>();
    int allocations = emitter.allocationCount();
    Value home = null;
    for (Expression.Element element : composite.elements()) {
      int field = (int) element.index();
      Shape member = isStruct ? shape.fields().get(field) : shape.element();
      Operand value = emitter.snapshot(value(element.value(), member));
      if (member.size() == 0 || isStruct && shape.declaredField(field).name().equals("_")) {
        continue;
      }
      if (shape.isSplit()) {
        int first = isStruct ? shape.firstPartOf(field) : 0;
        System.arraycopy(value.values(), 0, result.values(), first, value.values().length);
      } else {
        long offset = isStruct ? shape.offsetOf(field) : element.index() * member.size();
        if (home != null) {
          emitter.write(new Place.Memory(member, home, offset), value);
        } else {
          pieces.add(new Operand.Piece(offset, value));
          if (!isStruct && pieces.size() > 1 && tooManyWait(allocations)) {
            home = emitter.initialize(emitter.temporary(shape), new Operand.Pieces(shape, pieces));
          }
        }
      }
    }
    if (home != null) {
      return new Operand.Stored(shape, home, true);
    }
    return shape.isSplit() ? result : new Operand.Pieces(shape, pieces);
  }

  private boolean tooManyWait(int earlierAllocations) {
    return emitter.allocationCount() - earlierAllocations > MOST_ALLOCATIONS_WAITING;
  }

  private Operand map(Expression.MapLiteral literal) {
    Shape shape = lowering.shape(literal);
    int size = literal.keys().size();
    Operand map = null;
    int next = 0;
    do {
      List<Operand> keys = new ArrayList<>();
      List<Operand> values = new ArrayList<>();
      for (int allocations = emitter.allocationCount();
          next < size && !tooManyWait(allocations);
          next++) {
        keys.add(value(literal.keys().get(next), shape.key()));
        values.add(value(literal.values().get(next), shape.element()));
      }
      emitter.at(literal.position());
      map = map != null ? map : Maps.make(emitter, shape, emitter.word(size));
      Maps.fill(emitter, map, keys, values);
    } while (next < size);
    return map;
  }

  private Operand slice(Expression.Reslice slice) {
    Operand whole = value(slice.operand());
    Operand low = slice.low() == null ? null : value(slice.low());
    Operand high = slice.high() == null ? null : value(slice.high());
    Operand maximum = slice.maximum() == null ? null : value(slice.maximum());
    emitter.at(slice.position());
    return Slices.slice(emitter, lowering.shape(slice), whole, low, high, maximum);
  }

  private List<Operand> commaOk(Expression operand) {
    if (operand instanceof Expression.Receive receive) {
      return receive(receive, true);
    }
    if (operand instanceof Expression.Index index) {
      Operand map = value(index.operand());
      Operand key = lookupKey(index.index(), map.shape().key());
      emitter.at(index.position());
      return Maps.test(emitter, map, key);
    }
    Operand value = value(((Expression.Assertion) operand).operand());
    emitter.at(operand.position());
    return Interfaces.testType(emitter, value, lowering.shape(operand));
  }

  /** Returns a key that the map will not keep. */
  Operand lookupKey(Expression key, Shape shape) {
    return shape.basic().isString() ? borrowed(key) : value(key, shape);
  }

  private List<Operand> receive(Expression.Receive receive, boolean commaOk) {
    Operand channel = value(receive.channel());
    emitter.at(receive.position());
    return Channels.receive(emitter, channel, commaOk);
  }
}
