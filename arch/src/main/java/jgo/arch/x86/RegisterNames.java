package jgo.arch.x86;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.arch.Operand.Register;
import org.jspecify.annotations.Nullable;

/** Every register that assembly can name. */
final class RegisterNames {
  private static final Map<String, Register> BY_NAME =
      index(
          List.of(
              Registers.GENERAL,
              Registers.XMM,
              List.of(Registers.TLS),
              Registers.named(
                  Bank.LOW_BYTE,
                  0,
                  "AL",
                  "CL",
                  "DL",
                  "BL",
                  "SPB",
                  "BPB",
                  "SIB",
                  "DIB",
                  "R8B",
                  "R9B",
                  "R10B",
                  "R11B",
                  "R12B",
                  "R13B",
                  "R14B",
                  "R15B"),
              Registers.named(Bank.HIGH_BYTE, 4, "AH", "CH", "DH", "BH"),
              Registers.SEGMENTS,
              Registers.numbered(Bank.YMM, "Y", 32),
              Registers.numbered(Bank.ZMM, "Z", 32),
              Registers.numbered(Bank.MASK, "K", 8),
              Registers.numbered(Bank.MMX, "M", 8),
              Registers.numbered(Bank.X87, "F", 8),
              Registers.numbered(Bank.CONTROL, "CR", 16),
              Registers.numbered(Bank.DEBUG, "DR", 8)));

  private RegisterNames() {}

  static @Nullable Register find(String name) {
    return BY_NAME.get(name);
  }

  private static Map<String, Register> index(List<List<Register>> banks) {
    Map<String, Register> byName = new HashMap<>();
    for (List<Register> bank : banks) {
      for (Register register : bank) {
        byName.put(register.name(), register);
      }
    }

    return byName;
  }
}
