package jgo.compile.optimize.ranges;

import java.util.Objects;
import jgo.compile.optimize.rules.KnownBits;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions on integers from the facts and from how the values are computed. Each question
 * gets a fixed amount of work.
 */
final class Prover {
  private static final int FUEL = 96;
  private static final int DEPTH = 4;

  /** Constants up to this size can be summed without a thought of overflow. */
  private static final long SMALL = 1L << 32;

  private final Facts facts;
  private final Dominators dominators;
  private int fuel;

  Prover(Facts facts, Dominators dominators) {
    this.facts = facts;
    this.dominators = dominators;
  }

  Range range(Value value) {
    fuel = FUEL;
    return range(value, DEPTH);
  }

  /** Tells whether x + gap is certainly at most y, as signed numbers and without wrapping. */
  boolean atMost(Value x, Value y, long gap) {
    fuel = FUEL;
    return atMost(x, y, gap, DEPTH);
  }

  /** The same for unsigned numbers and a gap of zero or one. */
  boolean atMostUnsigned(Value x, Value y, long gap) {
    int looked = 0;
    for (Facts.Fact fact = facts.about(x); fact != null && looked++ < FUEL; fact = fact.next()) {
      if (fact.kind() == Facts.Kind.AT_MOST_UNSIGNED && fact.other() == y && fact.gap() >= gap) {
        return true;
      }
    }
    if (!range(x).isNonNegative()) {
      return false;
    }
    // Two numbers without a sign bit cannot carry out of the word.
    if (y.op() == Op.ADD
        && (y.operand(0) == x || y.operand(1) == x)
        && range(y.operand(y.operand(0) == x ? 1 : 0)).least() >= gap) {
      return true;
    }
    return atMost(x, y, gap);
  }

  /** Returns the constant that a value adds to its first operand without wrapping, or zero. */
  long exactOffset(Value value) {
    fuel = FUEL;
    return exactOffset(value, DEPTH);
  }

  private long exactOffset(Value value, int depth) {
    if (value.op() == Op.ADD
        && value.operand(1) instanceof Value.Literal step
        && step.bits < SMALL
        && step.bits > -SMALL
        && range(value.operand(0), depth).plus(range(step, 0), value.type()) != null) {
      return step.bits;
    }
    return 0;
  }

  private boolean atMost(Value x, Value y, long gap, int depth) {
    if (x == y) {
      return gap <= 0;
    }
    if (depth == 0 || --fuel < 0) {
      return false;
    }
    if (x.op() == Op.CONSTANT || y.op() == Op.CONSTANT) {
      return rangesOrder(x, y, gap, depth);
    }
    for (Facts.Fact fact = facts.about(x); fact != null && fuel-- > 0; fact = fact.next()) {
      if (isUpperBound(fact, depth) && atMost(fact.other(), y, gap - fact.gap(), depth - 1)) {
        return true;
      }
    }
    long offset = exactOffset(y, depth);
    if (offset != 0 && atMost(x, y.operand(0), gap - offset, depth - 1)) {
      return true;
    }
    return byDefinition(x, y, gap, depth - 1) || depth == DEPTH && rangesOrder(x, y, gap, depth);
  }

  private boolean rangesOrder(Value x, Value y, long gap, int depth) {
    long most = range(x, depth).most();
    return !Range.overflows(most, gap) && most + gap <= range(y, depth).least();
  }

  private boolean isUpperBound(Facts.Fact fact, int depth) {
    return fact.kind() == Facts.Kind.AT_MOST
        || fact.kind() == Facts.Kind.AT_MOST_UNSIGNED && isNonNegative(fact.other(), depth - 1);
  }

  private boolean isNonNegative(Value value, int depth) {
    return range(value, Math.max(depth, 1)).isNonNegative();
  }

  private boolean byDefinition(Value x, Value y, long gap, int depth) {
    return switch (x.op()) {
      case ADD -> {
        long offset = exactOffset(x, depth + 1);
        yield offset != 0 && atMost(x.operand(0), y, gap + offset, depth);
      }
      case SUBTRACT -> {
        long less = range(x.operand(1), depth).least();
        yield less >= 0 && nonNegativeAtMost(x.operand(0), y, gap - Math.min(less, SMALL), depth);
      }
      case AND ->
          nonNegativeAtMost(x.operand(0), y, gap, depth)
              || nonNegativeAtMost(x.operand(1), y, gap, depth);
      case SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED, DIVIDE_SIGNED, DIVIDE_UNSIGNED ->
          nonNegativeAtMost(x.operand(0), y, gap, depth);
      case REMAINDER_SIGNED, REMAINDER_UNSIGNED ->
          nonNegativeAtMost(x.operand(1), y, gap - 1, depth);
      case SELECT ->
          isMinimum(x)
              ? atMost(x.operand(1), y, gap, depth) || atMost(x.operand(2), y, gap, depth)
              : atMost(x.operand(1), y, gap, depth) && atMost(x.operand(2), y, gap, depth);
      default -> false;
    };
  }

  private boolean nonNegativeAtMost(Value x, Value y, long gap, int depth) {
    return atMost(x, y, gap, depth) && isNonNegative(x, depth);
  }

  private static boolean isMinimum(Value select) {
    Value test = select.operand(0);
    return (test.op() == Op.LESS || test.op() == Op.LESS_OR_EQUAL)
        && test.operand(0) == select.operand(1)
        && test.operand(1) == select.operand(2);
  }

