package jgo.compile.optimize;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Location;
import jgo.compile.optimize.rules.Folding;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/**
 * Runs integer code, with one array of bytes at address {@link #MEMORY}, as the judge of passes.
 */
final class Interpreter {
  static final long MEMORY = 4096;
  static final int MEMORY_SIZE = 64;

  private final long[] values;
  private final long[] arguments;
  private final byte[] memory = new byte[MEMORY_SIZE];

  private Interpreter(Procedure procedure, long[] arguments) {
    this.values = new long[procedure.valueCount()];
    this.arguments = arguments;
    new Random(1).nextBytes(memory);
  }

  /** Returns the results, or the failed check, and what memory then holds. */
  static String run(Procedure procedure, long... arguments) {
    Interpreter interpreter = new Interpreter(procedure, arguments);
    return interpreter.from(procedure.entry()) + " " + HexFormat.of().formatHex(interpreter.memory);
  }

  private String from(Block entry) {
    for (Block block = entry; ; ) {
      for (Value value : block.values()) {
        if (value instanceof Value.BoundsCheck check) {
          int order = Long.compareUnsigned(get(check.operand(0)), get(check.operand(1)));
          if (order > 0 || order == 0 && !check.kind.allowsEqual()) {
            return "out of range " + get(check.operand(0));
          }
        } else if (value.op() != Op.PHI) {
          values[value.id()] = value.type().signExtend(compute(value));
        }
      }
      Value exit = block.terminator();
      if (exit.op() == Op.RETURN) {
        return Arrays.stream(exit.operands()).map(this::get).toList().toString();
      }
      Block next =
          block.successors().get(exit.op() == Op.BRANCH && get(exit.operand(0)) == 0 ? 1 : 0);
      int edge = next.predecessors().indexOf(block);
      List<Value> phis = Edges.phis(next);
      long[] incoming = phis.stream().mapToLong(phi -> get(phi.operand(edge))).toArray();
      for (int i = 0; i < incoming.length; i++) {
        values[phis.get(i).id()] = incoming[i];
      }
      block = next;
    }
  }

  private long get(Value value) {
    return value instanceof Value.Literal literal ? literal.bits : values[value.id()];
  }

  private long compute(Value value) {
    if (value instanceof Value.Indexed parameter) {
      return arguments[parameter.index];
    }
    long first = get(value.operand(0));
    long last = get(value.operand(value.operandCount() - 1));
    return switch (value.op()) {
      case SELECT -> first != 0 ? get(value.operand(1)) : last;
      case POINTER_ADD -> first + last;
      case LOAD, STORE -> access((Value.Access) value, first, last);
      default ->
          Folding.evaluate(value.op(), value.type(), value.operand(0).type(), first, last)
              .orElseThrow();
    };
  }

  private long access(Value.Access access, long address, long stored) {
    int start = (int) (address + access.offset - MEMORY);
    long bits = 0;
    for (int i = 0; i < Location.accessedBy(access, Long.BYTES).size(); i++) {
      if (access.op() == Op.STORE) {
        memory[start + i] = (byte) (stored >> i * Byte.SIZE);
      }
      bits |= Byte.toUnsignedLong(memory[start + i]) << i * Byte.SIZE;
    }
    return bits;
  }
}
