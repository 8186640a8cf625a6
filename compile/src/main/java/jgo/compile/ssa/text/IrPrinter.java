package jgo.compile.ssa.text;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Prints a procedure, one value to a line: {@code v2 = load i64 +8 v1}.
 *
 * <p>Values, slots and blocks are numbered in the order of printing. A constant is written {@code
 * i64:5}, a symbol {@code @name} as a pointer and {@code $name} as a word, and a memory type {@code
 * [size/alignment:pointer words]}.
 */
public final class IrPrinter {
  private final Procedure procedure;
  private final @Nullable String[] valueNames;
  private final @Nullable String[] blockNames;
  private final StringBuilder slots = new StringBuilder();
  private int slotCount;
  private boolean isRenumbered;

  private IrPrinter(Procedure procedure) {
    this.procedure = procedure;
    this.valueNames = new String[procedure.valueCount()];
    this.blockNames = new String[procedure.blockCount()];
  }

  /** Returns the text, with everything numbered afresh so that it depends only on the code. */
  public static String print(Procedure procedure) {
    IrPrinter printer = new IrPrinter(procedure);
    printer.renumber();
    return printer.text();
  }

  /** Returns the text with the procedure's own numbers, which error messages use. */
  public static String printWithIds(Procedure procedure) {
    return new IrPrinter(procedure).text();
  }

  /** Gives each line of the blocks, numbered likewise, with the value that it shows if any. */
  public static void printWithIds(Procedure procedure, BiConsumer<String, @Nullable Value> lines) {
    new IrPrinter(procedure).print(lines);
  }

  private void renumber() {
    isRenumbered = true;
    int values = 0;
    int blocks = 0;
    for (Block block : procedure.blocks()) {
      blockNames[block.id()] = "b" + blocks++;
      for (Value value : block.values()) {
        if (isNamed(value)) {
          valueNames[value.id()] = "v" + values++;
        }
      }
    }
  }

  private String text() {
    StringBuilder body = new StringBuilder();
    print((line, _) -> body.append(line).append('\n'));
    Callee callee = procedure.callee();
    return "func " + callee.displayName() + " " + text(callee.signature()) + "\n" + slots + body;
  }

  private void print(BiConsumer<String, @Nullable Value> lines) {
    for (Block block : procedure.blocks()) {
      String label = name(block) + (block.isCold() ? ": cold" : ":");
      lines.accept(
          block.predecessors().size() > 1 ? label + names(" <-", block.predecessors()) : label,
          null);
      for (Value value : block.values()) {
        lines.accept(line(value), value);
      }
      if (block.isTerminated()) {
        lines.accept(
            line(block.terminator()) + names(" ->", block.successors()), block.terminator());
      }
    }
  }

  private String names(String arrow, List<Block> blocks) {
    return blocks.isEmpty()
        ? ""
        : arrow + " " + String.join(" ", Lists.transform(blocks, this::name));
  }

  private String line(Value value) {
    StringBuilder out =
        new StringBuilder("  ")
            .append(isNamed(value) ? name(value) + " = " : "")
            .append(word(value.op()));
    if (value.type() != Scalar.VOID) {
      out.append(' ').append(text(value.type()));
    }
    String details = details(value);
    out.append(details.isEmpty() ? "" : " ").append(details);
    for (Value operand : value.operands()) {
      out.append(' ').append(name(operand));
    }
    return out.toString();
  }

  private static String details(Value value) {
    return switch (value) {
      case Value.Indexed indexed -> "#" + indexed.index;
      case Value.Access access ->
          (access.offset < 0 ? "" : "+")
              + access.offset
              + (access.immutable ? " immutable" : "")
              + (access.needsBarrier ? " barrier" : "");
      case Value.Bulk bulk -> text(bulk.contents);
      case Value.BoundsCheck check -> word(check.kind) + (check.signed ? "" : " unsigned");
      case Value.Call call ->
          call.callee == null ? text(call.signature) : call.callee.displayName();
      case Value.Allocation memory -> text(memory.contents) + " " + word(memory.purpose);
      case Value.Box box -> box.onHeap.displayName();
      case Value.Closure closure -> closure.code.displayName();
      case Value.Mark mark -> word(mark.relocation) + " " + name(mark.target) + " " + mark.addend;
      case Value.VectorLoop loop -> text(loop.kernel.lane()) + " " + loop.kernel.steps();
      case Value.JumpTable table -> Ints.join(",", table.targets);
      default -> "";
    };
  }

  private static boolean isNamed(Value value) {
    return switch (value) {
      case Value.Call call -> !call.signature.results().isEmpty();
      default -> value.type() != Scalar.VOID || value.op().isRemovable();
    };
  }

  private String name(Block block) {
    return Objects.requireNonNullElse(blockNames[block.id()], block.toString());
  }

  private String name(Value value) {
    if (value instanceof Value.SlotAddress slot && valueNames[slot.id()] == null) {
      valueNames[slot.id()] = "s" + (isRenumbered ? slotCount++ : slot.id());
      slots.append("  ").append(valueNames[slot.id()]).append(" = slot ");
      slots.append(text(slot.contents)).append(slot.pinned ? " pinned\n" : "\n");
    }
    return switch (value) {
      case Value.Literal literal -> text(literal.type()) + ":" + literal.bits;
      case Value.Address address ->
          (address.type() == Scalar.POINTER ? "@" : "$") + name(address.global);
      default -> Objects.requireNonNullElse(valueNames[value.id()], value.toString());
    };
  }

  private static String name(Global global) {
    return global.symbol().name();
  }

  private static String text(CallSignature signature) {
    return text(signature.parameters()) + text(signature.results());
  }

  private static String text(List<CallSignature.Item> items) {
    StringJoiner joined = new StringJoiner(";", "(", ")");
    for (CallSignature.Item item : items) {
      joined.add(
          item.parts() == null
              ? text(item.type())
              : String.join("+", Lists.transform(item.parts(), part -> text(part.type()))));
    }
    return joined.toString();
  }

  private static String text(MemoryType type) {
    int[] pointers = type.hasPointers() ? type.pointerWords().stream().toArray() : new int[0];
    String words = pointers.length == 0 ? "" : ":" + Ints.join(",", pointers);
    return "[" + type.size() + "/" + type.alignment() + words + "]";
  }

  private static String text(Scalar type) {
    return type == Scalar.POINTER ? "ptr" : word(type);
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
