package jgo.arch.arm64;

import static jgo.arch.arm64.Registers.FRAME_POINTER;
import static jgo.arch.arm64.Registers.GOROUTINE;
import static jgo.arch.arm64.Registers.LINK;
import static jgo.arch.arm64.Registers.RSP;

import jgo.arch.CallingConvention;
import jgo.arch.FramedCode;
import jgo.arch.FunctionBody;
import jgo.arch.MachineCode;
import jgo.arch.Opcode;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.Target;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Encoder;
import jgo.arch.risc.Updates;
import jgo.arch.risc.Variant;
import jgo.objfile.tool.Platform;
import org.jspecify.annotations.Nullable;

/** The 64-bit ARM, at level 8.0. The code is the same for every operating system. */
public record Arm64(Platform platform) implements Target {

  private static final int NO_OPERATION = 0xd503201f;
  private static final int DWARF_F0 = 64;
  private static final int ARGUMENT_REGISTERS = 16;
  private static final CallingConvention CONVENTION =
      new CallingConvention(
          Registers.GENERAL.subList(0, ARGUMENT_REGISTERS),
          Registers.FLOAT.subList(0, ARGUMENT_REGISTERS),
          RSP,
          FRAME_POINTER,
          LINK,
          GOROUTINE,
          Registers.GENERAL.get(26),
          null);

  @Override
  public int wordSize() {
    return Long.BYTES;
  }

  @Override
  public int maximumAlignment() {
    return Long.BYTES;
  }

  @Override
  public int stackAlignment() {
    return 2 * Long.BYTES;
  }

  @Override
  public int minimumFrameSize() {
    return Long.BYTES;
  }

  @Override
  public int instructionAlignment() {
    return Encoder.WORD;
  }

  @Override
  public CallingConvention convention() {
    return CONVENTION;
  }

  @Override
  public int dwarfRegister(Register register) {
    return register.number() + (register.bank() == Registers.Bank.FLOAT ? DWARF_F0 : 0);
  }

  @Override
  public @Nullable Register register(String name) {
    return Registers.find(name);
  }

  @Override
  public boolean isKeyword(String name) {
    return Condition.named(name) != null || Keywords.has(name);
  }

  @Override
  public @Nullable Opcode opcode(String name) {
    int update = name.endsWith(".P") ? Updates.AFTER : name.endsWith(".W") ? Updates.BEFORE : 0;
    return switch (name) {
      case "B", "JMP" -> Pseudo.JMP;
      case "BL", "CALL" -> Pseudo.CALL;
      case "RET" -> Pseudo.RET;
      // Only the compiler uses these: assembly that did would not build with gc.
      case "VFADD", "VFSUB", "VFMUL", "VFDIV", "VFSQRT", "VFNEG", "VMUL", "VSSHR" -> null;
      default ->
          Expansion.PSEUDO_INSTRUCTIONS.contains(name)
              ? Variant.of(name)
              : Instructions.TABLE.find(
                  name, update == 0 ? name : name.substring(0, name.length() - 2), update);
    };
  }

  @Override
  public FramedCode frame(FunctionBody body, boolean shared) {
    return new FrameBuilder(body, this, shared).build();
  }

  @Override
  public MachineCode encode(FramedCode code) {
    return new Encoder(Instructions.TABLE, NO_OPERATION).encode(code.instructions());
  }
}
