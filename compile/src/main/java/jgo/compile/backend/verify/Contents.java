package jgo.compile.backend.verify;

import static jgo.compile.backend.machine.Binding.update;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.Virtual;

/**
 * What is known to be in each register and frame slot: virtual registers, and variables whose life
 * has begun. One place may hold several, as a phi and its argument are equal.
 */
final class Contents {
  /** A register, or the slot at an offset: arguments from zero up, locals below zero. */
  record Place(boolean isRegister, long number) {
    static Place of(FrameSlot slot) {
      return new Place(false, slot.offset);
    }

    static Place of(Virtual value, int location) {
      return location == Binding.IN_SLOT ? of(value.slot) : new Place(true, location);
    }

    @Override
    public String toString() {
      return (isRegister ? "register " : "offset ") + number;
    }
  }

  /** The sets are never changed, so copies share them. */
  private final Map<Place, Set<Object>> places;

  Contents() {
    places = new HashMap<>();
  }

  Contents(Contents other) {
    places = new HashMap<>(other.places);
  }

  Set<Object> at(Place place) {
    return places.getOrDefault(place, Set.of());
  }

  void put(Place place, Set<Object> held) {
    if (held.isEmpty()) {
      places.remove(place);
    } else {
      places.put(place, held);
    }
  }

  void clearRegisters(long registers) {
    places.keySet().removeIf(each -> each.isRegister && (registers >>> each.number & 1) != 0);
  }

  /** Replaces what each place holds. */
  void update(BiFunction<Place, Set<Object>, Set<Object>> change) {
    places.replaceAll(change);
    places.values().removeIf(Set::isEmpty);
  }

  /** Keeps only what another path agrees on, and tells whether that lost anything. */
  boolean meet(Contents other) {
    Map<Place, Set<Object>> before = new HashMap<>(places);
    update((place, held) -> without(held, each -> !other.at(place).contains(each)));
    return !places.equals(before);
  }

  static Set<Object> without(Set<Object> held, Predicate<Object> unwanted) {
    Set<Object> rest = held;
    for (Object each : held) {
      if (unwanted.test(each)) {
        rest = rest == held ? new HashSet<>(held) : rest;
        rest.remove(each);
      }
    }
    return rest;
  }
}
