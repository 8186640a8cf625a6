package jgo.testsuite.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The ways in which a file goes bad: slips of the hand in text, and damage to any bytes. */
enum Mutations {
  TEXT {
    @Override
    byte[] once(byte[] bytes, Random random) {
      if (random.nextInt(8) == 0) {
        return BINARY.once(bytes, random);
      }
      List<String> words =
          new ArrayList<>(
              WORD.matcher(new String(bytes, ISO_8859_1))
                  .results()
                  .map(MatchResult::group)
                  .toList());
      if (words.isEmpty()) {
        return bytes;
      }
      int place = random.nextInt(words.size());
      int other = random.nextInt(words.size());
      switch (random.nextInt(8)) {
        case 0 -> words.remove(place);
        case 1 -> words.add(place, words.get(other));
        case 2 -> Collections.swap(words, place, other);
        case 3 -> words.replaceAll(word -> oddNumber(word, random));
        default -> words.set(place, similar(words, words.get(place), random));
      }
      return String.join("", words).getBytes(ISO_8859_1);
    }
  },

  BINARY {
    @Override
    byte[] once(byte[] bytes, Random random) {
      if (bytes.length == 0) {
        return bytes;
      }
      // Headers are at the start of a file, and tables mostly at its end.
      int near = random.nextInt(Math.min(bytes.length, 1 << random.nextInt(6, 14)));
      int place =
          List.of(near, bytes.length - 1 - near, random.nextInt(bytes.length))
              .get(random.nextInt(3));
      byte[] start = Arrays.copyOf(bytes, place);
      byte[] damaged = bytes.clone();
      int end = Math.min(bytes.length, place + Integer.BYTES);
      switch (random.nextInt(8)) {
        case 0 -> damaged = start;
        case 1 -> damaged = Bytes.concat(start, Arrays.copyOfRange(bytes, end, bytes.length));
        case 2 -> Arrays.fill(damaged, place, end, (byte) 0);
        case 3 -> Arrays.fill(damaged, place, end, (byte) -1);
        case 4 -> Arrays.fill(damaged, place, end, Byte.MAX_VALUE);
        case 5 -> damaged[place] = (byte) random.nextInt();
        default -> damaged[place] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      }
      return damaged;
    }
  };

  private static final Pattern WORD =
      Pattern.compile("\\s*(\\w+|\"[^\"\n]*\"|[-+*/<>=&|^!:.]+|\\S)");

  private static final List<String> ODD_NUMBERS =
      List.of("0", "-1", "3", "64", "4096", "2147483647", "4294967296", "1<<62", "1e999", "0.5");

  abstract byte[] once(byte[] bytes, Random random);

  /** Returns a file with one to three things wrong. */
  byte[] apply(byte[] bytes, long seed) {
    Random random = new Random(Long.hashCode(seed * 0x9e3779b97f4a7c15L));
    byte[] mutant = once(bytes, random);
    for (int more = random.nextInt(-2, 3); more > 0; more--) {
      mutant = once(mutant, random);
    }
    return mutant;
  }

  private static String oddNumber(String word, Random random) {
    return word.strip().matches("\\d\\w*") && random.nextInt(20) == 0
        ? " " + ODD_NUMBERS.get(random.nextInt(ODD_NUMBERS.size()))
        : word;
  }

  /** A name in place of a name gets past the parser, to the stages behind it. */
  private static String similar(List<String> words, String word, Random random) {
    List<String> alike = words.stream().filter(each -> isName(each) == isName(word)).toList();
    String space = word.substring(0, word.length() - word.stripLeading().length());
    return space + alike.get(random.nextInt(alike.size())).strip();
  }

  private static boolean isName(String word) {
    return Character.isJavaIdentifierPart(word.charAt(word.length() - 1));
  }
}
