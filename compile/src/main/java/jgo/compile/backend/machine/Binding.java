package jgo.compile.backend.machine;

import org.jspecify.annotations.Nullable;

/**
 * One use or definition of a virtual register by one instruction: what the instruction demands, and
 * the register that the allocator chose. Registers are numbered as in {@link RegisterFile}.
 */
public final class Binding implements Argument {
  /** As a location: the value's slot. As a constraint: a parameter that is born there. */
  public static final int IN_SLOT = -1;

  /** As a location: a constant that is held nowhere. */
  public static final int NOWHERE = -2;

  /** Any register of the value's class. A definition may share it with a use. */
  public static final int REGISTER = -3;

  public static final int REGISTER_OR_SLOT = -4;

  /** A use that only keeps the value alive. */
  public static final int ANYWHERE = -5;

  /** A definition that is written before the uses have all been read. */
  public static final int EARLY = -6;

  /** A definition that overwrites the register of its {@link #tied} use. */
  public static final int TIED = -7;

  /** The next use of a value that has none. */
  public static final long NEVER = Long.MAX_VALUE;

  public Virtual value;

  /** One of the constants above, or the number of the one register that will do. */
  public final int constraint;

  public final boolean defines;
  public @Nullable Binding tied;

  /** A use that may exchange its value with the tied one. */
  public @Nullable Binding alternative;

  /** Whether that exchange was made. */
  public boolean commuted;

  /** A register, {@link #IN_SLOT} or {@link #NOWHERE}. */
  public int location = NOWHERE;

  /** When the value is next used after this instruction, on the clock of its block. */
  public long nextUse;

  private Binding(Virtual value, int constraint, boolean defines) {
    this.value = value;
    this.constraint = constraint;
    this.defines = defines;
  }

  public static Binding use(Virtual value) {
    return new Binding(value, REGISTER, false);
  }

  public static Binding use(Virtual value, int constraint) {
    return new Binding(value, constraint, false);
  }

  public static Binding useOrSlot(Virtual value) {
    return use(value, value.isConstant ? REGISTER : REGISTER_OR_SLOT);
  }

  public static Binding define(Virtual value) {
    return new Binding(value, REGISTER, true);
  }

  public static Binding define(Virtual value, int constraint) {
    return new Binding(value, constraint, true);
  }

  public static Binding defineEarly(Virtual value) {
    return define(value, EARLY);
  }

  /** Returns the operand of a two-address instruction, which turns one value into another. */
  public static Binding update(Virtual before, Virtual after) {
    Binding definition = define(after, TIED);
    definition.tied = use(before);
    return definition;
  }

  public boolean isFixed() {
    return constraint >= 0;
  }
}
