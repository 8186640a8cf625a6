package jgo.arch.x86;

import java.util.List;
import jgo.arch.CallingConvention;
import jgo.arch.FramedCode;
import jgo.arch.FunctionBody;
import jgo.arch.MachineCode;
import jgo.arch.Opcode;
import jgo.arch.Operand.Register;
import jgo.arch.Target;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/** The x86, in its 64-bit mode (amd64) or its 32-bit one (386). */
public final class X86 implements Target {
  private static final CallingConvention IN_REGISTERS =
      new CallingConvention(
          List.of(
              Registers.AX,
              Registers.BX,
              Registers.CX,
              Registers.DI,
              Registers.SI,
              Registers.R8,
              Registers.R9,
              Registers.R10,
              Registers.R11),
          Registers.XMM.subList(0, 15),
          Registers.SP,
          Registers.BP,
          null,
          Registers.R14,
          Registers.DX,
          Registers.X15);
  private static final CallingConvention ON_STACK =
      new CallingConvention(
          List.of(), List.of(), Registers.SP, null, null, null, Registers.DX, null);

  /** On amd64, DWARF puts the first eight registers in another order than the machine code does. */
  private static final int[] DWARF_NUMBERS = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

  private static final int DWARF_X0 = 17;

  public static final List<Target> ALL =
      List.of(
          new X86("linux", true),
          new X86("windows", true),
          new X86("darwin", true),
          new X86("linux", false),
          new X86("windows", false));

  private final Platform platform;
  private final boolean wide;

  private X86(String os, boolean wide) {
    this.platform = new Platform(os, wide ? "amd64" : "386");
    this.wide = wide;
  }

  /** Tells whether this is the 64-bit mode. */
  boolean isWide() {
    return wide;
  }

  /** Returns the form of an instruction that works on words. */
  Op onWords(Op narrowForm, Op wideForm) {
    return wide ? wideForm : narrowForm;
  }

  /** Returns the segment that the system points at each thread's own data. */
  Register threadSegment() {
    boolean inFs = platform.os().equals(wide ? "linux" : "windows");
    return inFs ? Registers.FS : Registers.GS;
  }

  @Override
  public Platform platform() {
    return platform;
  }

  @Override
  public int wordSize() {
    return wide ? Long.BYTES : Integer.BYTES;
  }

  @Override
  public int maximumAlignment() {
    return wordSize();
  }

  @Override
  public int stackAlignment() {
    return wordSize();
  }

  @Override
  public int minimumFrameSize() {
    return 0;
  }

  @Override
  public int instructionAlignment() {
    return 1;
  }

  @Override
  public CallingConvention convention() {
    return wide ? IN_REGISTERS : ON_STACK;
  }

  @Override
  public @Nullable Register register(String name) {
    return name.equals("g") ? convention().goroutine() : RegisterNames.find(name);
  }

  @Override
  public @Nullable Opcode opcode(String name) {
    return Mnemonics.find(name);
  }

  @Override
  public FramedCode frame(FunctionBody body, boolean shared) {
    if (shared && !wide) {
      throw new ToolException("-shared is not supported on " + platform);
    }
    return new FrameBuilder(this, body, new ThreadLocals(this, shared)).build();
  }

  @Override
  public MachineCode encode(FramedCode code) {
    return new Layout(this, code).build();
  }

  @Override
  public int dwarfRegister(Register register) {
    return register.bank() == Bank.XMM
        ? DWARF_X0 + register.number()
        : DWARF_NUMBERS[register.number()];
  }

  /** Windows unwinds by tables that describe one prologue, at the start. */
  @Override
  public boolean framesOnDemand() {
    return wide && !platform.os().equals("windows");
  }
}
