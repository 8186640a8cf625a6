package jgo.compile.backend.arm64;

import static jgo.compile.backend.machine.Binding.defineEarly;

import java.util.function.BiConsumer;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.arm64.Mnemonic;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Variant;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * Selects atomic operations. One that reads and writes is a single instruction where the runtime
 * found the extension for that, and otherwise a loop out of line.
 */
record Atomics(Operands operands) {
  private static final Register SCRATCH = Arm64Machine.SCRATCH;
  private static final Register STATUS = Arm64Machine.R16;

  void load(Value value) {
    operands.emit(exclusive("LDAR", value.type()), place(value), operands.result());
  }

  void store(Value value) {
    Value stored = value.operand(1);
    operands.emit(exclusive("STLR", stored.type()), operands.orZero(stored), place(value));
  }

  void modify(Value value) {
    Scalar type = value.operand(1).type();
    MemoryOperand place = place(value);
    Binding operand = operands.register(value.operand(1));
    Binding old =
        defineEarly(
            value.type() == Scalar.VOID
                ? operands.selector.temporary(type)
                : operands.selector.virtual(value));
    Op op = value.op();
    operands.expand(
                out ->
                    choose(
                        out,
                        () -> {
                          if (op == Op.ATOMIC_AND) {
                            out.emit(Mnemonic.MVN, out.register(operand), SCRATCH);
                          }
                          String name =
                              switch (op) {
                                case ATOMIC_EXCHANGE -> "SWPAL";
                                case ATOMIC_ADD -> "LDADDAL";
                                case ATOMIC_AND -> "LDCLRAL";
                                default -> "LDORAL";
                              };
                          out.emit(
                              single(name, type),
                              op == Op.ATOMIC_AND ? SCRATCH : out.register(operand),
                              out.memory(place),
                              out.register(old));
                        },
                        (again, _) -> {
                          out.emit(exclusive("LDAXR", type), out.memory(place), out.register(old));
                          if (op != Op.ATOMIC_EXCHANGE) {
                            Mnemonic combine =
                                op == Op.ATOMIC_ADD
                                    ? Mnemonic.ADD
                                    : op == Op.ATOMIC_AND ? Mnemonic.AND : Mnemonic.ORR;
                            out.emit(combine, out.register(operand), out.register(old), SCRATCH);
                          }
                          storeOrRetry(
                              out,
                              type,
                              op == Op.ATOMIC_EXCHANGE ? out.register(operand) : SCRATCH,
                              out.memory(place),
                              again);
                        }),
                place,
                operand,
                old)
            .access =
        place;
  }

  /** Leaves the outcome in the flags. */
  void compareAndSwap(Value value) {
    Scalar type = value.operand(1).type();
    MemoryOperand place = place(value);
    Binding expected = operands.register(value.operand(1));
    Binding replacement = operands.register(value.operand(2));
    Mnemonic compare = Mnemonic.CMP.sized(Arm64Machine.wide(type));
    operands.selector.expand(
                out ->
                    choose(
                        out,
                        () -> {
                          out.emit(Mnemonic.MOVD, out.register(expected), SCRATCH);
                          out.emit(
                              single("CASAL", type),
                              SCRATCH,
                              out.memory(place),
                              out.register(replacement));
                          out.emit(compare, out.register(expected), SCRATCH);
                        },
                        (again, done) -> {
                          out.emit(exclusive("LDAXR", type), out.memory(place), SCRATCH);
                          out.emit(compare, out.register(expected), SCRATCH);
                          out.emit(Condition.NE.branch(), done);
                          storeOrRetry(
                              out, type, out.register(replacement), out.memory(place), again);
                        }),
                place,
                expected,
                replacement)
            .access =
        place;
  }

  /** The loop is given the labels of its start and of its end. */
  private void choose(Output out, Runnable instruction, BiConsumer<Label, Label> loop) {
    Label again = new Label();
    Label done = new Label();
    Global extension =
        operands.selector.function.procedure.environment().runtimeVariable("arm64HasATOMICS");
    out.emit(Mnemonic.MOVBU, Memory.at(extension.symbol()), SCRATCH);
    out.emit(Mnemonic.CBZW, SCRATCH, again);
    instruction.run();
    out.body().bind(done);
    out.outOfLine(
        () -> {
          out.body().bind(again);
          loop.accept(again, done);
          out.emit(Pseudo.JMP, done);
        });
  }

  private static void storeOrRetry(
      Output out, Scalar type, Register value, Memory place, Label again) {
    out.emit(exclusive("STLXR", type), value, place, STATUS);
    out.emit(Mnemonic.CBNZW, STATUS, again);
  }

  private MemoryOperand place(Value value) {
    return MemoryOperand.at(operands.selector.virtual(value.operand(0)), 0);
  }

  private static Opcode single(String name, Scalar type) {
    return Variant.of(name + letter(type));
  }

  private static Opcode exclusive(String name, Scalar type) {
    return Arm64Machine.wide(type) ? Variant.of(name) : single(name, type);
  }

  private static char letter(Scalar type) {
    return "BHWD".charAt(Integer.numberOfTrailingZeros(type.size(Long.BYTES)));
  }
}
