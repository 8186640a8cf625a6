package jgo.arch.arm64;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import jgo.arch.Instruction;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import org.jspecify.annotations.Nullable;

/** Merges neighbouring loads, or stores, of neighbouring memory into one instruction. */
final class Pairs {
  private Pairs() {}

  /** Rewrites the code, and the stack depth that goes with each instruction. */
  static void merge(List<Instruction> code, IntArrayList depths) {
    int kept = 0;
    for (int i = 0; i < code.size(); i++) {
      Instruction pair = i + 1 < code.size() ? pair(code.get(i), code.get(i + 1)) : null;
      depths.set(kept, depths.getInt(i));
      code.set(kept++, pair == null ? code.get(i) : pair);
      i += pair == null ? 0 : 1;
    }
    code.subList(kept, code.size()).clear();
    depths.size(kept);
  }

  private static @Nullable Instruction pair(Instruction first, Instruction second) {
    if (first.opcode() != second.opcode()
        || !(first.opcode() instanceof Mnemonic move)
        || pairing(move, true) == null) {
      return null;
    }
    boolean loads = first.operands()[0] instanceof Memory;
    int place = loads ? 0 : 1;
    if (!(first.operands()[place] instanceof Memory one)
        || !(second.operands()[place] instanceof Memory other)
        || !(first.operands()[1 - place] instanceof Register early)
        || !(second.operands()[1 - place] instanceof Register late)
        || one.base() != other.base()
        || one.index() != null
        || other.index() != null
        || (loads && early == one.base())
        || Math.abs(one.offset() - other.offset()) != 1 << MemorySlots.scale(move.name())) {
      return null;
    }
    boolean rising = one.offset() < other.offset();
    Operand[] operands = new Operand[2];
    operands[place] = rising ? one : other;
    operands[1 - place] = rising ? new RegisterPair(early, late) : new RegisterPair(late, early);
    Instruction pair = first.with(pairing(move, loads), operands);
    return Instructions.TABLE.fits(pair) ? pair : null;
  }

  private static @Nullable Mnemonic pairing(Mnemonic move, boolean loads) {
    return switch (move) {
      case MOVD -> loads ? Mnemonic.LDP : Mnemonic.STP;
      case MOVWU -> loads ? Mnemonic.LDPW : Mnemonic.STPW;
      case FMOVD -> loads ? Mnemonic.FLDPD : Mnemonic.FSTPD;
      case FMOVS -> loads ? Mnemonic.FLDPS : Mnemonic.FSTPS;
      case FMOVQ -> loads ? Mnemonic.FLDPQ : Mnemonic.FSTPQ;
      default -> null;
    };
  }
}
