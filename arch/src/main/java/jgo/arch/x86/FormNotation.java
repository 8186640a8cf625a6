package jgo.arch.x86;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.arch.x86.Slot.Field;

/**
 * Reads the notation of the instruction tables, such as {@code s8,rm: 83 /0; r,rm: 01}.
 *
 * <p>Semicolons separate forms. Before a colon stand the operands in Go's order, which {@link
 * #slot} lists. After it stand the bytes in Intel's manner: an optional mandatory prefix, then the
 * opcode. {@code /n} is an opcode extension, {@code W} sets that bit, and {@code VEX} asks for that
 * prefix. {@code 386} or {@code amd64} confines the form to that mode. {@code (66)} stands for two
 * forms: one with the prefix, and one without it on MMX registers.
 *
 * <p>A family of widths is written once, for 32 bits. The other widths add a prefix, or for bytes
 * clear the opcode's lowest bit, as the architecture does throughout.
 */
final class FormNotation {
  private static final long BYTE_REGISTER = Shape.GENERAL | Shape.LOW_BYTE | Shape.HIGH_BYTE;
  private static final long ANY_32 = Shape.SIGNED_32 | Shape.UNSIGNED_32;

  private FormNotation() {}

  static Forms parse(String notation, Width width) {
    List<Form> forms = new ArrayList<>();
    for (String text : notation.split(";")) {
      int colon = text.indexOf(':');
      String operands = text.substring(0, Math.max(colon, 0)).trim();
      String encoding = text.substring(colon + 1).trim();
      if (encoding.startsWith("(66)")) {
        forms.add(form(operands, "66" + encoding.substring(4), width));
        forms.add(form(operands.replace('x', 'p').replace('X', 'P'), encoding.substring(4), width));
      } else if (!text.isEmpty() && !(width == Width.BYTE && operands.contains("s8"))) {
        forms.add(form(operands, encoding, width));
      }
    }
    return new Forms(forms.toArray(new Form[0]));
  }

  private static Form form(String operands, String encoding, Width width) {
    int features = width == Width.WORD ? Form.WORD : width == Width.QUAD ? Form.WIDE : 0;
    int extension = 0;
    byte[] bytes = new byte[encoding.length()];
    int count = 0;
    for (String word : encoding.split(" ")) {
      if (word.equals("W")) {
        features |= Form.WIDE;
      } else if (word.equals("VEX")) {
        features |= Form.VEX;
      } else if (word.equals("386") || word.equals("amd64")) {
        features |= word.equals("386") ? Form.ONLY_32 : Form.ONLY_64;
      } else if (word.startsWith("/")) {
        extension = word.charAt(1) - '0';
      } else if (!word.isEmpty()) {
        bytes[count++] = (byte) Integer.parseInt(word, 16);
      }
    }
    if ((features & (Form.WIDE | Form.VEX)) == Form.WIDE) {
      features |= Form.ONLY_64;
    }
    if (width == Width.BYTE) {
      bytes[count - 1] &= ~1;
    }
    int first = count > 1 ? bytes[0] & 0xff : 0;
    int prefix = first == 0x66 || first == 0xf2 || first == 0xf3 ? first : 0;
    byte[] opcode = Arrays.copyOfRange(bytes, prefix == 0 ? 0 : 1, count);
    return new Form(slots(operands, width), features, prefix, opcode, extension, Form.Vector.NONE);
  }

