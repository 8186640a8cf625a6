package jgo.arch.x86;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.Instruction;
import jgo.arch.Operand;
import jgo.arch.Operand.Indirect;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/**
 * Encodes instructions whose bytes do not depend on where they lie, one after another. Each is
 * prefixes, opcode, ModRM byte, SIB byte, displacement and immediate, any but the opcode optional.
 */
final class Encoder {
  private static final int MAXIMUM_OPERANDS = 6;
  private static final int[] SEGMENT_PREFIXES = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65};

  /** In the r/m field: a SIB byte follows. In its index field: there is no index. */
  private static final int ESCAPE = 4;

  /** As a base, with mod 0: a four-byte displacement stands in for the register. */
  private static final int NO_BASE = 5;

  private static final Forms CALL_THROUGH = FormNotation.parse("rm: FF /2", Width.LONG);
  private static final Forms JUMP_THROUGH = FormNotation.parse("rm: FF /4", Width.LONG);

  private final X86 target;
  private final ByteSink out;
  private final List<Relocation> relocations = new ArrayList<>();
  private final long[] shapes = new long[MAXIMUM_OPERANDS];
  private final boolean handwritten;
  private long hiddenShapes;

  Encoder(X86 target, ByteSink out, boolean handwritten) {
    this.target = target;
    this.out = out;
    this.handwritten = handwritten;
  }

  /** Returns the relocations so far, with offsets into the sink. */
  List<Relocation> relocations() {
    return relocations;
  }

  void encode(Instruction instruction) {
    Operand[] operands = instruction.operands();
    if (instruction.opcode() instanceof Pseudo pseudo) {
      encodePseudo(instruction, pseudo);
    } else if (operands.length == 2
        && operands[0] == Registers.TLS
        && instruction.opcode() == Op.MOVQ
        && operands[1] instanceof Register to
        && to.bank() == Bank.GENERAL) {
      out.putByte(0x48 | (to.number() & 8) >> 1).putByte(0x8b);
      putFields(0, to.number(), NO_BASE);
      relocate(RelocationType.TLS_IE, null, -4);
    } else {
      MachineOpcode opcode = (MachineOpcode) instruction.opcode();
      encode(instruction, opcode.forms(), opcode.suffix());
    }
  }

  private void encodePseudo(Instruction instruction, Pseudo pseudo) {
    switch (pseudo) {
      case CALL, JMP -> transfer(instruction, pseudo == Pseudo.CALL);
      case RET, UNDEF -> {
        if (instruction.operands().length != 0) {
          throw instruction.error(
              "operand 1 (" + instruction.operands()[0] + ") is not allowed here");
        } else if (pseudo == Pseudo.RET) {
          out.putByte(0xc3);
        } else {
          encode(instruction.with(Op.UD2));
        }
      }
      case NOP, PCALIGN, PCALIGNMAX, PCDATA, FUNCDATA, LABEL -> {}
    }
  }

  private void transfer(Instruction instruction, boolean call) {
    Operand[] operands = instruction.operands();
    Forms through = call ? CALL_THROUGH : JUMP_THROUGH;
    if (operands.length == 1
        && operands[0] instanceof Memory function
        && function.symbol() != null) {
      if (function.index() != null) {
        throw instruction.error(function + ": a symbol cannot be combined with a register");
      }
      out.putByte(call ? 0xe8 : 0xe9);
      relocate(RelocationType.CALL, function.symbol(), function.offset());
    } else if (operands.length == 1 && operands[0] instanceof Indirect variable) {
      encode(instruction.with(instruction.opcode(), variable.memory()), through, Suffix.NONE);
    } else {
      int start = out.size();
      Fields fields = encode(instruction, through, Suffix.NONE);
      if (call) {
        // In gc's objects the mark follows a REX prefix.
        int mark = start + (fields.extensionBits() == 0 ? 0 : 1);
        relocations.add(new Relocation(mark, 0, RelocationType.CALLIND, null, 0));
      }
    }
  }

  private Fields encode(Instruction instruction, Forms forms, Suffix suffix) {
    Operand[] operands = instruction.operands();
    for (int i = 0; i < Math.min(operands.length, MAXIMUM_OPERANDS); i++) {
      shapes[i] = target.isWide() ? Shape.of(operands[i]) : Shape.ofNarrow(operands[i]);
      shapes[i] &= ~hiddenShapes;
    }
    Form form = forms.select(instruction, shapes, suffix, Form.missingIn(target));
    Fields fields = new Fields(form, operands);
    OperandChecks.check(instruction, form, fields, suffix, handwritten);
    OperandChecks.checkMode(instruction, fields, target.isWide());
    Register byteless =
        target.isWide() ? null : ByteRegisters.lacking(instruction, fields, handwritten);
    if (byteless != null) {
      encodeExchanging(instruction, byteless);
      return fields;
    }
    Memory memory = fields.memory;
    if (memory != null) {
      putSegment(memory.base() == Registers.TLS ? target.threadSegment() : memory.base());
      putSegment(memory.index());
    }
    if (form.has(Form.EVEX)) {
      putEvexAndOpcode(form, fields, suffix);
    } else if (form.has(Form.VEX)) {
      putVexAndOpcode(form, fields);
    } else {
      putPrefixesAndOpcode(instruction, form, fields);
    }
    if (memory != null) {
      Form.Vector vector = form.vector();
      putAddress(
          fields, memory, suffix.has(Form.BROADCAST) ? vector.broadcastUnit() : vector.unit());
    } else if (fields.hasModRm) {
      putFields(3, fields.reg, fields.rm);
    }
    if (fields.immediateBase != null) {
      relocate(RelocationType.ADDR, fields.immediateBase, fields.immediate);
      return fields;
    }
    for (int i = 0; i < fields.immediateSize; i++) {
      out.putByte((int) (fields.immediate >> (8 * i)));
    }
    return fields;
  }

  private void encodeExchanging(Instruction instruction, Register byteless) {
    List<Instruction> steps = ByteRegisters.exchanging(instruction, byteless);
    encode(steps.getFirst());
    // Between the exchanges, gc's assembler does without the short forms for AX.
    hiddenShapes = handwritten ? Shape.AX : 0;
    encode(steps.get(1));
    hiddenShapes = 0;
    encode(steps.getLast());
  }

  private void putSegment(@Nullable Register register) {
    if (register != null && register.bank() == Bank.SEGMENT) {
      out.putByte(SEGMENT_PREFIXES[register.number()]);
    }
  }

  private void putPrefixesAndOpcode(Instruction instruction, Form form, Fields fields) {
    if (form.has(Form.WORD)) {
      out.putByte(0x66);
    }
    if (form.prefix() != 0) {
      out.putByte(form.prefix());
    }
    int rex = (form.has(Form.WIDE) ? 8 : 0) | fields.extensionBits();
    if (rex != 0 || fields.needsRex != null) {
      if (fields.highByte != null) {
        throw instruction.error(fields.highByte + " cannot be used with a REX prefix");
      }
      out.putByte(0x40 | rex);
    }
    byte[] opcode = form.opcode();
    for (int i = 0; i < opcode.length; i++) {
      boolean last = i == opcode.length - 1;
      out.putByte(opcode[i] + (last && fields.registerInOpcode ? fields.rm & 7 : 0));
    }
  }

  private void putVexAndOpcode(Form form, Fields fields) {
    int inverted = ~fields.extensionBits() & 7;
    int tail = vectorByte(form, fields) | form.vector().length() << 2;
    if ((inverted & 3) == 3 && map(form) == 1 && !form.has(Form.WIDE)) {
      out.putByte(0xc5).putByte((inverted & 4) << 5 | tail);
    } else {
      out.putByte(0xc4).putByte(inverted << 5 | map(form)).putByte(tail);
    }
    out.putByte(form.opcode()[form.opcode().length - 1]);
  }

  private void putEvexAndOpcode(Form form, Fields fields, Suffix suffix) {
    // The fifth bits of registers: X holds that of r/m, and V' that of vvvv or a vector index.
    int extensions = fields.extensionBits() | (fields.rm & 16) >> 3;
    int length = suffix.has(Form.ROUNDING) ? suffix.rounding() : form.vector().length();
    out.putByte(0x62);
    out.putByte((~extensions & 7) << 5 | ~fields.reg & 16 | map(form));
    out.putByte(vectorByte(form, fields) | 4);
    out.putByte(
        (suffix.has(Form.ZEROING) ? 0x80 : 0)
            | length << 5
            | (suffix.has(Form.BROADCAST | Form.ROUNDING | Form.NO_EXCEPTIONS) ? 0x10 : 0)
            | (~(fields.vvvv | fields.index()) & 16) >> 1
            | fields.writeMask);
    out.putByte(form.opcode()[form.opcode().length - 1]);
  }

  /** Returns the W, vvvv and pp fields, which VEX and EVEX lay out alike. */
  private static int vectorByte(Form form, Fields fields) {
    int prefix =
        switch (form.prefix()) {
          case 0x66 -> 1;
          case 0xf3 -> 2;
          case 0xf2 -> 3;
          default -> 0;
        };
    return (form.has(Form.WIDE) ? 0x80 : 0) | (~fields.vvvv & 15) << 3 | prefix;
  }

  private static int map(Form form) {
    byte[] opcode = form.opcode();
    return opcode.length == 2 ? 1 : opcode[1] == 0x38 ? 2 : 3;
  }

  private void putAddress(Fields fields, Memory memory, int unit) {
    if (memory.symbol() != null && target.isWide()) {
      // The processor counts from the end of the instruction, the linker from that of the field.
      putFields(0, fields.reg, NO_BASE);
      relocate(RelocationType.PCREL, memory.symbol(), memory.offset() - fields.immediateSize);
      return;
    }
    int offset = (int) memory.offset();
    boolean based = !Fields.isSegmentOrAbsent(memory.base());
    boolean indexed = !Fields.isSegmentOrAbsent(memory.index());
    int base = based ? fields.base() & 7 : NO_BASE;
    boolean small = offset % unit == 0 && offset / unit == (byte) (offset / unit);
    boolean threadLocal = memory.base() == Registers.TLS || memory.index() == Registers.TLS;
    int mod =
        based && threadLocal ? 2 : !based || (offset == 0 && base != NO_BASE) ? 0 : small ? 1 : 2;
    if (indexed) {
      putFields(mod, fields.reg, ESCAPE);
      putFields(Integer.numberOfTrailingZeros(memory.scale()), fields.index(), base);
    } else if (based ? base == ESCAPE : target.isWide()) {
      putFields(mod, fields.reg, ESCAPE);
      putFields(0, ESCAPE, base);
    } else {
      putFields(mod, fields.reg, base);
    }
    if (memory.symbol() != null) {
      relocate(RelocationType.ADDR, memory.symbol(), offset);
    } else if (threadLocal) {
      relocate(RelocationType.TLS_LE, null, offset);
    } else if (mod == 1) {
      out.putByte(offset / unit);
    } else if (mod == 2 || !based) {
      out.putInt(offset);
    }
  }

  /** Writes a ModRM or SIB byte: fields of two, three and three bits. */
  private void putFields(int high, int middle, int low) {
    out.putByte(high << 6 | (middle & 7) << 3 | low & 7);
  }

  private void relocate(RelocationType type, @Nullable SymbolRef target, long addend) {
    relocations.add(new Relocation(out.size(), 4, type, target, addend));
    out.putInt(0);
  }
}
