package jgo.compile.backend.x86;

import jgo.arch.x86.Op;
import jgo.compile.ssa.Scalar;

/** Picks the instruction for an operand's type, given the size of a word. */
record Sizes(int word) {
  private static final Op[] OPS = Op.values();

  Scalar wordType() {
    return Scalar.integer(word);
  }

  /** Tells whether a type has 64 bits. */
  boolean isWide(Scalar type) {
    return type.size(word) == Long.BYTES;
  }

  boolean isWord(Scalar type) {
    return type.size(word) == word;
  }

  /** Returns the member of a family, named by its byte form, that has a type's exact width. */
  Op exact(Op byteForm, Scalar type) {
    return OPS[byteForm.ordinal() + Integer.numberOfTrailingZeros(type.size(word))];
  }

  /** Returns the member of a family that works on words. */
  Op onWords(Op byteForm) {
    return exact(byteForm, Scalar.POINTER);
  }

  Op onWords(Op narrow, Op wide) {
    return pick(Scalar.POINTER, narrow, wide);
  }

  Op move() {
    return onWords(Op.MOVB);
  }

  Op loadAddress() {
    return onWords(Op.LEAL, Op.LEAQ);
  }

  Op push() {
    return onWords(Op.PUSHL, Op.PUSHQ);
  }

  Op pop() {
    return onWords(Op.POPL, Op.POPQ);
  }

  /** Returns the 32-bit or 64-bit member of a family. */
  Op atLeastLong(Op byteForm, Scalar type) {
    return exact(byteForm, isWide(type) ? Scalar.I64 : Scalar.I32);
  }

  Op pick(Scalar type, Op narrow, Op wide) {
    return isWide(type) ? wide : narrow;
  }

  /** Returns the load that fills a whole register, with zeros above the value. */
  Op load(Scalar type) {
    return switch (type) {
      case I8 -> Op.MOVBLZX;
      case I16 -> Op.MOVWLZX;
      default -> store(type);
    };
  }

  Op store(Scalar type) {
    return type.isFloat() ? pick(type, Op.MOVSS, Op.MOVSD) : exact(Op.MOVB, type);
  }

  Op signExtension(Scalar from, Scalar to) {
    return switch (from) {
      case I8 -> pick(to, Op.MOVBLSX, Op.MOVBQSX);
      case I16 -> pick(to, Op.MOVWLSX, Op.MOVWQSX);
      default -> Op.MOVLQSX;
    };
  }
}
