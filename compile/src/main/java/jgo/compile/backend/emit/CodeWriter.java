package jgo.compile.backend.emit;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.AssembledFunction;
import jgo.arch.FrameMark;
import jgo.arch.FunctionAssembler;
import jgo.arch.FunctionBody;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.Target;
import jgo.compile.backend.SourceLines;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.debug.Landmarks;
import jgo.compile.backend.flow.BlockLayout;
import jgo.compile.backend.frame.Frame;
import jgo.compile.backend.frame.FrameExtent;
import jgo.compile.backend.frame.StackMaps;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.Loop;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.ssa.Op;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import org.jspecify.annotations.Nullable;

/** Writes one function's blocks, and the code that they put out of line, and assembles them. */
public final class CodeWriter implements Output {
  private static final int FLAGS_HORIZON = 64;

  /** The most instructions that are written again in place of a jump to them. */
  private static final int MOST_REPEATED = 3;

  private record Stub(MachineInstruction origin, boolean inFrame, Runnable writer) {}

  private record JumpTable(Symbol symbol, List<Label> targets) {}

  private final MachineFunction function;
  private final Idioms idioms;
  private final StackMaps maps;
  private final Landmarks landmarks;
  private final FunctionBody body;
  private final List<MachineBlock> layout;
  private final Positions positions;
  private final Label[] labels;
  private final List<Stub> stubs = new ArrayList<>();
  private final List<JumpTable> tables = new ArrayList<>();
  private MachineBlock block;
  private @Nullable MachineBlock next;
  private MachineInstruction instruction;
  private int stackMap;
  private boolean hasPrologue;
  private FrameExtent extent;
  private boolean inFrame = true;
  private @Nullable Opcode lastOpcode;

  public CodeWriter(
      MachineFunction function,
      Idioms idioms,
      StackMaps maps,
      Landmarks landmarks,
      SourceLines lines) {
    this.landmarks = landmarks;
    this.function = function;
    this.idioms = idioms;
    this.maps = maps;
    body = FunctionHeader.open(function, lines);
    layout = BlockLayout.of(function);
    positions = new Positions(lines, body, layout);
    labels = new Label[function.blocks.size()];
    for (MachineBlock each : layout) {
      labels[each.id] = new Label();
    }
    block = layout.getFirst();
    instruction = block.instructions.getFirst();
  }

  public AssembledFunction write(
      FunctionAssembler assembler, Frame frame, ArgumentLayout arguments) {
    Target target = assembler.target();
    long frameSize = frame.localSize() + function.outgoingSize;
    extent = frame.extent(layout, target.framesOnDemand());
    assumeFrame(extent.covers(block));
    hasPrologue = frameSize > 0 && inFrame;
    int alignment = target.stackAlignment();
    body.setSizes((int) (frameSize + alignment - 1 & -alignment), (int) arguments.size());
    FunctionHeader.describeArguments(body, function, arguments, idioms);
    idioms.enter(this, body.name().abi());
    for (FrameSlot slot : frame.zeroedOnEntry()) {
      idioms.zeroOnEntry(this, slot);
    }
    writeBlocks();
    writeStubs();
    landmarks.finish(body);
    maps.attach(body);
    AssembledFunction assembled = assembler.assemble(body);
    for (JumpTable table : tables) {
      int word = target.wordSize();
      for (int i = table.targets.size() - 1; i >= 0; i--) {
        table.symbol.putAddress(i * word, word, assembled.symbol(), table.targets.get(i).offset());
      }
    }
    return assembled;
  }

  @Override
  public void emit(Opcode opcode, Operand... operands) {
    if (opcode != Pseudo.PCALIGNMAX) {
      positions.beforeInstruction();
    }
    lastOpcode = opcode;
    body.emit(opcode, operands);
  }

  @Override
  public Operand operand(Argument argument) {
    return switch (argument) {
      case Binding binding ->
          binding.location >= 0
              ? register(binding)
              : memory(MemoryOperand.at(binding.value.slot, 0));
      case MemoryOperand memory -> memory(memory);
      case Argument.Verbatim verbatim -> verbatim.operand();
    };
  }

  @Override
  public Register register(Binding binding) {
    return function.registers.get(binding.location);
  }

  @Override
  public Memory memory(MemoryOperand operand) {
    Register index = operand.index() == null ? null : register(operand.index());
    int scale = operand.scale();
    long offset = operand.offset();
    return switch (operand.base()) {
      case MemoryOperand.Pointer base ->
          new Memory(register(base.binding()), index, scale, offset, null);
      case MemoryOperand.Reserved base -> new Memory(base.register(), index, scale, offset, null);
      case MemoryOperand.Named base -> new Memory(null, index, scale, offset, base.symbol());
      case FrameSlot slot -> {
        Register base = slot.isArgument ? Register.ARGUMENTS : Register.LOCALS;
        yield new Memory(base, index, scale, slot.offset + offset, null);
      }
    };
  }

  @Override
  public FunctionBody body() {
    return body;
  }

  @Override
  public Label successor(int index) {
    return labels[block.successors[index].to.id];
  }

  @Override
  public boolean fallsInto(int index) {
    return block.successors[index].to == next;
  }

  @Override
  public boolean isLikelier(int index) {
    return block.successors[index].frequency > block.successors[1 - index].frequency;
  }

  @Override
  public void jumpTo(int index) {
    if (fallsInto(index)) {
      return;
    }
    MachineBlock target = block.successors[index].to;
    MachineInstruction first = target.instructions.getFirst();
    if (first.kind == MachineInstruction.Kind.RETURN && !block.isCold && !extent.opensAt(target)) {
      positions.moveTo(first);
      first.expansion.write(this);
    } else {
      emit(Pseudo.JMP, successor(index));
    }
  }

