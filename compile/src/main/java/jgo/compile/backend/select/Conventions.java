package jgo.compile.backend.select;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.use;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.Target;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.Abi;
import org.jspecify.annotations.Nullable;

/** Selects what the calling conventions prescribe: the entry, calls and returns. */
final class Conventions {
  /** After a vfork, the child runs on in the frame that the parent will return to. */
  private static final String RETURNS_TWICE = "syscall.rawVforkSyscall";

  private final Selector selector;
  private final Patterns patterns;
  private final Target target;
  private final MachineFunction function;
  private final ArgumentLayout own;

  /** The scalar parameters, and the placement and part that each is. */
  private final List<Parameter> parameters = new ArrayList<>();

  private @Nullable Virtual closure;

  private record Parameter(Value value, ArgumentLayout.Placement placement, int part) {}

  Conventions(Selector selector, Patterns patterns, Target target) {
    this.selector = selector;
    this.patterns = patterns;
    this.target = target;
    this.function = selector.function;
    Callee callee = function.procedure.callee();
    this.own = new ArgumentLayout(function.procedure.signature(), callee.symbol().abi(), target);
  }

  /** Finds the parameters, and gives those in memory their slots. */
  void placeParameters() {
    Value[] inputs = new Value[function.procedure.signature().inputCount()];
    for (Value value : function.procedure.entry().values()) {
      if (value.op() == Op.PARAMETER) {
        inputs[((Value.Indexed) value).index] = value;
      }
    }
    int next = 0;
    for (ArgumentLayout.Placement placement : own.parameters) {
      for (int part = 0; part < placement.item().width(); part++) {
        Value value = inputs[next++];
        if (value != null && placement.item().parts() != null) {
          parameters.add(new Parameter(value, placement, part));
        } else if (value != null) {
          FrameSlot slot = function.newSlot(placement.item().type());
          // The address of an empty argument would point into its neighbour.
          if (slot.size > 0) {
            slot.atArgument(placement.offset());
          }
          selector.fix(value, MemoryOperand.at(slot, 0));
        }
      }
    }
  }

  /** Defines the parameters that turned out to be wanted. */
  void enter() {
    List<Argument> definitions = new ArrayList<>();
    for (Parameter parameter : parameters) {
      Value value = parameter.value;
      ArgumentLayout.Placement placement = parameter.placement;
      int part = parameter.part;
      if (selector.isWanted(value)) {
        Virtual virtual = selector.virtual(value);
        long offset = placement.offset() + placement.item().parts().get(part).offset();
        virtual.slot = function.newSlot(value.type()).atArgument(offset);
        Register[] registers = placement.registers();
        definitions.add(
            define(virtual, registers == null ? Binding.IN_SLOT : number(registers[part])));
      }
    }
    if (closure != null) {
      definitions.add(define(closure, number(target.convention().closure())));
    }
    MachineInstruction entry = selector.constrain(definitions.toArray(new Argument[0]));
    entry.position = function.procedure.callee().position();
    entry.site = null;
    entry.origin = null;
  }

  Virtual closure() {
    if (closure == null) {
      closure = selector.temporary(Scalar.POINTER);
      function.readsClosure = true;
    }
    return closure;
  }

  void loadCapture(Value.Indexed capture) {
    long offset = function.procedure.captures().get(capture.index).offset();
    patterns.load(capture.type(), MemoryOperand.at(closure(), offset), selector.virtual(capture));
  }

  void call(Value.Call call) {
    Abi abi = Abi.INTERNAL;
    if (call.op() == Op.CALL) {
      abi = call.callee.symbol().abi();
      function.sharesFrame |= call.callee.symbol().name().equals(RETURNS_TWICE);
    }
    ArgumentLayout layout = new ArgumentLayout(call.signature, abi, target);
    function.outgoingSize = Math.max(function.outgoingSize, layout.size());
    MemoryOperand area =
        MemoryOperand.at(target.convention().stackPointer(), target.minimumFrameSize());
    List<Argument> bindings = new ArrayList<>();
    int firstDestination = pass(call, call.firstArgument(), layout.parameters, area, bindings);
    if (call.op() != Op.CALL) {
      int register =
          call.op() == Op.CALL_CLOSURE
              ? number(target.convention().closure())
              : function.registers.callTarget;
      bindings.add(use(selector.virtual(call.operand(0)), register));
    }
    int index = 0;
    for (ArgumentLayout.Placement result : layout.results) {
      for (int part = 0; part < result.item().width(); part++) {
        if (selector.result(call, index++) instanceof Virtual wanted
            && result.registers() != null) {
          bindings.add(define(wanted, number(result.registers()[part])));
        }
      }
    }
    selector.expand(patterns.call(call), bindings.toArray(new Argument[0])).kind =
        MachineInstruction.Kind.CALL;
    receive(call, firstDestination, layout.results, area);
  }

  void leave(Value terminator) {
    List<Argument> bindings = new ArrayList<>();
    pass(terminator, 0, own.results, MemoryOperand.at(Register.ARGUMENTS, 0), bindings);
    selector.expand(out -> out.emit(Pseudo.RET), bindings.toArray(new Argument[0])).kind =
        MachineInstruction.Kind.RETURN;
  }

  /** Stores operands or binds them to registers. Returns the index of the next operand. */
  private int pass(
      Value user,
      int first,
      List<ArgumentLayout.Placement> placements,
      MemoryOperand area,
      List<Argument> bindings) {
    int next = first;
    for (ArgumentLayout.Placement placement : placements) {
      List<CallSignature.Part> parts = placement.item().parts();
      if (parts == null) {
        MemoryOperand source = patterns.address(user.operand(next++), 0);
        patterns.copy(placement.item().type(), source, area.plus(placement.offset()));
        continue;
      }
      for (int part = 0; part < parts.size(); part++) {
        Value value = user.operand(next++);
        if (placement.registers() == null) {
          patterns.store(value, area.plus(placement.offset() + parts.get(part).offset()));
        } else {
          bindings.add(use(selector.virtual(value), number(placement.registers()[part])));
        }
      }
    }
    return next;
  }

  /** Fetches the results that a call left on the stack. */
  private void receive(
      Value.Call call,
      int firstDestination,
      List<ArgumentLayout.Placement> results,
      MemoryOperand area) {
    int destination = firstDestination;
    int index = 0;
    for (ArgumentLayout.Placement result : results) {
      List<CallSignature.Part> parts = result.item().parts();
      if (parts == null) {
        MemoryOperand to = patterns.address(call.operand(destination++), 0);
        patterns.copy(result.item().type(), area.plus(result.offset()), to);
      } else if (result.registers() == null) {
        for (int i = 0; i < parts.size(); i++) {
          if (selector.result(call, index + i) instanceof Virtual wanted) {
            CallSignature.Part part = parts.get(i);
            patterns.load(part.type(), area.plus(result.offset() + part.offset()), wanted);
          }
        }
      }
      index += result.item().width();
    }
  }

  private int number(Register register) {
    return function.registers.number(register);
  }
}
