package jgo.objfile.export;

import java.util.List;

/**
 * What opens the value of a constant, or each half of a complex one. The format fixes the order.
 */
public enum ConstantTag {
  BOOL,
  STRING,
  SMALL_INTEGER,
  INTEGER,
  FRACTION,
  /** Hexadecimal floating-point text, for exponents that would make a fraction huge. */
  FLOAT;

  public static final List<ConstantTag> ALL = List.of(values());
}
