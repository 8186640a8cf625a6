package jgo.arch.relocation;

import jgo.objfile.goobj.Bytes;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** The instructions through which a program reaches an address that the loader puts in a slot. */
public enum ImportCode {
  AMD64 {
    private static final byte LOAD_ADDRESS = (byte) 0x8d;
    private static final byte LOAD = (byte) 0x8b;

    @Override
    public Symbol stub(SymbolName name, SymbolRef slot) {
      return new Symbol(name, SymbolKind.TEXT)
          .putInteger(0, 2, 0x25ff) // JMP *slot
          .add(new Relocation(2, 4, RelocationType.PCREL, slot, 0));
    }

    @Override
    public @Nullable RelocationType loadInstead(RelocationType type, byte[] image, int at) {
      if (type != RelocationType.PCREL || image[at - 2] != LOAD_ADDRESS) {
        return null;
      }
      image[at - 2] = LOAD;
      return type;
    }
  },

  ARM64 {
    private static final int LOAD = 0xf9400000;
    private static final int REGISTER_FIELDS = 0x3ff;

    @Override
    public Symbol stub(SymbolName name, SymbolRef slot) {
      return new Symbol(name, SymbolKind.TEXT)
          .setAlignment(4)
          .putInteger(0, 4, 0x90000010) // ADRP slot, R16
          .putInteger(4, 4, LOAD | 0x210) // MOVD slot(R16), R16
          .putInteger(8, 4, 0xd61f0200) // JMP (R16)
          .add(new Relocation(0, 8, RelocationType.ARM64_PCREL_LDST64, slot, 0));
    }

    @Override
    public @Nullable RelocationType loadInstead(RelocationType type, byte[] image, int at) {
      if (type != RelocationType.ADDRARM64) {
        return null;
      }
      Bytes.put(image, at + 4, 4, LOAD | Bytes.getInt(image, at + 4) & REGISTER_FIELDS);
      return RelocationType.ARM64_PCREL_LDST64;
    }
  };

  /** Returns a function that jumps to the address in a slot. */
  public abstract Symbol stub(SymbolName name, SymbolRef slot);

  /**
   * Turns code that computes a symbol's address into code that loads a word from that symbol.
   *
   * @param at where the relocated field is in the image
   * @return the relocation to apply now, or null if the code is of another kind
   */
  public abstract @Nullable RelocationType loadInstead(RelocationType type, byte[] image, int at);
}
