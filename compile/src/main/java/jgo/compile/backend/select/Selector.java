package jgo.compile.backend.select;

import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import jgo.arch.Opcode;
import jgo.arch.Target;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.Relocation;
import org.jspecify.annotations.Nullable;

/**
 * Turns SSA values into machine instructions. It works backwards, users before their operands, and
 * selects a value without effects only if some instruction has asked for its register. So a pattern
 * absorbs an operand simply by not asking for it.
 */
public final class Selector {
  public final MachineFunction function;
  public final Usage usage;

  private final @Nullable Virtual[] virtuals;

  /** The wanted results of calls and two-result operations. */
  private final Virtual[] @Nullable [] results;

  private final @Nullable MemoryOperand[] fixedAddresses;
  private final MachineBlock[] blocks;
  private final Patterns patterns;
  private final Conventions conventions;

  /** The instructions of the current value, in order. */
  private final List<MachineInstruction> pending = new ArrayList<>();

  private MachineBlock block;
  private Value root;
  private int rootIndex;

  private Selector(
      MachineFunction function, Target target, Function<Selector, Patterns> architecture) {
    Procedure procedure = function.procedure;
    this.function = function;
    usage = new Usage(procedure);
    virtuals = new Virtual[procedure.valueCount()];
    results = new Virtual[procedure.valueCount()][];
    fixedAddresses = new MemoryOperand[procedure.valueCount()];
    function.virtualsOfValues = virtuals;
    function.addressesOfValues = fixedAddresses;
    blocks = new MachineBlock[procedure.blockCount()];
    for (MachineBlock each : function.blocks) {
      blocks[each.source.id()] = each;
    }
    block = function.blocks.getFirst();
    root = procedure.entry().terminator();
    patterns = architecture.apply(this);
    conventions = new Conventions(this, patterns, target);
  }

  public static void select(
      MachineFunction function, Target target, Function<Selector, Patterns> architecture) {
    Selector selector = new Selector(function, target, architecture);
    selector.conventions.placeParameters();
    for (MachineBlock block : function.blocks) {
      selector.selectPhis(block);
    }
    for (MachineBlock block : function.blocks.reversed()) {
      selector.selectBlock(block);
    }
  }

  /** Returns the value or terminator that is being selected. */
  public Value root() {
    return root;
  }

  /** Returns the value that stands some places before the root in its block. */
  public @Nullable Value beforeRoot(int distance) {
    return distance <= rootIndex ? block.source.values().get(rootIndex - distance) : null;
  }

  public boolean isInLoop() {
    return block.loop != null;
  }

  /** Tells whether a value is computed in the same loop as the root, or like it in none. */
  public boolean sharesLoop(Value value) {
    return value.block() != null && blocks[value.block().id()].loop == block.loop;
  }

  /** Returns the register of a value, and so asks for the value to be computed. */
  public Virtual virtual(Value value) {
    Virtual known = virtuals[value.id()];
    if (known == null) {
      known = create(value);
      virtuals[value.id()] = known;
    }
    return known;
  }

  public boolean isWanted(Value value) {
    return virtuals[value.id()] != null;
  }

  /** Returns the register for a result of an operation, or null if nothing wants it. */
  public @Nullable Virtual result(Value operation, int index) {
    Virtual[] wanted = results[operation.id()];
    return wanted != null && index < wanted.length ? wanted[index] : null;
  }

  public Virtual temporary(Scalar type) {
    return function.newVirtual(type);
  }

  public Virtual constant(Scalar type, long bits) {
    Virtual constant = temporary(type);
    constant.isConstant = true;
    constant.bits = type.zeroExtend(bits);
    return constant;
  }

  public Virtual constant(MemoryOperand address) {
    Virtual constant = constant(Scalar.POINTER, 0);
    constant.address = address;
    return constant;
  }

  /** Returns the place that a value points to, if it is part of a symbol or of the frame. */
  public @Nullable MemoryOperand fixedAddress(Value value) {
    MemoryOperand known = fixedAddresses[value.id()];
    if (known != null) {
      return known;
    }
    if (value instanceof Value.Address address) {
      known = MemoryOperand.at(new MemoryOperand.Named(address.global.symbol()), 0);
    } else if (value instanceof Value.SlotAddress address) {
      FrameSlot slot = function.newSlot(address.contents);
      slot.isPinned = address.pinned;
      slot.holdsDefers = address == function.procedure.openDefers();
      known = MemoryOperand.at(slot, 0);
    } else if (value.op() == Op.POINTER_ADD
        && value.operand(1) instanceof Value.Literal distance
        && fixedAddress(value.operand(0)) instanceof MemoryOperand start
        && isNear(start.offset() + distance.bits)) {
      known = start.plus(distance.bits);
    }
    fixedAddresses[value.id()] = known;
    return known;
  }

  /** Tells whether an offset can be added to any symbol's or slot's and still fit in 32 bits. */
  public static boolean isNear(long offset) {
    return -(1 << 29) < offset && offset < 1 << 29;
  }

  /** Adds an instruction, which accesses the memory among its arguments. */
  public MachineInstruction emit(Opcode opcode, Argument... arguments) {
    MachineInstruction instruction = new MachineInstruction(opcode, null, arguments);
    for (Argument argument : arguments) {
      if (argument instanceof MemoryOperand memory) {
        instruction.access = memory;
      }
    }
    return add(instruction);
  }

