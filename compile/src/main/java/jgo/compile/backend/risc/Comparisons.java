package jgo.compile.backend.risc;

import static java.util.Objects.requireNonNull;
import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Label;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Sets the flags from a boolean, and branches on them. */
public final class Comparisons {
  /** Compares two floats, so that the flags are as for ARM's FCMP. */
  @FunctionalInterface
  public interface FloatComparer {
    MachineInstruction compare(Value left, Value right);
  }

  private final Operands operands;
  private final Extensions extensions;
  private final Selector selector;
  private final Machine machine;
  private final FloatComparer floats;

  public Comparisons(Operands operands, Extensions extensions, FloatComparer floats) {
    this.operands = operands;
    this.extensions = extensions;
    this.selector = operands.selector;
    this.machine = operands.machine;
    this.floats = floats;
  }

  public static boolean isComparison(Value value) {
    return conditionOf(value.op()) != null;
  }

  /** Writes the end of a block that goes to its first successor if a test succeeds. */
  public static void writeBranch(Output out, Jump jump) {
    // Where neither comes next, the conditional jump serves the likelier one.
    int taken = out.fallsInto(0) || (!out.fallsInto(1) && out.isLikelier(1)) ? 1 : 0;
    jump.write(taken == 0, out.successor(taken));
    out.jumpTo(1 - taken);
  }

  /** Writes a jump that is taken if a test has some outcome. */
  @FunctionalInterface
  public interface Jump {
    void write(boolean outcome, Label target);
  }

  /** Tells whether a boolean is a comparison that is better made again than kept in a register. */
  public boolean isRepeated(Value value) {
    return isComparison(value)
        && (selector.usage.hasOneUse(value) || value.block() == selector.root().block());
  }

  /** Ends the block with a branch on a boolean. */
  public void branch(Value condition) {
    // A swap that ends its block has just left its outcome in the flags.
    boolean swapped =
        condition.op() == Op.ATOMIC_COMPARE_AND_SWAP && selector.beforeRoot(1) == condition;
    Condition holds = swapped ? Condition.EQ : test(condition);
    selector.expand(
                out ->
                    writeBranch(
                        out,
                        (outcome, target) ->
                            out.emit((outcome ? holds : holds.negated()).branch(), target)))
            .readsFlags =
        true;
  }

  /** Sets the flags, and returns the condition under which a boolean is true. */
  public Condition test(Value condition) {
    if (condition.op() == Op.NOT) {
      return test(condition.operand(0)).negated();
    } else if (isRepeated(condition)) {
      return compare(condition);
    }
    setFlags(Alu.TST, Scalar.I8, new Source(immediate(1)), operands.register(condition));
    return Condition.NE;
  }

  /** Sets the flags, and returns the condition under which a comparison holds. */
  public Condition compare(Value comparison) {
    Condition condition = requireNonNull(conditionOf(comparison.op()));
    Value left = comparison.operand(0);
    Value right = comparison.operand(1);
    MachineInstruction instruction;
    if (left.type().isFloat()) {
      instruction = floats.compare(left, right);
    } else if (condition.compareTo(Condition.NE) <= 0 && right.isLiteral(0) && isMasked(left)) {
      instruction =
          setFlags(
              Alu.TST,
              left.type(),
              operands.source(left.operand(1), Alu.TST),
              operands.register(left.operand(0)));
    } else {
      boolean swapped = !(right instanceof Value.Literal) && operands.isFlexible(left, Alu.CMP);
      boolean signed = condition == Condition.LT || condition == Condition.LE;
      condition = swapped ? condition.swapped() : condition;
      instruction = compareIntegers(swapped ? right : left, swapped ? left : right, signed);
    }
    instruction.onlySetsFlags = true;
    instruction.flagsHold = comparison;
    return condition;
  }

  /** Tells whether a value is a conjunction whose zeros a test of the whole register finds. */
  public boolean isMasked(Value value) {
    return value.op() == Op.AND
        && operands.isAbsorbable(value)
        && (value.type().bits() >= Integer.SIZE || value.operand(1) instanceof Value.Literal);
  }

  private MachineInstruction compareIntegers(Value left, Value right, boolean signed) {
    Scalar type = left.type();
    boolean narrow = type.size(machine.wordSize()) < Integer.BYTES;
    Binding first = use(extensions.widened(left, signed));
    if (right instanceof Value.Literal literal) {
      long constant = narrow && !signed ? type.zeroExtend(literal.bits) : literal.bits;
      if (machine.holds(Alu.CMP, constant, type)) {
        return setFlags(Alu.CMP, type, new Source(immediate(constant)), first);
      } else if (machine.holds(Alu.CMN, -constant, type)) {
        return setFlags(Alu.CMN, type, new Source(immediate(-constant)), first);
      }
    } else if (!narrow) {
      return setFlags(Alu.CMP, type, operands.source(right, Alu.CMP), first);
    } else if (machine.extendsOperands()) {
      return setFlags(
          Alu.CMP,
          type,
          new Source(operands.register(right), Operands.extension(type, signed), 0),
          first);
    }
    return setFlags(Alu.CMP, type, new Source(use(extensions.widened(right, signed))), first);
  }

  private MachineInstruction setFlags(Alu operation, Scalar type, Source right, Binding left) {
    MachineInstruction instruction = operands.emit(machine.opcode(operation, type), right, left);
    instruction.keepsFlags = false;
    return instruction;
  }

  /** The conditions for floats are the ones that a NaN fails. */
  private static @Nullable Condition conditionOf(Op op) {
    return switch (op) {
      case EQUAL, FLOAT_EQUAL -> Condition.EQ;
      case NOT_EQUAL, FLOAT_NOT_EQUAL -> Condition.NE;
      case LESS -> Condition.LT;
      case LESS_OR_EQUAL -> Condition.LE;
      case BELOW -> Condition.LO;
      case BELOW_OR_EQUAL, FLOAT_LESS_OR_EQUAL -> Condition.LS;
      case FLOAT_LESS -> Condition.MI;
      default -> null;
    };
  }
}
