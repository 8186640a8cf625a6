package jgo.compile.optimize;

import java.util.List;
import java.util.Random;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.BoundsKind;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.SsaVariables;
import jgo.compile.ssa.Value;
import jgo.compile.ssa.text.TestProgram;

/** Makes a function of a pointer and three integers, with branches, loops, checks and memory. */
final class RandomProgram extends Builder {
  static final long[] EDGES = {
    0,
    1,
    -1,
    2,
    3,
    4,
    7,
    8,
    10,
    16,
    24,
    31,
    32,
    63,
    64,
    127,
    255,
    -128,
    -7,
    641,
    65_535,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MAX_VALUE - 1,
    Long.MIN_VALUE
  };

  private static final List<Scalar> TYPES =
      List.of(Scalar.I8, Scalar.I16, Scalar.I32, Scalar.I64, Scalar.I64, Scalar.I64);
  private static final List<Op> BINARY =
      List.of(
          Op.ADD,
          Op.ADD,
          Op.ADD,
          Op.SUBTRACT,
          Op.SUBTRACT,
          Op.MULTIPLY,
          Op.AND,
          Op.OR,
          Op.XOR,
          Op.SHIFT_LEFT,
          Op.SHIFT_RIGHT_SIGNED,
          Op.SHIFT_RIGHT_UNSIGNED,
          Op.ROTATE_LEFT);

  private final Random random;
  private final SsaVariables variables;
  private final Value memory;
  private final int[] numbers = new int[3];

  private RandomProgram(Procedure procedure, long seed) {
    super(procedure);
    this.random = new Random(seed);
    this.variables = new SsaVariables(procedure);
    this.memory = add(new Value.Indexed(Op.PARAMETER, Scalar.POINTER, 0));
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = variables.declare(Scalar.I64);
      variables.assign(block(), i, add(new Value.Indexed(Op.PARAMETER, Scalar.I64, i + 1)));
    }
  }

  static Procedure of(long seed) {
    TestProgram program = new TestProgram("func f (ptr;i64;i64;i64)(i64;i64;i64)");
    RandomProgram maker = new RandomProgram(new Procedure(program.function("f"), program), seed);
    maker.statements(3);
    maker.terminate(new Value(Op.RETURN, Scalar.VOID, maker.read(0), maker.read(1), maker.read(2)));
    maker.variables.finish();
    return maker.procedure();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Op between(Op first, Op last) {
    return Op.values()[random.nextInt(first.ordinal(), last.ordinal() + 1)];
  }

  private Value read(int variable) {
    return variables.read(block(), variable);
  }

  private Value constant(Scalar type) {
    return literal(type, EDGES[random.nextInt(EDGES.length)]);
  }

  private void statements(int depth) {
    for (int count = random.nextInt(1, 4); count > 0; count--) {
      switch (random.nextInt(depth == 0 ? 5 : 9)) {
        case 0, 1 -> variables.assign(block(), random.nextInt(3), number(Scalar.I64, 3));
        case 2 -> store(address(), random.nextInt(8), number(any(TYPES), 1));
        case 3 -> check();
        case 4 -> bytewise();
        case 5 -> loop(depth - 1);
        default -> choice(depth - 1);
      }
    }
  }

  private void check() {
    Value limit = apply(Op.AND, number(Scalar.I64, 0), word(Long.MAX_VALUE));
    BoundsKind kind = any(List.of(BoundsKind.INDEX, BoundsKind.SLICE_LOW));
    add(new Value.BoundsCheck(kind, true, number(Scalar.I64, 1), limit));
  }

  private void bytewise() {
    int count = random.nextInt(2, 9);
    boolean reversed = random.nextBoolean();
    boolean loads = random.nextBoolean();
    Value address = address();
    Value whole = loads ? word(0) : number(Scalar.I64, 0);
    for (int i = 0; i < count; i++) {
      Value shift = word(Byte.SIZE * (reversed ? count - 1 - i : i));
      if (loads) {
        Value part = resize(load(Scalar.I8, address, i), Scalar.I64, false);
        whole = apply(Op.OR, whole, apply(Op.SHIFT_LEFT, part, shift));
      } else {
        store(address, i, resize(apply(Op.SHIFT_RIGHT_SIGNED, whole, shift), Scalar.I8, false));
      }
    }
    variables.assign(block(), random.nextInt(3), whole);
  }

  private void choice(int depth) {
    Block yes = procedure().newBlock();
    Block no = procedure().newBlock();
    Block join = procedure().newBlock();
    branch(condition(1), yes, no);
    for (Block way : List.of(yes, no)) {
      enter(way);
      if (random.nextInt(4) > 0) {
        statements(depth);
      }
      jump(join);
    }
    enter(join);
  }

  /** One of the variables steps toward a limit, and a hidden one makes sure of an end. */
  private void loop(int depth) {
    int fuel = variables.declare(Scalar.I64);
    int counter = random.nextInt(3);
    variables.assign(block(), fuel, word(4));
    Block head = procedure().newBlock();
    Block done = procedure().newBlock();
    jump(head);
    enter(head);
    Value limit = number(Scalar.I64, 0);
    boolean up = random.nextBoolean();
    Op order = between(Op.LESS, Op.LESS_OR_EQUAL);
    require(compare(order, up ? read(counter) : limit, up ? limit : read(counter)), done);
    require(compare(Op.NOT_EQUAL, read(fuel), word(0)), done);
    statements(depth);
    Value step = word(random.nextInt(1, 3) * (up ? 1L : -1L));
    variables.assign(block(), counter, apply(Op.ADD, read(counter), step));
    variables.assign(block(), fuel, apply(Op.ADD, read(fuel), word(-1)));
    jump(head);
    enter(done);
  }

  private void require(Value condition, Block otherwise) {
    Block next = procedure().newBlock();
    branch(condition, next, otherwise);
    enter(next);
  }

  private Value address() {
    Value index = apply(Op.AND, number(Scalar.I64, 0), word(15));
    return random.nextBoolean() ? memory : apply(Op.POINTER_ADD, memory, index);
  }

  private Value condition(int depth) {
    Scalar type = any(TYPES);
    Value left = number(type, random.nextInt(depth + 1));
    Value test = compare(between(Op.EQUAL, Op.BELOW_OR_EQUAL), left, number(type, depth / 2));
    return random.nextInt(4) == 0 ? apply(Op.NOT, test) : test;
  }

  private Value number(Scalar type, int depth) {
    if (depth == 0) {
      return random.nextInt(3) == 0 ? constant(type) : resize(read(random.nextInt(3)), type, false);
    }
    Value left = number(type, depth - 1);
    return switch (random.nextInt(12)) {
      case 0 -> resize(number(any(TYPES), depth - 1), type, random.nextBoolean());
      case 1 -> apply(any(List.of(Op.NEGATE, Op.COMPLEMENT)), left);
      case 2 -> select(condition(depth - 1), left, number(type, 0));
      case 3 -> load(type, address(), random.nextInt(8));
      case 4 -> {
        Value divisor = constant(type);
        Op op = between(Op.DIVIDE_SIGNED, Op.REMAINDER_UNSIGNED);
        yield apply(op, left, divisor.isLiteral(0) ? literal(type, 5) : divisor);
      }
      case 5 -> left;
      default -> apply(any(BINARY), left, number(type, random.nextInt(depth)));
    };
  }
}
