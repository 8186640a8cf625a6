package jgo.arch.arm64;

import java.util.List;
import jgo.arch.Operand.Register;

/**
 * How a vector register is divided: the size of its elements, and their count unless one is named.
 */
enum Arrangement implements Register.Bank {
  B8,
  B16,
  H4,
  H8,
  S2,
  S4,
  D1,
  D2,
  Q1,
  B,
  H,
  S,
  D;

  /** Returns the logarithm of an element's size in bytes. */
  int scale() {
    return "BHSDQ".indexOf(name().charAt(0));
  }

  boolean isElement() {
    return name().length() == 1;
  }

  /** Returns how many bytes of the register are used. */
  int bytes() {
    return (isElement() ? 1 : Integer.parseInt(name().substring(1))) << scale();
  }

  /** Returns the whole register's arrangement in elements of twice the size. */
  Arrangement widened() {
    return List.of(H8, S4, D2, Q1, Q1).get(scale());
  }
}
