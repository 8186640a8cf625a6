package jgo.compile.constant;

/** A boolean constant. */
public record BoolConstant(boolean value) implements Constant {
  public static final BoolConstant TRUE = new BoolConstant(true);
  public static final BoolConstant FALSE = new BoolConstant(false);

  public static BoolConstant of(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public String toString() {
    return Boolean.toString(value);
  }
}
