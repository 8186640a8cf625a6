package jgo.compile.backend.select;

import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.compile.backend.machine.Output;
import jgo.compile.ssa.BoundsKind;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.SymbolName;

/** The call for an index out of range. A table tells the runtime where to find the two numbers. */
public final class BoundsFailure {
  private static final SymbolName PANIC = SymbolName.internal("runtime.panicBounds");
  private static final int LARGEST_CONSTANT = 31;
  private static final int KINDS = BoundsKind.values().length;

  private BoundsFailure() {}

  /** Tells whether the table can describe an operand: a register or a small constant. */
  public static boolean isReportable(Operand operand) {
    return operand instanceof Register
        || (operand instanceof Immediate(long value) && value >= 0 && value <= LARGEST_CONSTANT);
  }

  public static void report(Output out, Value.BoundsCheck check, Operand index, Operand limit) {
    out.body().pcData(RuntimeLayout.PCDATA_PANIC_BOUNDS, describe(check, index, limit));
    out.usePanicStackMap();
    out.emit(Pseudo.CALL, Memory.at(PANIC));
  }

  /** Two bits say which operands are registers; each operand then has five bits. */
  private static int describe(Value.BoundsCheck check, Operand index, Operand limit) {
    int first =
        index instanceof Register register
            ? 1 | (check.signed ? 1 << 2 : 0) | register.number() << 3
            : (int) ((Immediate) index).value() << 2;
    int second =
        limit instanceof Register register
            ? 1 << 1 | register.number() << 7
            : (int) ((Immediate) limit).value() << 7;
    return (first | second) * KINDS + check.kind.ordinal();
  }
}
