package jgo.arch.x86;

import com.github.icedland.iced.x86.EncodingKind;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.TupleType;
import com.github.icedland.iced.x86.info.MandatoryPrefix;
import com.github.icedland.iced.x86.info.OpCodeInfo;
import com.github.icedland.iced.x86.info.OpCodeOperandKind;
import com.github.icedland.iced.x86.info.OpCodeTableKind;
import com.github.icedland.iced.x86.internal.IcedConstants;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.arch.x86.Slot.Field;
import org.jspecify.annotations.Nullable;

/**
 * The forms of AVX and AVX-512, from iced-x86's description of the instruction set. The library
 * supplies only facts; {@link Encoder} writes the bytes. It loads when this class is first used.
 */
final class VectorForms {
  /** Their destination does not tell the size of a source in memory, so Go's name does. */
  private static final Set<String> NARROWING =
      Set.of(
          "VCVTPD2DQ",
          "VCVTPD2PS",
          "VCVTPD2UDQ",
          "VCVTQQ2PS",
          "VCVTTPD2DQ",
          "VCVTTPD2UDQ",
          "VCVTUQQ2PS");

  private static final Map<String, Forms> BY_NAME = load();

  private VectorForms() {}

  static @Nullable Forms find(String name) {
    return BY_NAME.get(name);
  }

  private static Map<String, Forms> load() {
    Map<String, List<Form>> lists = new HashMap<>();
    Instruction probe = new Instruction();
    for (int code = 0; code < IcedConstants.CODE_ENUM_COUNT; code++) {
      probe.setCode(code);
      OpCodeInfo info = probe.getOpCode();
      if (isWanted(info)) {
        addForms(info, lists.computeIfAbsent(goName(info), _ -> new ArrayList<>()));
      }
    }
    Map<String, Forms> byName = new HashMap<>();
    lists.forEach(
        (name, forms) -> {
          forms.sort(Comparator.comparingInt(VectorForms::rank));
          byName.put(name, new Forms(forms.toArray(new Form[0])));
        });
    return byName;
  }

  private static boolean isWanted(OpCodeInfo info) {
    boolean vex = info.getEncoding() == EncodingKind.VEX;
    if (!(vex || info.getEncoding() == EncodingKind.EVEX)
        || !info.getMode64()
        || info.getTable() > OpCodeTableKind.T0F3A
        || info.getDecoderOption() != 0) {
      return false;
    }
    // These gained VEX forms later, which processors with their EVEX forms may lack.
    String name = intelName(info);
    return !(vex && (name.startsWith("VPDP") || name.startsWith("VPMADD52")))
        && !name.contains("BF16");
  }

  /** Where several forms fit, Go takes VEX before EVEX, and a store before a load. */
  private static int rank(Form form) {
    Slot[] slots = form.slots();
    boolean store = slots.length > 0 && slots[slots.length - 1].field() == Field.RM;
    return (form.has(Form.EVEX) ? 2 : 0) + (store ? 0 : 1);
  }

  private static String intelName(OpCodeInfo info) {
    return info.toInstructionString().split(" ", 2)[0];
  }

  private static String goName(OpCodeInfo info) {
    String name = intelName(info);
    boolean wide = info.getW() == 1;
    if (NARROWING.contains(name)) {
      return name + List.of("X", "Y", "").get(info.getL());
    } else if (name.startsWith("VFPCLASSP")) {
      return name + "XYZ".charAt(info.getL());
    } else if (name.contains("SI2S") || name.endsWith("2USI")) {
      return name + (wide ? "Q" : "L");
    }
    return name.endsWith("2SI") && wide ? name + "Q" : name;
  }

  /** Adds the form, and its variant with a write mask, which Go puts before the last operand. */
  private static void addForms(OpCodeInfo info, List<Form> forms) {
    List<Slot> slots = new ArrayList<>();
    for (int i = info.getOpCount() - 1; i >= 0; i--) {
      if (info.getOpKind(i) == OpCodeOperandKind.SEG_RDI) {
        continue;
      }
      Slot slot = slot(info.getOpKind(i));
      if (slot == null) {
        return;
      }
      boolean evex = info.getEncoding() == EncodingKind.EVEX;
      slots.add(
          evex
              ? new Slot(Shape.withUpperRegisters(slot.accepts()), slot.field(), slot.size())
              : slot);
    }
    if (!info.getRequireOpMaskRegister()) {
      forms.add(form(info, slots, 0));
    }
    if (info.canUseOpMaskRegister()) {
      slots.add(slots.size() - 1, new Slot(Shape.WRITE_MASK, Field.WRITE_MASK));
      forms.add(form(info, slots, info.canUseZeroingMasking() ? Form.ZEROING : 0));
    }
  }

