package jgo.compile.backend.machine;

import jgo.arch.Operand.Register;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** The memory at {@code base + index * scale + offset}. */
public record MemoryOperand(Base base, @Nullable Binding index, int scale, long offset)
    implements Argument {
  /** What an address is relative to. */
  public sealed interface Base permits Pointer, Reserved, Named, FrameSlot {}

  public record Pointer(Binding binding) implements Base {}

  /** A register that is never allocated, such as the stack pointer or g. */
  public record Reserved(Register register) implements Base {}

  public record Named(SymbolRef symbol) implements Base {}

  public static MemoryOperand at(Base base, long offset) {
    return new MemoryOperand(base, null, 0, offset);
  }

  public static MemoryOperand at(Virtual pointer, long offset) {
    return at(new Pointer(Binding.use(pointer)), offset);
  }

  public static MemoryOperand at(Register reserved, long offset) {
    return at(new Reserved(reserved), offset);
  }

  /** Returns nearby memory. The two share their bindings, which serve only one instruction. */
  public MemoryOperand plus(long distance) {
    return distance == 0 ? this : new MemoryOperand(base, index, scale, offset + distance);
  }
}