  private static Slot[] slots(String operands, Width width) {
    String[] names = operands.isEmpty() ? new String[0] : operands.split(",");
    Slot[] slots = new Slot[names.length];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = slot(sized(names[i], width));
    }
    return slots;
  }

  /** Resolves the operands that depend on the width; {@code iz} is an immediate of that width. */
  private static String sized(String name, Width width) {
    return switch (name) {
      case "iz" -> width == Width.BYTE ? "any8" : width == Width.WORD ? "any16" : "i32";
      case "r", "rm" -> width == Width.BYTE ? name + "b" : name;
      case "AX" -> width == Width.BYTE ? "AL" : name;
      default -> name;
    };
  }

  private static Slot slot(String name) {
    return switch (name) {
      case "r" -> new Slot(Shape.GENERAL, Field.REG);
      case "R" -> new Slot(Shape.GENERAL, Field.RM);
      case "rm" -> new Slot(Shape.GENERAL | Shape.LOW_BYTE | Shape.MEMORY, Field.RM);
      case "rr" -> new Slot(Shape.GENERAL, Field.REG_AND_RM);
      case "+r" -> new Slot(Shape.GENERAL, Field.OPCODE);
      case "v" -> new Slot(Shape.GENERAL, Field.VVVV);
      case "rb" -> new Slot(BYTE_REGISTER, Field.REG, 1);
      case "rmb" -> new Slot(BYTE_REGISTER | Shape.MEMORY, Field.RM, 1);
      case "+rb" -> new Slot(BYTE_REGISTER, Field.OPCODE, 1);
      case "m" -> new Slot(Shape.MEMORY, Field.RM);
      case "x" -> new Slot(Shape.XMM, Field.REG);
      case "X" -> new Slot(Shape.XMM, Field.RM);
      case "xm" -> new Slot(Shape.XMM | Shape.MEMORY, Field.RM);
      case "xv" -> new Slot(Shape.XMM, Field.VVVV);
      case "p" -> new Slot(Shape.MMX, Field.REG);
      case "P" -> new Slot(Shape.MMX, Field.RM);
      case "pm" -> new Slot(Shape.MMX | Shape.MEMORY, Field.RM);
      case "f" -> new Slot(Shape.X87, Field.RM);
      case "sreg" -> new Slot(Shape.SEGMENT, Field.REG);
      case "cr" -> new Slot(Shape.CONTROL, Field.REG);
      case "dr" -> new Slot(Shape.DEBUG, Field.REG);
      case "AX" -> new Slot(Shape.AX, Field.IMPLIED);
      case "AL" -> new Slot(Shape.AL | Shape.AX, Field.IMPLIED);
      case "CX" -> new Slot(Shape.SHIFT_COUNT, Field.IMPLIED);
      case "X0" -> new Slot(Shape.X0, Field.IMPLIED);
      case "F0" -> new Slot(Shape.F0, Field.IMPLIED);
      case "ES" -> new Slot(Shape.ES, Field.IMPLIED);
      case "CS" -> new Slot(Shape.CS, Field.IMPLIED);
      case "SS" -> new Slot(Shape.SS, Field.IMPLIED);
      case "DS" -> new Slot(Shape.DS, Field.IMPLIED);
      case "FS" -> new Slot(Shape.FS, Field.IMPLIED);
      case "GS" -> new Slot(Shape.GS, Field.IMPLIED);
      case "1" -> new Slot(Shape.ONE, Field.IMPLIED);
      case "u2" -> new Slot(Shape.UNSIGNED_2, Field.IMMEDIATE, 1);
      case "s8" -> new Slot(Shape.SIGNED_8, Field.IMMEDIATE, 1);
      case "u8" -> new Slot(Shape.UNSIGNED_8, Field.IMMEDIATE, 1);
      case "i8" -> new Slot(Shape.SIGNED_8 | Shape.UNSIGNED_8, Field.IMMEDIATE, 1);
      case "s32" -> new Slot(Shape.SIGNED_32, Field.IMMEDIATE, 4);
      case "i32" -> new Slot(ANY_32, Field.IMMEDIATE, 4);
      case "i64" -> new Slot(Shape.INTEGER, Field.IMMEDIATE, 8);
      // Go's assembly lets these be written with 32 bits, and keeps the low ones.
      case "any8" -> new Slot(ANY_32, Field.IMMEDIATE, 1);
      case "any16" -> new Slot(ANY_32, Field.IMMEDIATE, 2);
      case "rel8" -> new Slot(Shape.LABEL, Field.DISTANCE, 1);
      case "rel32" -> new Slot(Shape.LABEL, Field.DISTANCE, 4);
      default -> throw new IllegalArgumentException("unknown operand " + name);
    };
  }
}
