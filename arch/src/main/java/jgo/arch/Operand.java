package jgo.arch;

import java.util.List;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** What an instruction reads or writes. Printing one gives Go's assembly syntax. */
public sealed interface Operand
    permits Operand.Register,
        Operand.Immediate,
        Operand.FloatImmediate,
        Operand.Memory,
        Operand.Address,
        Operand.Indirect,
        Operand.RegisterRange,
        Operand.RegisterList,
        Operand.RegisterPair,
        Operand.Lane,
        Operand.Shifted,
        Operand.Indexed,
        Operand.Keyword,
        Label {

  /**
   * A register. Each exists once, so {@code ==} compares them.
   *
   * @param number what the machine code calls it within its bank
   */
  record Register(String name, Bank bank, int number) implements Operand {
    /** Assembly's FP: as a base, offset 0 is the first stack argument. */
    public static final Register ARGUMENTS = new Register("FP", Virtual.FRAME, 0);

    /** Assembly's pseudo SP: as a base, the locals lie at negative offsets. */
    public static final Register LOCALS = new Register("locals", Virtual.FRAME, 1);

    /** As a base: the symbol is a variable of which each thread has its own. */
    public static final Register THREAD = new Register("thread", Virtual.FRAME, 2);

    /** A set of registers of one kind. Each architecture has its own. */
    public interface Bank {}

    private enum Virtual implements Bank {
      FRAME
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** An integer constant. */
  record Immediate(long value) implements Operand {
    @Override
    public String toString() {
      return "$" + value;
    }
  }

  /** A floating-point constant, which becomes read-only data where the machine needs that. */
  record FloatImmediate(double value) implements Operand {
    @Override
    public String toString() {
      return "$(" + value + ")";
    }
  }

  /**
   * The memory at {@code symbol + base + index * scale + offset}. With a symbol, as the operand of
   * CALL, JMP or RET, it is the function to go to.
   */
  record Memory(
      @Nullable Register base,
      @Nullable Register index,
      int scale,
      long offset,
      @Nullable SymbolRef symbol)
      implements Operand {

    public static Memory at(Register base, long offset) {
      return new Memory(base, null, 0, offset, null);
    }

    public static Memory at(SymbolRef symbol, long offset) {
      return new Memory(null, null, 0, offset, symbol);
    }

    public static Memory at(SymbolRef symbol) {
      return at(symbol, 0);
    }

    public static Memory indexed(@Nullable Register base, Register index, int scale, long offset) {
      return new Memory(base, index, scale, offset, null);
    }

    /** Returns this operand with another base and offset, and the same index. */
    public Memory rebased(Register newBase, long newOffset) {
      return new Memory(newBase, index, scale, newOffset, symbol);
    }

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder();
      if (symbol != null) {
        text.append(symbol.name()).append(offset > 0 ? "+" : "");
      }
      if (offset != 0 || (symbol == null && base == null && index == null)) {
        text.append(offset);
      }
      text.append(symbol == null ? "" : "(SB)").append(base == null ? "" : "(" + base + ")");
      return text.append(index == null ? "" : "(" + index + "*" + scale + ")").toString();
    }
  }

  /** The address of a symbol or other memory, as a value. */
  record Address(Memory memory) implements Operand {
    @Override
    public String toString() {
      return "$" + memory;
    }
  }

  /** A call's destination that is read from a variable. */
  record Indirect(Memory memory) implements Operand {
    @Override
    public String toString() {
      return "*" + memory;
    }
  }

  /** Consecutive registers. */
  record RegisterRange(Register first, Register last) implements Operand {
    @Override
    public String toString() {
      return "[" + first + "-" + last + "]";
    }
  }

  /** Registers, and ranges of them, in brackets. */
  record RegisterList(List<Operand> members) implements Operand {
    @Override
    public String toString() {
      return members.toString();
    }
  }

  /** Two registers that one instruction reads or writes together. */
  record RegisterPair(Register first, Register second) implements Operand {
    @Override
    public String toString() {
      return "(" + first + ", " + second + ")";
    }
  }

  /** One element of a vector register, whose name gives the element's size. */
  record Lane(Register vector, long index) implements Operand {
    @Override
    public String toString() {
      return vector + "[" + index + "]";
    }
  }

  /**
   * A register that is shifted or extended.
   *
   * @param amount an immediate or a register
   */
  record Shifted(Register register, Modifier modifier, Operand amount) implements Operand {
    public Shifted(Register register, Modifier modifier, long amount) {
      this(register, modifier, new Immediate(amount));
    }

    @Override
    public String toString() {
      return "" + register + modifier + (amount instanceof Immediate(long bits) ? bits : amount);
    }
  }

  /** The memory at a base plus a shifted or extended index. */
  record Indexed(Register base, Shifted index) implements Operand {
    @Override
    public String toString() {
      return "(" + base + ")(" + index + ")";
    }
  }

  /** A name that means something to the instruction: a condition, a hint or a system register. */
  record Keyword(String name) implements Operand {
    @Override
    public String toString() {
      return name;
    }
  }
}
