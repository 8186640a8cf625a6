package jgo.arch.arm;

import static jgo.arch.arm.Registers.GOROUTINE;
import static jgo.arch.arm.Registers.LINK;
import static jgo.arch.arm.Registers.SP;

import java.util.List;
import jgo.arch.CallingConvention;
import jgo.arch.FramedCode;
import jgo.arch.FunctionBody;
import jgo.arch.MachineCode;
import jgo.arch.Opcode;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.Target;
import jgo.arch.risc.Encoder;
import jgo.arch.risc.Variant;
import jgo.objfile.tool.Platform;
import org.jspecify.annotations.Nullable;

/** The 32-bit ARM. Every argument goes on the stack. */
public record Arm(Platform platform) implements Target {
  private static final int NO_OPERATION = 0xe1a00000;
  private static final CallingConvention CONVENTION =
      new CallingConvention(
          List.of(), List.of(), SP, null, LINK, GOROUTINE, Registers.GENERAL.get(7), null);

  @Override
  public int wordSize() {
    return Integer.BYTES;
  }

  @Override
  public int maximumAlignment() {
    return Integer.BYTES;
  }

  @Override
  public int stackAlignment() {
    return Integer.BYTES;
  }

  @Override
  public int minimumFrameSize() {
    return Integer.BYTES;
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
  public @Nullable Register register(String name) {
    return Registers.find(name);
  }

  @Override
  public boolean isKeyword(String name) {
    return ArithmeticSlots.isKeyword(name);
  }

  @Override
  public @Nullable Opcode opcode(String name) {
    String[] parts = name.split("\\.");
    String base =
        switch (parts[0]) {
          case "B" -> Pseudo.JMP.name();
          case "BL" -> Pseudo.CALL.name();
          default -> parts[0];
        };
    int suffixes = 0;
    for (int i = 1; i < parts.length; i++) {
      suffixes |= Suffixes.bits(parts[i]);
    }
    if (suffixes < 0) {
      return null;
    }
    if (suffixes == 0 && (base.equals(Pseudo.JMP.name()) || base.equals(Pseudo.CALL.name()))) {
      return Pseudo.valueOf(base);
    }
    return Expansion.PSEUDO_INSTRUCTIONS.contains(base)
        ? new Variant(name, base, suffixes, -1)
        : Instructions.TABLE.find(name, base, suffixes);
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
