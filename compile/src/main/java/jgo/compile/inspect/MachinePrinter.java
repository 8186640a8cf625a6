package jgo.compile.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.ParallelTransfer;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Prints machine instructions before they are encoded. A virtual register is {@code r5}, and {@code
 * r5:AX} once it has a place. What becomes several instructions goes by its SSA operation's name.
 */
final class MachinePrinter {
  private final MachineFunction function;

  private MachinePrinter(MachineFunction function) {
    this.function = function;
  }

  /** Gives each line, with the instruction that it shows if there is one. */
  static void print(
      MachineFunction function, BiConsumer<String, @Nullable MachineInstruction> lines) {
    MachinePrinter printer = new MachinePrinter(function);
    for (MachineBlock block : function.blocks) {
      lines.accept(block + ":" + list(block.phis), null);
      for (MachineInstruction instruction : block.instructions) {
        List<? extends MachineInstruction> steps =
            instruction instanceof ParallelTransfer parallel
                ? parallel.transfers
                : List.of(instruction);
        for (MachineInstruction step : steps) {
          boolean isLast = instruction == block.instructions.getLast();
          lines.accept("  " + printer.text(step) + (isLast ? successors(block) : ""), instruction);
        }
      }
    }
  }

  private static String successors(MachineBlock block) {
    StringJoiner text = new StringJoiner(" ", " -> ", "").setEmptyValue("");
    Arrays.stream(block.successors)
        .forEach(edge -> text.add(edge.to + list(edge.arguments).strip()));
    return text.toString();
  }

  private static String list(Virtual[] values) {
    StringJoiner text = new StringJoiner(", ", " (", ")").setEmptyValue("");
    Arrays.stream(values).forEach(value -> text.add(name(value)));
    return text.toString();
  }

  private String text(MachineInstruction instruction) {
    if (instruction instanceof Transfer transfer) {
      String verb =
          transfer.destination == Binding.IN_SLOT
              ? "spill"
              : transfer.source == Binding.IN_SLOT ? "reload" : "move";
      return verb
          + " "
          + placed(transfer.from, transfer.source)
          + ", "
          + placed(transfer.to, transfer.destination);
    }
    StringJoiner operands = new StringJoiner(", ", " ", "").setEmptyValue("");
    Arrays.stream(instruction.arguments).forEach(argument -> operands.add(text(argument)));
    Value origin = instruction.origin;
    String comment = origin != null && origin.type() != Scalar.VOID ? "  ; " + origin : "";
    return mnemonic(instruction) + operands + comment;
  }

  private static String mnemonic(MachineInstruction instruction) {
    if (instruction.opcode != null) {
      return instruction.opcode.name();
    }
    return switch (instruction.origin) {
      case null -> instruction.kind == MachineInstruction.Kind.JUMP ? "jump" : "enter";
      case Value.Call call when call.callee != null -> "call " + call.callee.displayName();
      case Value other -> other.op().name().toLowerCase(Locale.ROOT);
    };
  }

  private String text(Argument argument) {
    return switch (argument) {
      case Binding binding ->
          (binding.tied instanceof Binding before ? name(before.value) + "→" : "")
              + placed(binding.value, binding.location);
      case Argument.Verbatim verbatim -> verbatim.operand().toString();
      case MemoryOperand memory ->
          (memory.offset() == 0 ? "" : memory.offset())
              + "("
              + text(memory.base())
              + ")"
              + (memory.index() instanceof Binding index
                  ? "(" + text(index) + "*" + memory.scale() + ")"
                  : "");
    };
  }

  private String text(MemoryOperand.Base base) {
    return switch (base) {
      case MemoryOperand.Pointer pointer -> text(pointer.binding());
      case MemoryOperand.Reserved reserved -> reserved.register().name();
      case MemoryOperand.Named named -> named.symbol().name();
      case FrameSlot slot -> "slot" + slot.id;
    };
  }

  private String placed(Virtual value, int location) {
    return name(value)
        + (location >= 0
            ? ":" + function.registers.get(location)
            : location == Binding.IN_SLOT ? ":frame" : "");
  }

  private static String name(Virtual value) {
    if (!value.isConstant) {
      return value.toString();
    }
    return switch (value.address == null ? null : value.address.base()) {
      case MemoryOperand.Named named -> "$" + named.symbol().name();
      case FrameSlot slot -> "$slot" + slot.id;
      case null, default -> "$" + value.bits;
    };
  }
}