  @Override
  public void outOfLine(Runnable writer) {
    stubs.add(new Stub(instruction, inFrame, writer));
  }

  @Override
  public void usePanicStackMap() {
    useStackMap(maps.panicIndex());
  }

  @Override
  public Symbol jumpTable(List<Label> targets) {
    String name = body.name().name() + ".jump" + tables.size();
    Symbol table = new Symbol(name, Abi.STATIC, SymbolKind.RODATA);
    tables.add(new JumpTable(table.setAlignment(function.wordSize()), targets));
    return table;
  }

  private void writeBlocks() {
    boolean[] started = new boolean[function.loops.size()];
    for (int i = 0; i < layout.size(); i++) {
      block = layout.get(i);
      next = i + 1 < layout.size() ? layout.get(i + 1) : null;
      assumeFrame(extent.covers(block) && !extent.opensAt(block));
      if (block.loop instanceof Loop loop && !started[loop.id]) {
        started[loop.id] = true;
        if (loop.isInnermost && !loop.hasCall && !block.isCold) {
          idioms.alignLoop(this, lastOpcode != Pseudo.JMP && lastOpcode != Pseudo.RET);
        }
      }
      body.bind(labels[block.id]);
      writeBlock();
    }
  }

  private void writeBlock() {
    if (extent.opensAt(block)) {
      positions.moveTo(block.instructions.getFirst());
      changeFrame(FrameMark.OPEN);
    }
    int last = block.instructions.size() - 1;
    for (int index = 0; index < last; index++) {
      landmarks.before(body, block, index);
      writeInstruction(index);
    }
    landmarks.before(body, block, last);
    if (extent.closesAt(block)) {
      changeFrame(FrameMark.CLOSE);
    }
    if (block.instructions.get(last).kind == MachineInstruction.Kind.JUMP
        && isWorthRepeating(block.successors[0])) {
      repeat(block.successors[0].to);
    } else {
      writeInstruction(last);
    }
    landmarks.after(body, block);
  }

  /** A jump to a loop's test is better replaced by the test, if that saves a taken branch. */
  private boolean isWorthRepeating(Edge edge) {
    MachineBlock test = edge.to;
    if (test == next
        || block.isCold
        || test.loop == null
        || test.source == null
        || test.source.terminator().op() != Op.BRANCH
        || test.instructions.size() > MOST_REPEATED
        || extent.opensAt(test)) {
      return false;
    }
    for (MachineInstruction each : test.instructions) {
      if (each.isObservable && each.origin != test.source.terminator()) {
        return false;
      }
    }
    return test.successors[0].to == next
        || test.successors[1].to == next
        || edge.isBackward() && !test.loop.hasCall;
  }

  private void repeat(MachineBlock other) {
    MachineBlock own = block;
    block = other;
    for (int index = 0; index < other.instructions.size(); index++) {
      writeInstruction(index);
    }
    block = own;
  }

  private void changeFrame(FrameMark change) {
    inFrame = change == FrameMark.OPEN;
    body.emit(change);
  }

  private void assumeFrame(boolean present) {
    if (present != inFrame) {
      // A call that never returns must still return to a place with the same frame.
      if (lastOpcode == Pseudo.CALL) {
        idioms.trap(this);
      }
      inFrame = present;
      body.emit(present ? FrameMark.PRESENT : FrameMark.ABSENT);
    }
  }

  private void writeInstruction(int index) {
    instruction = block.instructions.get(index);
    moveTo(instruction.standsFor == null ? instruction : instruction.standsFor);
    if (instruction instanceof Transfer transfer) {
      idioms.transfer(this, transfer, transfer.source == Binding.NOWHERE && flagsAreLive(index));
    } else if (instruction.expansion != null) {
      if (instruction.kind == MachineInstruction.Kind.CALL) {
        useStackMap(instruction.stackMap);
      }
      instruction.expansion.write(this);
    } else {
      Operand[] operands = new Operand[instruction.arguments.length];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = operand(instruction.arguments[i]);
      }
      emit(instruction.opcode, operands);
    }
  }

  /**
   * The runtime names a function by its first instruction, which must thus not be an inlined one.
   */
  private void moveTo(MachineInstruction origin) {
    if (lastOpcode == null && !hasPrologue && origin.site != null) {
      if (!origin.isObservable) {
        return;
      }
      idioms.idle(this);
    }
    positions.moveTo(origin);
  }

  /** Looks only a little ahead, since to say yes is always safe. */
  private boolean flagsAreLive(int index) {
    for (int i = index + 1; i < block.instructions.size(); i++) {
      MachineInstruction later = block.instructions.get(i);
      if (later.readsFlags || !later.keepsFlags) {
        return later.readsFlags;
      } else if (i > index + FLAGS_HORIZON) {
        return true;
      }
    }
    return false;
  }

  private void useStackMap(int index) {
    if (index != stackMap) {
      stackMap = index;
      body.pcData(RuntimeLayout.PCDATA_STACK_MAP_INDEX, index);
    }
  }

  private void writeStubs() {
    for (Stub stub : stubs) {
      positions.moveTo(stub.origin);
      assumeFrame(stub.inFrame);
      stub.writer.run();
    }
    // A return address must lie in the function, where the frame still has its size.
    if (lastOpcode == Pseudo.CALL) {
      idioms.trap(this);
    }
    positions.markRemaining(() -> idioms.trap(this));
  }
}
