package jgo.arch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;

/**
 * One function as its author writes it: with no prologue, and with a plain RET for each epilogue.
 *
 * <p>The stack pointer lies at the bottom of the frame throughout. {@link Register#ARGUMENTS} and
 * {@link Register#LOCALS} address the stack without knowing the frame's final size.
 */
public final class FunctionBody {
  /**
   * A register argument, which is saved while the stack grows.
   *
   * @param offset of its slot, from {@link Register#ARGUMENTS}
   */
  public record Spill(Opcode store, Opcode load, Register register, int offset) {}

  /**
   * A node of the inline tree.
   *
   * @param call where the call was; its inline index is the node's parent
   * @param parentPc is bound before an instruction that takes space and has the position of the
   *     call
   */
  public record InlinedCall(SymbolRef callee, Position call, Label parentPc) {}

  private final SymbolName name;
  private final Position start;
  private final EnumSet<TextFlag> flags = EnumSet.noneOf(TextFlag.class);
  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Spill> spills = new ArrayList<>();
  private final List<InlinedCall> inlinedCalls = new ArrayList<>();
  private final List<Relocation> markers = new ArrayList<>();
  private Position position;
  private int frameSize;
  private int argumentSize;

  /** Starts a function; its name says which calling convention it has. */
  public FunctionBody(SymbolName name, Position start, Set<TextFlag> flags) {
    this.name = name;
    this.start = start;
    this.position = start;
    this.flags.addAll(flags);
  }

  /**
   * Sets the two numbers of a TEXT directive, at any time before assembly.
   *
   * @param frameSize locals and outgoing arguments, without return address or saved frame pointer
   * @param argumentSize stack arguments, stack results and the slots of register arguments
   */
  public void setSizes(int frameSize, int argumentSize) {
    this.frameSize = frameSize;
    this.argumentSize = argumentSize;
  }

  /** Sets the position of the instructions emitted from now on. */
  public void at(Position position) {
    this.position = position;
  }

  public void emit(Opcode opcode, Operand... operands) {
    instructions.add(new Instruction(position, opcode, operands));
  }

  /** Places a label before the next instruction. */
  public void bind(Label label) {
    emit(Pseudo.LABEL, label);
  }

  /** Gives a PCDATA table a value from the next instruction on, in the order of addresses. */
  public void pcData(int table, int value) {
    emit(Pseudo.PCDATA, new Immediate(table), new Immediate(value));
  }

  public void funcData(int index, SymbolRef symbol) {
    emit(Pseudo.FUNCDATA, new Immediate(index), Memory.at(symbol));
  }

  /** Forbids asynchronous preemption from the next instruction until {@link #endUnsafe}. */
  public void beginUnsafe() {
    pcData(RuntimeLayout.PCDATA_UNSAFE_POINT, RuntimeLayout.UNSAFE_POINT);
  }

  public void endUnsafe() {
    pcData(RuntimeLayout.PCDATA_UNSAFE_POINT, usualSafety());
  }

  /** Returns the value of the table of unsafe points outside the sequences marked as unsafe. */
  public int usualSafety() {
    return has(TextFlag.NOPREEMPT) ? RuntimeLayout.UNSAFE_POINT : RuntimeLayout.PCDATA_INITIAL;
  }

  public void spill(Spill spill) {
    spills.add(spill);
  }

  /** Adds a node, after its parent, and returns the index for the positions inside the callee. */
  public int inline(InlinedCall call) {
    inlinedCalls.add(call);
    return inlinedCalls.size() - 1;
  }

  /** Adds a relocation of size zero, such as R_USEIFACE, which only informs the linker. */
  public void marker(Relocation marker) {
    markers.add(marker);
  }

  public SymbolName name() {
    return name;
  }

  public Position start() {
    return start;
  }

  public boolean has(TextFlag flag) {
    return flags.contains(flag);
  }

  /** Returns a copy of the flags. */
  public Set<TextFlag> flags() {
    return flags.clone();
  }

  public int frameSize() {
    return frameSize;
  }

  public int argumentSize() {
    return argumentSize;
  }

  public List<Instruction> instructions() {
    return Collections.unmodifiableList(instructions);
  }

  public List<Spill> spills() {
    return Collections.unmodifiableList(spills);
  }

  public List<InlinedCall> inlinedCalls() {
    return Collections.unmodifiableList(inlinedCalls);
  }

  public List<Relocation> markers() {
    return Collections.unmodifiableList(markers);
  }
}
