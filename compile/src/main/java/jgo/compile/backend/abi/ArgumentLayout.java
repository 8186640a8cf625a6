package jgo.compile.backend.abi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import jgo.arch.Operand.Register;
import jgo.arch.Target;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Scalar;
import jgo.objfile.goobj.Abi;
import org.jspecify.annotations.Nullable;

/**
 * Where a function's parameters and results are. The argument area holds the stack parameters, the
 * stack results, and then a slot for each parameter that comes in registers.
 */
public final class ArgumentLayout {
  /**
   * The place of one parameter or result.
   *
   * @param registers one for each part, or null if it is on the stack
   * @param offset in the argument area; meaningless for a result in registers
   */
  public record Placement(CallSignature.Item item, Register @Nullable [] registers, long offset) {}

  public final List<Placement> parameters;
  public final List<Placement> results;
  private final List<Register> integers;
  private final List<Register> floats;
  private long size;

  public ArgumentLayout(CallSignature signature, Abi abi, Target target) {
    boolean inRegisters = abi == Abi.INTERNAL;
    integers = inRegisters ? target.convention().integerArguments() : List.of();
    floats = inRegisters ? target.convention().floatArguments() : List.of();
    parameters = assign(signature.parameters());
    align(target.wordSize());
    results = assign(signature.results());
    align(target.wordSize());
    for (int i = 0; i < parameters.size(); i++) {
      Placement parameter = parameters.get(i);
      if (parameter.registers != null) {
        long offset = reserve(parameter.item.type());
        parameters.set(i, new Placement(parameter.item, parameter.registers, offset));
      }
    }
    align(target.wordSize());
  }

  /** Returns the size of the argument area. */
  public long size() {
    return size;
  }

  /** Returns which words of the argument area hold the pointers of some items. */
  public static BitSet pointerWords(List<Placement> placements, int wordSize) {
    BitSet words = new BitSet();
    for (Placement placement : placements) {
      if (placement.item.parts() != null) {
        for (CallSignature.Part part : placement.item.parts()) {
          if (part.type() == Scalar.POINTER) {
            words.set((int) ((placement.offset + part.offset()) / wordSize));
          }
        }
      } else if (placement.item.type().hasPointers()) {
        BitSet own = placement.item.type().pointerWords();
        for (int word = own.nextSetBit(0); word >= 0; word = own.nextSetBit(word + 1)) {
          words.set((int) (placement.offset / wordSize) + word);
        }
      }
    }
    return words;
  }

  private List<Placement> assign(List<CallSignature.Item> items) {
    List<Placement> placements = new ArrayList<>(items.size());
    int integersTaken = 0;
    int floatsTaken = 0;
    for (CallSignature.Item item : items) {
      List<CallSignature.Part> parts = item.parts() == null ? List.of() : item.parts();
      int floatCount = 0;
      for (CallSignature.Part part : parts) {
        floatCount += part.type().isFloat() ? 1 : 0;
      }
      if (parts.isEmpty()
          || floatsTaken + floatCount > floats.size()
          || integersTaken + parts.size() - floatCount > integers.size()) {
        placements.add(new Placement(item, null, reserve(item.type())));
        continue;
      }
      Register[] registers = new Register[parts.size()];
      for (int i = 0; i < registers.length; i++) {
        registers[i] =
            parts.get(i).type().isFloat()
                ? floats.get(floatsTaken++)
                : integers.get(integersTaken++);
      }
      placements.add(new Placement(item, registers, 0));
    }
    return placements;
  }

  private long reserve(MemoryType type) {
    align(type.alignment());
    size += type.size();
    return size - type.size();
  }

  private void align(int alignment) {
    size = size + alignment - 1 & -alignment;
  }
}
