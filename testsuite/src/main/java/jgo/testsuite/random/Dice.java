package jgo.testsuite.random;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** The source of every choice and every name in one program. */
final class Dice {
  private final Random random;
  private int names;

  Dice(long seed) {
    // The first numbers of neighbouring seeds would otherwise be alike.
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  boolean oneIn(int count) {
    return below(count) == 0;
  }

  long bits() {
    return random.nextLong();
  }

  <T> T any(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Chooses one of the words of a text. */
  String word(String words) {
    return any(Splitter.on(' ').splitToList(words));
  }

  /** Prefers the last few, so that the same values meet again and again. */
  <T> T recent(List<T> choices) {
    return oneIn(3)
        ? any(choices)
        : choices.get(choices.size() - 1 - below(Math.min(choices.size(), 2)));
  }

  <T> List<T> several(int low, int high, Supplier<T> maker) {
    List<T> made = new ArrayList<>();
    for (int count = between(low, high); count > 0; count--) {
      made.add(maker.get());
    }
    return made;
  }

  String name(String prefix) {
    return prefix + names++;
  }

  /** Returns a name for the package's scope. Programs that share a package each replace the @. */
  String globalName(String prefix) {
    return name(prefix) + "_@";
  }
}
