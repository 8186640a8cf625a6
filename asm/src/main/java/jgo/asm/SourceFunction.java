package jgo.asm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jgo.arch.AssemblyException;
import jgo.arch.FunctionBody;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** The instructions from one TEXT directive to the next, while their branches are unresolved. */
final class SourceFunction implements OperandParser.Labels {
  /** What a branch names: a label, or else the instruction with an index. */
  private record Destination(@Nullable String name, long index) {}

  private final FunctionBody body;
  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<String, Integer> labelIndexes = new HashMap<>();
  private final Map<Label, Destination> destinations = new HashMap<>();
  private final Set<Long> funcData = new HashSet<>();

  SourceFunction(FunctionBody body) {
    this.body = body;
  }

  void defineLabel(Statement label) {
    if (labelIndexes.put(label.word(), instructions.size()) != null) {
      throw label.error("label \"" + label.word() + "\" multiply defined");
    }
  }

  @Override
  public Label named(String name) {
    return placeholder(new Destination(name, 0));
  }

  @Override
  public Label relative(long distance) {
    return placeholder(new Destination(null, instructions.size() + distance));
  }

  private Label placeholder(Destination destination) {
    Label label = new Label();
    destinations.put(label, destination);
    return label;
  }

  void add(Instruction instruction) {
    instructions.add(
        instruction.opcode() == Pseudo.FUNCDATA ? resolveFuncData(instruction) : instruction);
  }

  /** funcdata.h names two symbols that stand for others. */
  private Instruction resolveFuncData(Instruction instruction) {
    funcData.add(instruction.constant(0));
    Operand[] operands = instruction.operands();
    if (operands.length != 2
        || !(operands[1] instanceof Memory memory)
        || memory.symbol() == null) {
      return instruction;
    }
    SymbolRef symbol =
        switch (memory.symbol().name()) {
          case "go_args_stackmap" -> companion(".args_stackmap");
          // Two bitmaps of no bits, as many as the map of the arguments may have.
          case "no_pointers_stackmap" ->
              Symbol.contentAddressed("gclocals·", new ByteSink().putInt(2).putInt(0).toArray(), 4)
                  .set(SymbolFlag.DUPOK);
          default -> memory.symbol();
        };
    return instruction.with(Pseudo.FUNCDATA, operands[0], Memory.at(symbol, memory.offset()));
  }

  /** Names data that the compiler derives from the function's declaration in Go. */
  private SymbolName companion(String suffix) {
    SymbolName name = body.name();
    return new SymbolName(name.name() + suffix, name.abi() == Abi.STATIC ? Abi.STATIC : Abi.ABI0);
  }

  FunctionBody finish(PackageScope scope, Predicate<SymbolRef> isThreadLocal) {
    addImplicitFuncData(scope);
    Label[] labels = new Label[instructions.size() + 1];
    List<Instruction> resolved = new ArrayList<>();
    for (Instruction instruction : instructions) {
      Operand[] operands = instruction.operands().clone();
      for (int i = 0; i < operands.length; i++) {
        if (operands[i] instanceof Label label) {
          // A label that other operands follow is an address, not a way to go.
          int index =
              i == operands.length - 1
                  ? finalDestination(instruction, label)
                  : destination(instruction, label);
          if (labels[index] == null) {
            labels[index] = new Label();
          }
          operands[i] = labels[index];
        } else if (operands[i] instanceof Memory memory && isThreadLocal.test(memory.symbol())) {
          operands[i] = memory.rebased(Register.THREAD, memory.offset());
        }
      }
      resolved.add(instruction.with(instruction.opcode(), operands));
    }
    for (int i = 0; i < labels.length; i++) {
      if (labels[i] != null) {
        body.bind(labels[i]);
      }
      if (i < resolved.size()) {
        body.at(resolved.get(i).position());
        body.emit(resolved.get(i).opcode(), resolved.get(i).operands());
      }
    }
    return body;
  }

  private void addImplicitFuncData(PackageScope scope) {
    SymbolName name = body.name();
    // The linker calls addmoduledata with the C convention, so its declaration describes nothing.
    if (!scope.owns(name)
        || name.abi() == Abi.INTERNAL
        || name.name().equals("runtime.addmoduledata")) {
      return;
    }
    if (!funcData.contains((long) RuntimeLayout.FUNCDATA_ARGUMENT_POINTERS)) {
      body.funcData(RuntimeLayout.FUNCDATA_ARGUMENT_POINTERS, companion(".args_stackmap"));
    }
    if (!funcData.contains((long) RuntimeLayout.FUNCDATA_ARGUMENT_INFO)) {
      body.funcData(RuntimeLayout.FUNCDATA_ARGUMENT_INFO, companion(".arginfo0"));
    }
  }

  /** A branch to a JMP goes straight to where that leads, unless the jumps form a loop. */
  private int finalDestination(Instruction branch, Label label) {
    int first = destination(branch, label);
    Set<Integer> visited = new HashSet<>();
    for (int index = first; visited.add(index); ) {
      Instruction jump = index < instructions.size() ? instructions.get(index) : null;
      if (jump == null
          || jump.opcode() != Pseudo.JMP
          || jump.operands().length != 1
          || !(jump.operands()[0] instanceof Label next)) {
        return index;
      }
      index = destination(jump, next);
    }
    return first;
  }

  private int destination(Instruction branch, Label label) {
    Destination destination = destinations.get(label);
    if (destination.name() != null) {
      Integer index = labelIndexes.get(destination.name());
      if (index == null) {
        throw new AssemblyException(branch.position(), "undefined label " + destination.name());
      }
      return index;
    } else if (destination.index() < 0 || destination.index() >= instructions.size()) {
      throw new AssemblyException(branch.position(), "branch out of range of the function");
    }
    return (int) destination.index();
  }
}
