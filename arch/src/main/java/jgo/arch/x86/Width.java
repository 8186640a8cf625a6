package jgo.arch.x86;

/** The operand size that the last letter of an integer instruction's name selects. */
enum Width {
  BYTE,
  WORD,
  LONG,
  QUAD;

  static Width of(char letter) {
    return values()["BWLQ".indexOf(letter)];
  }
}
