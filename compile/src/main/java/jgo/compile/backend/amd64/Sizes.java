package jgo.compile.backend.amd64;

import jgo.arch.x86.Op;
import jgo.compile.ssa.Scalar;

/** Picks the instruction for an operand's type. */
final class Sizes {
  static final int WORD = 8;
  private static final Op[] OPS = Op.values();

  private Sizes() {}

  static boolean isWide(Scalar type) {
    return type.size(WORD) == WORD;
  }

  /** Returns the member of a family, named by its byte form, that has a type's exact width. */
  static Op exact(Op byteForm, Scalar type) {
    return OPS[byteForm.ordinal() + Integer.numberOfTrailingZeros(type.size(WORD))];
  }

  /** Returns the 32-bit or 64-bit member of a family. */
  static Op atLeastLong(Op byteForm, Scalar type) {
    return exact(byteForm, isWide(type) ? Scalar.I64 : Scalar.I32);
  }

  static Op pick(Scalar type, Op narrow, Op wide) {
    return isWide(type) ? wide : narrow;
  }

  /** Returns the load that fills a whole register, with zeros above the value. */
  static Op load(Scalar type) {
    return switch (type) {
      case I8 -> Op.MOVBLZX;
      case I16 -> Op.MOVWLZX;
      default -> store(type);
    };
  }

  static Op store(Scalar type) {
    return type.isFloat() ? pick(type, Op.MOVSS, Op.MOVSD) : exact(Op.MOVB, type);
  }

  static Op signExtension(Scalar from, Scalar to) {
    return switch (from) {
      case I8 -> pick(to, Op.MOVBLSX, Op.MOVBQSX);
      case I16 -> pick(to, Op.MOVWLSX, Op.MOVWQSX);
      default -> Op.MOVLQSX;
    };
  }
}