  private static Form form(OpCodeInfo info, List<Slot> slots, int zeroing) {
    boolean evex = info.getEncoding() == EncodingKind.EVEX;
    int features =
        zeroing
            | (evex ? Form.EVEX : Form.VEX)
            | (info.getW() == 1 ? Form.WIDE : 0)
            | (info.canBroadcast() ? Form.BROADCAST : 0)
            | (info.canUseRoundingControl() ? Form.ROUNDING : 0)
            | (info.canSuppressAllExceptions() ? Form.NO_EXCEPTIONS : 0)
            | (info.getRequiresUniqueRegNums() ? Form.DISTINCT_REGISTERS : 0);
    int prefix =
        switch (info.getMandatoryPrefix()) {
          case MandatoryPrefix.P66 -> 0x66;
          case MandatoryPrefix.PF2 -> 0xf2;
          case MandatoryPrefix.PF3 -> 0xf3;
          default -> 0;
        };
    byte last = (byte) info.getOpCode();
    byte[] opcode =
        switch (info.getTable()) {
          case OpCodeTableKind.T0F38 -> new byte[] {0x0f, 0x38, last};
          case OpCodeTableKind.T0F3A -> new byte[] {0x0f, 0x3a, last};
          default -> new byte[] {0x0f, last};
        };
    Form.Vector vector =
        new Form.Vector(
            info.getL(),
            evex ? unit(info.getTupleType()) : 1,
            MemorySize.getSize(info.getBroadcastMemorySize()));
    return new Form(
        slots.toArray(new Slot[0]),
        features,
        prefix,
        opcode,
        Math.max(info.getGroupIndex(), 0),
        vector);
  }

  private static int unit(int tupleType) {
    return switch (tupleType) {
      case TupleType.N1 -> 1;
      case TupleType.N2 -> 2;
      case TupleType.N4, TupleType.N4B2 -> 4;
      case TupleType.N8, TupleType.N8B2, TupleType.N8B4 -> 8;
      case TupleType.N16, TupleType.N16B2, TupleType.N16B4, TupleType.N16B8 -> 16;
      case TupleType.N32, TupleType.N32B2, TupleType.N32B4, TupleType.N32B8 -> 32;
      default -> 64;
    };
  }

  /** Returns null for the operands of extensions that Go's assembly has no syntax for. */
  private static @Nullable Slot slot(int kind) {
    return switch (kind) {
      case OpCodeOperandKind.MEM -> new Slot(Shape.MEMORY, Field.RM);
      case OpCodeOperandKind.MEM_VSIB32X, OpCodeOperandKind.MEM_VSIB64X ->
          new Slot(Shape.XMM_INDEXED, Field.RM);
      case OpCodeOperandKind.MEM_VSIB32Y, OpCodeOperandKind.MEM_VSIB64Y ->
          new Slot(Shape.YMM_INDEXED, Field.RM);
      case OpCodeOperandKind.MEM_VSIB32Z, OpCodeOperandKind.MEM_VSIB64Z ->
          new Slot(Shape.ZMM_INDEXED, Field.RM);
      case OpCodeOperandKind.R32_OR_MEM, OpCodeOperandKind.R64_OR_MEM ->
          new Slot(Shape.GENERAL | Shape.MEMORY, Field.RM);
      case OpCodeOperandKind.XMM_OR_MEM -> new Slot(Shape.XMM | Shape.MEMORY, Field.RM);
      case OpCodeOperandKind.YMM_OR_MEM -> new Slot(Shape.YMM | Shape.MEMORY, Field.RM);
      case OpCodeOperandKind.ZMM_OR_MEM -> new Slot(Shape.ZMM | Shape.MEMORY, Field.RM);
      case OpCodeOperandKind.K_OR_MEM -> new Slot(Shape.MASK | Shape.MEMORY, Field.RM);
      case OpCodeOperandKind.R32_REG, OpCodeOperandKind.R64_REG ->
          new Slot(Shape.GENERAL, Field.REG);
      case OpCodeOperandKind.R32_RM, OpCodeOperandKind.R64_RM -> new Slot(Shape.GENERAL, Field.RM);
      case OpCodeOperandKind.K_REG -> new Slot(Shape.MASK, Field.REG);
      case OpCodeOperandKind.K_RM -> new Slot(Shape.MASK, Field.RM);
      case OpCodeOperandKind.K_VVVV -> new Slot(Shape.MASK, Field.VVVV);
      case OpCodeOperandKind.XMM_REG -> new Slot(Shape.XMM, Field.REG);
      case OpCodeOperandKind.XMM_RM -> new Slot(Shape.XMM, Field.RM);
      case OpCodeOperandKind.XMM_VVVV -> new Slot(Shape.XMM, Field.VVVV);
      case OpCodeOperandKind.XMMP3_VVVV -> new Slot(Shape.FOUR_XMM, Field.VVVV);
      case OpCodeOperandKind.XMM_IS4 -> new Slot(Shape.XMM, Field.REGISTER_IN_IMMEDIATE, 1);
      case OpCodeOperandKind.YMM_REG -> new Slot(Shape.YMM, Field.REG);
      case OpCodeOperandKind.YMM_RM -> new Slot(Shape.YMM, Field.RM);
      case OpCodeOperandKind.YMM_VVVV -> new Slot(Shape.YMM, Field.VVVV);
      case OpCodeOperandKind.YMM_IS4 -> new Slot(Shape.YMM, Field.REGISTER_IN_IMMEDIATE, 1);
      case OpCodeOperandKind.ZMM_REG -> new Slot(Shape.ZMM, Field.REG);
      case OpCodeOperandKind.ZMM_RM -> new Slot(Shape.ZMM, Field.RM);
      case OpCodeOperandKind.ZMM_VVVV -> new Slot(Shape.ZMM, Field.VVVV);
      case OpCodeOperandKind.ZMMP3_VVVV -> new Slot(Shape.FOUR_ZMM, Field.VVVV);
      case OpCodeOperandKind.IMM8 ->
          new Slot(Shape.SIGNED_8 | Shape.UNSIGNED_8, Field.IMMEDIATE, 1);
      default -> null;
    };
  }
}
