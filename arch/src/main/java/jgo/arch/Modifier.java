package jgo.arch;

/** What ARM processors can do to a register on its way into an operation. */
public enum Modifier {
  LEFT("<<"),
  RIGHT(">>"),
  SIGNED_RIGHT("->"),
  ROTATE("@>"),
  UXTB,
  UXTH,
  UXTW,
  UXTX,
  SXTB,
  SXTH,
  SXTW,
  SXTX;

  private final String syntax;

  Modifier(String syntax) {
    this.syntax = syntax;
  }

  Modifier() {
    this.syntax = "." + name() + "<<";
  }

  /** Tells whether this widens the register, which may then be shifted left. */
  public boolean isExtension() {
    return compareTo(UXTB) >= 0;
  }

  /** Returns what the machine code calls this among the shifts, or among the extensions. */
  public int code() {
    return isExtension() ? ordinal() - UXTB.ordinal() : ordinal();
  }

  @Override
  public String toString() {
    return syntax;
  }
}
