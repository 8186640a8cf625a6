package jgo.objfile.goobj;

import org.jspecify.annotations.Nullable;

/** The kinds of relocation, under gc's names less the {@code R_}, with this release's numbers. */
public enum RelocationType {
  ADDR(1),
  ADDRARM64(3),
  ADDROFF(5),
  SIZE(6),
  CALL(7),
  CALLARM(8),
  CALLARM64(9),
  CALLIND(10),
  CONST(13),
  PCREL(14),
  TLS_LE(15),
  TLS_IE(16),
  GOTOFF(17),
  USEFIELD(21),
  USETYPE(22),
  USEIFACE(23),
  USEIFACEMETHOD(24),
  USENAMEDMETHOD(25),
  METHODOFF(26),
  KEEP(27),
  GOTPCREL(29),
  DWARFSECREF(31),
  ARM64_TLS_LE(32),
  ARM64_TLS_IE(33),
  ARM64_GOTPCREL(34),
  ARM64_GOT(35),
  ARM64_PCREL(36),
  ARM64_PCREL_LDST8(37),
  ARM64_PCREL_LDST16(38),
  ARM64_PCREL_LDST32(39),
  ARM64_PCREL_LDST64(40),
  ARM64_LDST8(41),
  ARM64_LDST16(42),
  ARM64_LDST32(43),
  ARM64_LDST64(44),
  ARM64_LDST128(45),
  ADDRCUOFF(95),
  PEIMAGEOFF(98),
  INITORDER(99),
  DWTXTADDR_U1(100),
  DWTXTADDR_U2(101),
  DWTXTADDR_U3(102),
  DWTXTADDR_U4(103),
  /** An address that does not keep its target alive. */
  WEAKADDR(0x8001),
  /** An offset that does not keep its target alive. */
  WEAKADDROFF(0x8005),
  WEAKCALL(0x8007),
  WEAKCALLARM(0x8008),
  WEAKCALLARM64(0x8009);

  /** The bit of a relocation's number that makes it weak. */
  public static final int WEAK = 0x8000;

  private static final @Nullable RelocationType[] BY_CODE = new RelocationType[128];

  static {
    for (RelocationType type : values()) {
      if (type.code < WEAK) {
        BY_CODE[type.code] = type;
      }
    }
  }

  private final int code;

  RelocationType(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }

  /** Returns the type with a number, ignoring the weak bit, or null if jgo has no use for it. */
  public static @Nullable RelocationType of(int code) {
    int strong = code & ~WEAK;
    return strong < BY_CODE.length ? BY_CODE[strong] : null;
  }

  /** Returns the type that does the same without keeping its target in the program. */
  public RelocationType weak() {
    return valueOf("WEAK" + name());
  }
}