  /** Adds a sequence. The arguments must name every binding and slot that it touches. */
  public MachineInstruction expand(MachineInstruction.Expansion expansion, Argument... arguments) {
    return add(new MachineInstruction(null, expansion, arguments));
  }

  /** Adds a step that writes no code and only constrains the allocator. */
  public MachineInstruction constrain(Argument... arguments) {
    MachineInstruction instruction = expand(MachineInstruction.Expansion.NOTHING, arguments);
    instruction.keepsFlags = true;
    return instruction;
  }

  void fix(Value value, MemoryOperand address) {
    fixedAddresses[value.id()] = address;
  }

  private MachineInstruction add(MachineInstruction instruction) {
    instruction.origin = root;
    instruction.position = root.position();
    instruction.site = root.site();
    instruction.isObservable = !root.op().isRemovable();
    for (Binding use : instruction.uses) {
      use.value.useCount++;
    }
    pending.add(instruction);
    return instruction;
  }

  private Virtual create(Value value) {
    if (value instanceof Value.Literal literal) {
      return constant(literal.type(), literal.bits);
    } else if (fixedAddress(value) instanceof MemoryOperand address) {
      return constant(address);
    } else if (value.op() == Op.RESULT) {
      return createResult((Value.Indexed) value);
    }
    Value carrier = patterns.carrier(value);
    return carrier == value ? temporary(value.type()) : virtual(carrier);
  }

  private Virtual createResult(Value.Indexed result) {
    int operation = result.operand(0).id();
    Virtual[] wanted = results[operation] == null ? new Virtual[2] : results[operation];
    if (result.index >= wanted.length) {
      wanted = Arrays.copyOf(wanted, result.index + 1);
    }
    if (wanted[result.index] == null) {
      wanted[result.index] = temporary(result.type());
    }
    results[operation] = wanted;
    return wanted[result.index];
  }

  private void selectPhis(MachineBlock join) {
    List<Value> phis = new ArrayList<>();
    for (Value value : join.source.values()) {
      if (value.op() != Op.PHI) {
        break;
      } else if (usage.isUsed(value)) {
        phis.add(value);
      }
    }
    if (phis.isEmpty()) {
      return;
    }
    join.phis = new Virtual[phis.size()];
    for (int i = 0; i < join.phis.length; i++) {
      join.phis[i] = virtual(phis.get(i));
      join.phis[i].phiOf = join;
      join.phis[i].phiIndex = i;
    }
    for (int from = 0; from < join.predecessors.size(); from++) {
      Virtual[] arguments = new Virtual[phis.size()];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = virtual(phis.get(i).operand(from));
        arguments[i].useCount++;
      }
      join.predecessors.get(from).arguments = arguments;
    }
  }

  private void selectBlock(MachineBlock current) {
    block = current;
    List<Value> values = block.source.values();
    List<MachineInstruction> backwards = new ArrayList<>(values.size() + 4);
    for (rootIndex = values.size(); rootIndex >= 0; rootIndex--) {
      root = rootIndex == values.size() ? block.source.terminator() : values.get(rootIndex);
      if (!root.op().isRemovable() || needsCode(root)) {
        selectRoot();
        flush(backwards);
      }
    }
    if (block.id == 0) {
      conventions.enter();
      flush(backwards);
    }
    Collections.reverse(backwards);
    block.instructions = backwards;
  }

  private void flush(List<MachineInstruction> backwards) {
    while (!pending.isEmpty()) {
      backwards.add(pending.removeLast());
    }
  }

  private boolean needsCode(Value value) {
    Virtual wanted = virtuals[value.id()];
    return wanted == null
        ? results[value.id()] != null
        : !wanted.isConstant && patterns.carrier(value) == value;
  }

  private void selectRoot() {
    switch (root.op()) {
      case PHI, RESULT, PARAMETER -> {}
      case CAPTURE -> conventions.loadCapture((Value.Indexed) root);
      case CLOSURE_POINTER -> constrain(update(conventions.closure(), virtual(root)));
      case POINTER_TO_INTEGER, INTEGER_TO_POINTER ->
          constrain(update(virtual(root.operand(0)), virtual(root)));
      case CALL, CALL_CLOSURE, CALL_INDIRECT -> conventions.call((Value.Call) root);
      case RETURN -> conventions.leave(root);
      case JUMP, RECOVERY_FORK -> expand(out -> out.jumpTo(0)).kind = MachineInstruction.Kind.JUMP;
      case KEEP_ALIVE -> constrain(use(virtual(root.operand(0)), Binding.ANYWHERE));
      case SLOT_BEGIN -> {
        MachineInstruction begin = constrain(fixedAddress(root.operand(0)));
        begin.kind = MachineInstruction.Kind.SLOT_BEGIN;
        begin.isObservable = false;
      }
      case LINKER_MARK -> {
        Value.Mark mark = (Value.Mark) root;
        Relocation marker =
            new Relocation(0, 0, mark.relocation, mark.target.symbol(), mark.addend);
        expand(out -> out.body().marker(marker)).isObservable = false;
      }
      default -> patterns.select(root);
    }
  }
}
