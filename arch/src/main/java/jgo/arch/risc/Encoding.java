package jgo.arch.risc;

import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Register;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** An instruction's word while a form's slots fill it. Each field is XORed into place. */
public final class Encoding {
  private final Instruction instruction;
  private final @Nullable Instruction next;
  private final int pc;
  private int bits;
  private int suffixes;
  private @Nullable Relocation relocation;

  Encoding(Instruction instruction, @Nullable Instruction next, int pc) {
    this.instruction = instruction;
    this.next = next;
    this.pc = pc;
  }

  /** Starts again, with another form. */
  void reset(int fixedBits) {
    bits = fixedBits;
    suffixes = Variant.suffixesOf(instruction.opcode());
    relocation = null;
  }

  /** Returns the instruction's name without suffixes. */
  public String mnemonic() {
    return Variant.baseOf(instruction.opcode());
  }

  public boolean updatesBase() {
    return (Variant.suffixesOf(instruction.opcode()) & Updates.ANY) != 0;
  }

  public Operand[] operands() {
    return instruction.operands();
  }

  /** Returns the instruction that follows, once the function is laid out. */
  public @Nullable Instruction next() {
    return next;
  }

  public int pc() {
    return pc;
  }

  /** Returns how far ahead a label is. Before layout, every label is taken to be in reach. */
  public int distance(Label label) {
    return label.isPlaced() ? label.offset() - pc : 0;
  }

  public int bits() {
    return bits;
  }

  public int field(int position, int width) {
    return bits >>> position & (1 << width) - 1;
  }

  /** Adds some bits. Like the methods after it, this returns whether they fit. */
  public boolean put(long field) {
    bits ^= (int) field;
    return true;
  }

  /** Adds the number of a register, which must be of a bank, multiplied into its places. */
  public boolean put(@Nullable Operand operand, Register.Bank bank, int at) {
    return operand instanceof Register register
        && register.bank() == bank
        && put(register.number() * at);
  }

  public boolean putUnsigned(long value, int width, int position) {
    return value >>> width == 0 && put(value << position);
  }

  public boolean putSigned(long value, int width, int position) {
    return value >> width - 1 == value >> Long.SIZE - 1
        && put((value & (1L << width) - 1) << position);
  }

  public boolean relocate(RelocationType type, int size, @Nullable SymbolRef target, long addend) {
    relocation = new Relocation(pc, size, type, target, addend);
    return true;
  }

  /** Returns those of some suffixes that the instruction has. A form must take them all. */
  public int takeSuffixes(int mask) {
    int taken = suffixes & mask;
    suffixes &= ~mask;
    return taken;
  }

  boolean hasSuffixesLeft() {
    return suffixes != 0;
  }

  @Nullable Relocation relocation() {
    return relocation;
  }
}
