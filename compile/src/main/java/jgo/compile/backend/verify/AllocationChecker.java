package jgo.compile.backend.verify;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jgo.compile.backend.frame.Frame;
import jgo.compile.backend.frame.StackMaps;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.verify.Contents.Place;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Runs allocated code symbolically, using none of the allocator's analyses. It confirms that:
 *
 * <ul>
 *   <li>each operand meets its constraint and holds the right value on every path;
 *   <li>no variable is used after something else took its space;
 *   <li>each word that a stack map marks holds a pointer;
 *   <li>no pointer is used after a call whose map left it out, since the stack may have moved.
 * </ul>
 */
public final class AllocationChecker {
  private final MachineFunction function;
  private final StackMaps maps;
  private final @Nullable Contents[] entries;
  private Contents contents = new Contents();
  private MachineBlock block;
  private int index;

  private AllocationChecker(MachineFunction function, StackMaps maps) {
    this.function = function;
    this.maps = maps;
    this.entries = new Contents[function.blocks.size()];
    this.block = function.blocks.getFirst();
  }

  /**
   * Checks a function whose transfers are in their final order.
   *
   * @throws IllegalStateException at the first fault
   */
  public static void check(MachineFunction function, Frame frame, StackMaps maps) {
    AllocationChecker checker = new AllocationChecker(function, maps);
    frame.zeroedOnEntry().forEach(checker::begin);
    for (FrameSlot slot : function.slots) {
      if (slot.isArgument && slot.contents != null) {
        checker.begin(slot);
      }
    }
    checker.entries[0] = checker.contents;
    checker.run();
  }

  /** Knowledge only shrinks on the way to the fixed point, so a fault seen early is real. */
  private void run() {
    BitSet waiting = new BitSet();
    waiting.set(0);
    while (!waiting.isEmpty()) {
      for (int id = waiting.nextSetBit(0); id >= 0; id = waiting.nextSetBit(id + 1)) {
        waiting.clear(id);
        block = function.blocks.get(id);
        contents = new Contents(entries[id]);
        for (index = 0; index < block.instructions.size(); index++) {
          step(block.instructions.get(index));
        }
        for (Edge edge : block.successors) {
          if (follow(edge)) {
            waiting.set(edge.to.id);
          }
        }
      }
    }
  }

  private boolean follow(Edge edge) {
    Contents arriving = new Contents(contents);
    if (edge.arguments.length > 0) {
      arriving.update((_, held) -> renamed(held, edge));
    }
    if (entries[edge.to.id] == null) {
      entries[edge.to.id] = arriving;
      return true;
    }
    return entries[edge.to.id].meet(arriving);
  }

  private static Set<Object> renamed(Set<Object> held, Edge edge) {
    Set<Object> renamed = new HashSet<>(held);
    renamed.removeIf(each -> each instanceof Virtual value && value.phiOf == edge.to);
    for (int i = 0; i < edge.arguments.length; i++) {
      if (held.contains(edge.arguments[i])) {
        renamed.add(edge.to.phis[i]);
      }
    }
    return renamed;
  }

  private void step(MachineInstruction instruction) {
    if (instruction instanceof Transfer transfer) {
      transfer(transfer);
      return;
    }
    for (Argument argument : instruction.arguments) {
      if (argument instanceof MemoryOperand memory && memory.base() instanceof FrameSlot slot) {
        if (instruction.kind == MachineInstruction.Kind.SLOT_BEGIN) {
          begin(slot);
        }
        boolean isPrivate = !slot.hasPointers && slot.isExposed;
        require(isPrivate || contents.at(Place.of(slot)).contains(slot), "a variable was lost");
      }
    }
    long read = 0;
    for (Binding use : instruction.uses) {
      checkConstraint(use);
      expect(use.value, use.location);
      read |= use.location >= 0 ? 1L << use.location : 0;
      require(
          use.isFixed() || !RegisterFile.has(instruction.clobbers, use.location),
          "an operand is clobbered");
    }
    contents.clearRegisters(instruction.clobbers);
    if (instruction.kind == MachineInstruction.Kind.CALL) {
      call(instruction.stackMap);
    }
    for (Binding definition : instruction.definitions) {
      checkConstraint(definition);
      require(
          definition.constraint != Binding.EARLY || !RegisterFile.has(read, definition.location),
          "an early definition overwrites an operand");
      contents.update((_, held) -> Contents.without(held, each -> each == definition.value));
      contents.put(Place.of(definition.value, definition.location), Set.of(definition.value));
    }
  }

  private void transfer(Transfer transfer) {
    expect(transfer.from, transfer.source);
    Set<Object> held =
        transfer.source == Binding.NOWHERE
            ? Set.of(transfer.from)
            : contents.at(Place.of(transfer.from, transfer.source));
    contents.clearRegisters(transfer.spare);
    contents.put(Place.of(transfer.to, transfer.destination), held);
  }

  private void checkConstraint(Binding binding) {
    boolean inRegister =
        RegisterFile.has(function.registers.classOf(binding.value), binding.location);
    boolean holds =
        switch (binding.constraint) {
          case Binding.ANYWHERE -> true;
          case Binding.REGISTER, Binding.EARLY -> inRegister;
          case Binding.REGISTER_OR_SLOT -> inRegister || binding.location == Binding.IN_SLOT;
          case Binding.TIED -> binding.location == binding.tied.location;
          default -> binding.location == binding.constraint;
        };
    require(holds, "a constraint is not met");
  }

  private void expect(Virtual value, int location) {
    if (location == Binding.NOWHERE) {
      require(value.isConstant, "a value is nowhere");
    } else if (!contents.at(Place.of(value, location)).contains(value)) {
      throw fault(value + " is not at " + Place.of(value, location));
    }
  }

  private void begin(FrameSlot slot) {
    contents.put(Place.of(slot), Set.of(slot));
  }

  private void call(int stackMap) {
    contents.clearRegisters(-1L);
    Set<Long> marked = new HashSet<>(maps.markedOffsets(stackMap));
    Set<Long> unexplained = new TreeSet<>(marked);
    contents.update(
        (place, held) ->
            Contents.without(
                held,
                each -> {
                  List<Long> pointers = pointerOffsets(each, place.number());
                  pointers.forEach(unexplained::remove);
                  return !marked.containsAll(pointers)
                      && !(each instanceof FrameSlot slot && slot.isExposed);
                }));
    if (!unexplained.isEmpty()) {
      throw fault("the stack map marks junk at " + unexplained);
    }
  }

  private List<Long> pointerOffsets(Object occupant, long offset) {
    if (occupant instanceof FrameSlot slot && slot.hasPointers) {
      return slot.contents.pointerWords().stream()
          .mapToObj(word -> offset + (long) word * function.wordSize())
          .toList();
    }
    return occupant instanceof Virtual value && value.type == Scalar.POINTER
        ? List.of(offset)
        : List.of();
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw fault(problem);
    }
  }

  private IllegalStateException fault(String problem) {
    String name = function.procedure.callee().symbol().name();
    return new IllegalStateException(name + ": " + block + ", step " + index + ": " + problem);
  }
}
