package jgo.compile.expand;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import jgo.compile.analysis.Location;
import jgo.compile.analysis.Uses;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** The pointers that one slice has as it is appended to: results of growths, and their phis. */
final class GrowingSlice {
  /** A larger web is not looked at further. */
  private static final int MOST_POINTERS = 64;

  /** Where a pointer is returned or stored. */
  record Exit(Value user, Value pointer) {}

  private final Uses uses;
  private final List<Value.Call> growths = new ArrayList<>();
  private final List<Value> pointers = new ArrayList<>();

  /** What the slice points to before it first grows. */
  private final List<Value> origins = new ArrayList<>();

  GrowingSlice(Value.Call growth, Uses uses) {
    this.uses = uses;
    addGrowth(growth);
    for (int i = 0; i < pointers.size() && i < MOST_POINTERS; i++) {
      Value pointer = pointers.get(i);
      for (Value source : pointer.operands()) {
        if (pointer.op() == Op.PHI) {
          addPointer(source);
        } else {
          addGrowth((Value.Call) source);
        }
      }
      for (Value user : uses.of(pointer)) {
        if (user.op() == Op.PHI) {
          addPointer(user);
        } else if (isGrowth(user)) {
          addGrowth((Value.Call) user);
        }
      }
    }
  }

  List<Value.Call> growths() {
    return growths;
  }

  /** Tells whether the slice may be nil or empty at first, as a variable in memory may. */
  boolean mayStartEmpty() {
    return origins.stream()
        .anyMatch(
            origin ->
                isEmpty(origin)
                    || origin.op() == Op.LOAD
                        && Location.objectOf(origin.operand(0)).op() == Op.ALLOCATE);
  }

  /**
   * Returns the one place where the slice leaves the function, if no two of its arrays are ever in
   * use at once and none is used after that place. Then all can be in one buffer.
   */
  @Nullable Exit onlyExit() {
    if (pointers.size() > MOST_POINTERS || !origins.stream().allMatch(GrowingSlice::isEmpty)) {
      return null;
    }
    List<Value> all = new ArrayList<>(pointers);
    List<Exit> exits = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Value pointer = all.get(i);
      boolean isStart = i < pointers.size();
      for (Value user : uses.of(pointer)) {
        if (user.op() == Op.POINTER_ADD) {
          all.add(user);
        } else if (isStart && leaves(user, pointer)) {
          exits.add(new Exit(user, pointer));
        } else if (!looksAt(user, pointer)
            && !(isStart && (user.op() == Op.PHI || isGrowth(user)))) {
          return null;
        }
      }
    }
    if (exits.size() != 1) {
      return null;
    }
    Predicate<Value> changesArray =
        value -> value == exits.getFirst().user || isGrowth(value) && growths.contains(value);
    return all.stream().anyMatch(pointer -> uses.mayLiveAcross(pointer, changesArray))
        ? null
        : exits.getFirst();
  }

  private static boolean leaves(Value user, Value pointer) {
    return user.op() == Op.RETURN || user.op() == Op.STORE && user.operand(1) == pointer;
  }

  private static boolean looksAt(Value user, Value pointer) {
    return switch (user.op()) {
      case LOAD, MOVE, ZERO, NIL_CHECK -> true;
      case STORE -> user.operand(1) != pointer;
      case EQUAL, NOT_EQUAL -> user.operand(1).isLiteral(0);
      default -> false;
    };
  }

  private static boolean isEmpty(Value origin) {
    return origin.isLiteral(0)
        || origin instanceof Value.Address address
            && address.global.symbol().name().equals("runtime.zerobase");
  }

  private static boolean isGrowth(Value value) {
    return value instanceof Value.Call call && call.appended != null;
  }

  private void addGrowth(Value.Call growth) {
    if (!growths.contains(growth)) {
      growths.add(growth);
      addPointer(growth.operand(0));
      uses.of(growth).stream()
          .filter(result -> result.type() == Scalar.POINTER)
          .forEach(this::addPointer);
    }
  }

  private void addPointer(Value pointer) {
    boolean inner =
        pointer.op() == Op.PHI || pointer.op() == Op.RESULT && isGrowth(pointer.operand(0));
    List<Value> known = inner ? pointers : origins;
    if (!known.contains(pointer)) {
      known.add(pointer);
    }
  }
}