  private Range range(Value value, int depth) {
    if (value instanceof Value.Literal literal) {
      return new Range(literal.bits, literal.bits);
    }
    if (depth <= 0 || --fuel < 0) {
      return Range.of(value.type());
    }
    Range range = computed(value, depth - 1);
    if (range == null) {
      long bits = value.type().signExtend(KnownBits.possible(value));
      range = bits < 0 ? Range.of(value.type()) : new Range(0, bits);
    }
    Facts.Fact first = facts.about(value);
    return first == null ? range : narrow(range, first, depth - 1);
  }

  private Range narrow(Range range, Facts.Fact first, int depth) {
    long least = range.least();
    long most = range.most();
    Value.Literal excluded = null;
    for (Facts.Fact fact = first; fact != null && fuel-- > 0; fact = fact.next()) {
      if (fact.kind() == Facts.Kind.DIFFERENT) {
        excluded = (Value.Literal) fact.other();
        continue;
      }
      Range other = range(fact.other(), Math.min(depth, 2));
      if (fact.kind() == Facts.Kind.AT_LEAST) {
        if (!Range.overflows(other.least(), fact.gap())) {
          least = Math.max(least, other.least() + fact.gap());
        }
      } else if (fact.kind() == Facts.Kind.AT_MOST || other.isNonNegative()) {
        least = fact.kind() == Facts.Kind.AT_MOST ? least : Math.max(least, 0);
        if (!Range.overflows(other.most(), -fact.gap())) {
          most = Math.min(most, other.most() - fact.gap());
        }
      }
    }
    if (excluded != null && least < most) {
      least += excluded.bits == least ? 1 : 0;
      most -= excluded.bits == most ? 1 : 0;
    }
    // Facts contradict one another only where the code cannot run.
    return least <= most ? new Range(least, most) : range;
  }

  private @Nullable Range computed(Value value, int depth) {
    Scalar type = value.type();
    return switch (value.op()) {
      case ADD -> range(value.operand(0), depth).plus(range(value.operand(1), depth), type);
      case MULTIPLY -> range(value.operand(0), depth).times(range(value.operand(1), depth), type);
      case SUBTRACT -> difference(value, depth);
      case NEGATE -> range(value.operand(0), depth).negated(type);
      case SIGN_EXTEND -> range(value.operand(0), depth);
      case ZERO_EXTEND, TRUNCATE -> {
        Range original = range(value.operand(0), depth);
        yield original.isNonNegative() && original.fits(type) ? original : null;
      }
      case AND -> {
        Range mask = range(value.operand(1), depth);
        Range bound = mask.isNonNegative() ? mask : range(value.operand(0), depth);
        yield bound.isNonNegative() ? new Range(0, bound.most()) : null;
      }
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED -> shifted(value, depth);
      case DIVIDE_SIGNED, DIVIDE_UNSIGNED, REMAINDER_SIGNED, REMAINDER_UNSIGNED ->
          divided(value, depth);
      case TRAILING_ZEROS, BIT_LENGTH, POPULATION_COUNT -> new Range(0, type.bits());
      case SELECT -> range(value.operand(1), depth).union(range(value.operand(2), depth));
      case PHI -> merged(value, depth);
      default -> null;
    };
  }

  private @Nullable Range difference(Value value, int depth) {
    Value x = value.operand(0);
    Value y = value.operand(1);
    Range left = range(x, depth);
    Range right = range(y, depth);
    if (right.isNonNegative() && atMost(y, x, 0, depth)) {
      return new Range(atMost(y, x, 1, depth) ? 1 : 0, Math.max(1, left.most()));
    }
    if (left.isNonNegative() && atMost(x, y, 1, depth)) {
      return new Range(-Math.max(1, right.most()), -1);
    }
    return right.negated(value.type()) instanceof Range negated
        ? left.plus(negated, value.type())
        : null;
  }

  private @Nullable Range shifted(Value shift, int depth) {
    if (!(shift.operand(1) instanceof Value.Literal count)
        || count.bits < 0
        || count.bits >= shift.type().bits()) {
      return null;
    }
    Range range = range(shift.operand(0), depth);
    if (shift.op() == Op.SHIFT_LEFT) {
      return range.times(new Range(1L << count.bits, 1L << count.bits), shift.type());
    }
    return range.isNonNegative() || shift.op() == Op.SHIFT_RIGHT_SIGNED
        ? new Range(range.least() >> count.bits, range.most() >> count.bits)
        : null;
  }

  private @Nullable Range divided(Value value, int depth) {
    Range divisor = range(value.operand(1), depth);
    if (!divisor.isNonNegative()) {
      return null;
    }
    if (value.op() != Op.REMAINDER_UNSIGNED) {
      Range dividend = range(value.operand(0), depth);
      if (!dividend.isNonNegative()) {
        return null;
      }
      if (value.op() != Op.REMAINDER_SIGNED) {
        return new Range(0, dividend.most() / Math.max(1, divisor.least()));
      }
    }
    return new Range(0, Math.max(0, divisor.most() - 1));
  }

  /** The facts speak of this round of a loop, so they say nothing of what a back edge brings. */
  private @Nullable Range merged(Value phi, int depth) {
    Block block = Objects.requireNonNull(phi.block());
    if (phi.operandCount() != 2
        || dominators.dominates(block, block.predecessors().get(0))
        || dominators.dominates(block, block.predecessors().get(1))) {
      return null;
    }
    return range(phi.operand(0), depth).union(range(phi.operand(1), depth));
  }
}
