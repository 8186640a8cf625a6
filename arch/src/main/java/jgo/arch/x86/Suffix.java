package jgo.arch.x86;

import org.jspecify.annotations.Nullable;

/**
 * What follows the dot in the name of an AVX-512 instruction.
 *
 * @param needs the {@link Form} features that it takes
 * @param rounding the machine's number for the rounding mode, if it needs {@link Form#ROUNDING}
 */
record Suffix(int needs, int rounding) {
  static final Suffix NONE = new Suffix(0, 0);

  /** Returns the meaning of text such as {@code .BCST.Z}, if it has one. */
  static @Nullable Suffix parse(String text) {
    int zeroing = text.endsWith(".Z") ? Form.ZEROING : 0;
    return switch (zeroing == 0 ? text : text.substring(0, text.length() - 2)) {
      case "" -> new Suffix(zeroing, 0);
      case ".BCST" -> new Suffix(zeroing | Form.BROADCAST, 0);
      case ".SAE" -> new Suffix(zeroing | Form.NO_EXCEPTIONS, 0);
      case ".RN_SAE" -> new Suffix(zeroing | Form.ROUNDING, 0);
      case ".RD_SAE" -> new Suffix(zeroing | Form.ROUNDING, 1);
      case ".RU_SAE" -> new Suffix(zeroing | Form.ROUNDING, 2);
      case ".RZ_SAE" -> new Suffix(zeroing | Form.ROUNDING, 3);
      default -> null;
    };
  }

  boolean has(int features) {
    return (needs & features) != 0;
  }
}
