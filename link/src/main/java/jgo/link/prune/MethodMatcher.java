package jgo.link.prune;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Pairs the methods that types offer with the dynamic calls that code makes. Either may come first,
 * and each method is reported at most once.
 */
final class MethodMatcher {
  /** An entry of a type's method table. Its signature is the symbol of a function type. */
  record Method(int receiver, int firstRelocation, int signature) {}

  /** All that is known about one method name. */
  private static final class Name {
    final List<Method> waiting = new ArrayList<>();
    final IntSet wantedSignatures = new IntOpenHashSet(2);
    boolean wantedWithAnySignature;
    boolean exported;
  }

  private final Consumer<Method> onMatch;
  private final Map<String, Name> names = new LinkedHashMap<>();
  private boolean allExportedWanted;
  private boolean searchedByName;

  MethodMatcher(Consumer<Method> onMatch) {
    this.onMatch = onMatch;
  }

  void offer(String text, boolean exported, Method method) {
    Name name = name(text);
    name.exported = exported;
    if (isWanted(name, method)) {
      onMatch.accept(method);
    } else {
      name.waiting.add(method);
    }
  }

  /** Records a call through an interface. */
  void want(String text, int signature) {
    Name name = name(text);
    if (name.wantedSignatures.add(signature)) {
      release(name);
    }
  }

  /** Records a call of which only the name is known. */
  void wantNamed(String text) {
    searchedByName = true;
    Name name = name(text);
    if (!name.wantedWithAnySignature) {
      name.wantedWithAnySignature = true;
      release(name);
    }
  }

  /** Records that reflection may ask for any exported method. */
  void wantAllExported() {
    if (!allExportedWanted) {
      allExportedWanted = true;
      names.values().forEach(this::release);
    }
  }

  /**
   * Shows the methods that nothing calls but whose names are still read: those that may match an
   * interface's, and those that reflection passes as it bisects a table for some name.
   */
  void forEachStillNamed(IntPredicate isLiveSignature, Consumer<Method> visit) {
    for (Name name : names.values()) {
      for (Method method : name.waiting) {
        if (searchedByName && name.exported || isLiveSignature.test(method.signature())) {
          visit.accept(method);
        }
      }
    }
  }

  private Name name(String text) {
    return names.computeIfAbsent(text, _ -> new Name());
  }

  private boolean isWanted(Name name, Method method) {
    return name.wantedWithAnySignature
        || (allExportedWanted && name.exported)
        || name.wantedSignatures.contains(method.signature());
  }

  private void release(Name name) {
    for (Method method : name.waiting) {
      if (isWanted(name, method)) {
        onMatch.accept(method);
      }
    }
    name.waiting.removeIf(method -> isWanted(name, method));
  }
}
