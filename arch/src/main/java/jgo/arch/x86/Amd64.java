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
import org.jspecify.annotations.Nullable;

/** The 64-bit x86. */
public final class Amd64 implements Target {
  static final int WORD_SIZE = 8;

  public static final Amd64 LINUX = new Amd64(Platform.LINUX_AMD64);

  /** DWARF puts the first eight registers in another order than the machine code does. */
  private static final int[] DWARF_NUMBERS = {0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15};

  private static final int DWARF_X0 = 17;

  private final Platform platform;
  private final CallingConvention convention =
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

  private Amd64(Platform platform) {
    this.platform = platform;
  }

  @Override
  public Platform platform() {
    return platform;
  }

  @Override
  public int wordSize() {
    return WORD_SIZE;
  }

  @Override
  public int maximumAlignment() {
    return WORD_SIZE;
  }

  @Override
  public int stackAlignment() {
    return WORD_SIZE;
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
    return convention;
  }

  @Override
  public int dwarfRegister(Register register) {
    return register.bank() == Bank.XMM
        ? DWARF_X0 + register.number()
        : DWARF_NUMBERS[register.number()];
  }

  @Override
  public @Nullable Register register(String name) {
    return RegisterNames.find(name);
  }

  @Override
  public @Nullable Opcode opcode(String name) {
    return Mnemonics.find(name);
  }

  @Override
  public FramedCode frame(FunctionBody body, boolean shared) {
    return new FrameBuilder(body, shared).build();
  }

  @Override
  public MachineCode encode(FramedCode code) {
    return new Layout(code).build();
  }
}
