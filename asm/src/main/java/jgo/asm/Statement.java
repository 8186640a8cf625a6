package jgo.asm;

import java.util.List;
import jgo.arch.AssemblyException;
import jgo.arch.Position;

/**
 * An instruction or directive, or a label, whose operands are not yet parsed.
 *
 * @param word the mnemonic with its suffixes, or the label's name
 */
record Statement(Position position, String word, boolean isLabel, List<List<Token>> operands) {
  AssemblyException error(String message) {
    return new AssemblyException(position, message);
  }

  TokenCursor operand(int index) {
    return new TokenCursor(operands.get(index), position);
  }
}
