package jgo.compile.syntax;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumSet;

/** Maps the bytes of an identifier to one shared string, and tells keywords from names. */
final class WordTable {
  record Word(byte[] bytes, int hash, String text, Token token) {}

  private Word[] slots = new Word[1024];
  private int size;

  WordTable() {
    for (Token keyword : EnumSet.range(Token.BREAK, Token.VAR)) {
      byte[] bytes = keyword.toString().getBytes(StandardCharsets.UTF_8);
      insert(new Word(bytes, hash(bytes, 0, bytes.length), keyword.toString(), keyword));
    }
  }

  Word find(byte[] source, int from, int to) {
    int hash = hash(source, from, to);
    int mask = slots.length - 1;
    for (int i = hash & mask; slots[i] != null; i = (i + 1) & mask) {
      Word word = slots[i];
      if (word.hash() == hash
          && Arrays.equals(word.bytes(), 0, word.bytes().length, source, from, to)) {
        return word;
      }
    }
    byte[] bytes = Arrays.copyOfRange(source, from, to);
    Word word = new Word(bytes, hash, new String(bytes, StandardCharsets.UTF_8), Token.NAME);
    if (2 * size > slots.length) {
      grow();
    }
    insert(word);
    return word;
  }

  private void grow() {
    Word[] old = slots;
    slots = new Word[old.length * 4];
    size = 0;
    for (Word word : old) {
      if (word != null) {
        insert(word);
      }
    }
  }

  private void insert(Word word) {
    int mask = slots.length - 1;
    int i = word.hash() & mask;
    while (slots[i] != null) {
      i = (i + 1) & mask;
    }
    slots[i] = word;
    size++;
  }

  private static int hash(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = (hash ^ bytes[i]) * 0x01000193;
    }
    return hash ^ hash >>> 15;
  }
}
