package jgo.compile.backend.arm64;

import jgo.compile.ssa.InstructionSet;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;

/** What arm64 has an instruction for. All of it is in the base architecture. */
record Arm64Instructions() implements InstructionSet {
  @Override
  public boolean has(Op op, Scalar type) {
    return op != Op.DIVIDE_WIDE;
  }

  @Override
  public boolean hasLanes(Op op, Scalar type) {
    return op == Op.LOAD || op == Op.STORE || Vectors.instruction(op, type) != null;
  }
}
