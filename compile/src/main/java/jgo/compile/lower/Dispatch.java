package jgo.compile.lower;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Finds which of many constants a value equals: by a jump table, or by binary search. */
final class Dispatch {
  private static final int MOST_TESTED_IN_TURN = 3;
  private static final int FEWEST_FOR_TABLE = 8;
  private static final int TABLE_ENTRIES_FOR_EACH_RUN = 4;

  /** Consecutive values, both ends included, that go to one block. */
  private record Run(long first, long last, Block target) {}

  private final Emitter emitter;
  private final Value value;
  private final boolean signed;
  private final Block otherwise;

  private Dispatch(Emitter emitter, Value value, boolean signed, Block otherwise) {
    this.emitter = emitter;
    this.value = value;
    this.signed = signed;
    this.otherwise = otherwise;
  }

  /** Ends the block by going to the target of an integer. Keys are extended as its type is. */
  static void onInteger(
      Emitter emitter, Value value, boolean signed, Map<Long, Block> targets, Block otherwise) {
    List<Long> keys = new ArrayList<>(targets.keySet());
    keys.sort(signed ? Long::compare : Long::compareUnsigned);
    List<Run> runs = new ArrayList<>();
    for (long key : keys) {
      Block target = targets.get(key);
      boolean joins =
          !runs.isEmpty() && runs.getLast().last + 1 == key && runs.getLast().target == target;
      runs.add(new Run(joins ? runs.removeLast().first : key, key, target));
    }
    new Dispatch(emitter, value, signed, otherwise).search(runs);
  }

  /** Ends the block by going to the target of a string, which holds one byte in each char. */
  static void onString(
      Emitter emitter, Operand string, Map<String, Block> targets, Block otherwise) {
    onKey(
        emitter,
        string.part(1),
        targets.keySet(),
        key -> (long) key.length(),
        otherwise,
        group -> onBytes(emitter, string, group, targets, otherwise));
  }

  /** Dispatches on an unsigned key of some candidates, then on the rest within each group. */
  static <T> void onKey(
      Emitter emitter,
      Value value,
      Collection<T> candidates,
      java.util.function.Function<T, Long> key,
      Block otherwise,
      Consumer<List<T>> withinGroup) {
    Map<Long, List<T>> groups =
        candidates.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    Map<Long, Block> blocks = new HashMap<>();
    groups.keySet().forEach(each -> blocks.put(each, emitter.newBlock()));
    onInteger(emitter, value, false, blocks, otherwise);
    groups.forEach(
        (each, group) -> {
          emitter.enter(blocks.get(each));
          withinGroup.accept(group);
        });
  }

  /** Chooses among strings of one length, by the byte that tells most of them apart. */
  private static void onBytes(
      Emitter emitter,
      Operand string,
      List<String> keys,
      Map<String, Block> targets,
      Block otherwise) {
    if (keys.size() == 1) {
      Operand only = Strings.constant(emitter, string.shape(), keys.getFirst());
      Strings.requireSameBytes(emitter, string, only, otherwise);
      emitter.jump(targets.get(keys.getFirst()));
      return;
    }
    int best =
        IntStream.range(0, keys.getFirst().length())
            .boxed()
            .max(
                Comparator.comparing(at -> keys.stream().map(k -> k.charAt(at)).distinct().count()))
            .orElseThrow();
    onKey(
        emitter,
        emitter.load(Scalar.I8, string.part(0), best),
        keys,
        key -> (long) key.charAt(best),
        otherwise,
        group -> onBytes(emitter, string, group, targets, otherwise));
  }

  private void search(List<Run> runs) {
    if (isSmallSet(runs)) {
      testBit(runs);
      return;
    }
    if (runs.size() <= MOST_TESTED_IN_TURN) {
      for (Run run : runs) {
        Block next = emitter.newBlock();
        emitter.branch(isWithin(run.first, run.last), run.target, next);
        emitter.enter(next);
      }
      emitter.jump(otherwise);
      return;
    }
    long span = runs.getLast().last - runs.getFirst().first;
    if (runs.size() >= FEWEST_FOR_TABLE
        && Long.compareUnsigned(span, (long) runs.size() * TABLE_ENTRIES_FOR_EACH_RUN) < 0) {
      table(runs);
      return;
    }
    int middle = runs.size() / 2;
    Block upper = emitter.newBlock();
    emitter.require(
        emitter.compare(signed ? Op.LESS : Op.BELOW, value, constant(runs.get(middle).first)),
        upper);
    search(runs.subList(0, middle));
    emitter.enter(upper);
    search(runs.subList(middle, runs.size()));
  }

  /**
   * Tells whether several runs have one target, and lie within as many values as a word has bits.
   */
  private boolean isSmallSet(List<Run> runs) {
    return runs.size() >= MOST_TESTED_IN_TURN
        && Long.compareUnsigned(runs.getLast().last - runs.getFirst().first, emitter.word().bits())
            < 0
        && runs.stream().allMatch(run -> run.target == runs.getFirst().target);
  }

  private void testBit(List<Run> runs) {
    long first = runs.getFirst().first;
    long members = 0;
    for (Run run : runs) {
      members |= (2L << run.last - first) - (1L << run.first - first);
    }
    // One branch only: whether a value is near the members is harder to predict than whether it is
    // one.
    Value near = isWithin(first, runs.getLast().last);
    Value set = emitter.select(near, emitter.word(members), emitter.word(0));
    Value distance = emitter.resize(distanceFrom(first), emitter.word(), false);
    Value shifted = emitter.apply(Op.SHIFT_RIGHT_UNSIGNED, set, distance);
    Value bit = emitter.apply(Op.AND, shifted, emitter.word(1));
    emitter.branch(emitter.isNotZero(bit), runs.getFirst().target, otherwise);
  }

  private void table(List<Run> runs) {
    long first = runs.getFirst().first;
    int[] entries = new int[(int) (runs.getLast().last - first) + 1];
    Map<Block, Integer> successors = new LinkedHashMap<>();
    int filled = 0;
    for (Run run : runs) {
      for (; filled <= run.last - first; filled++) {
        Block target = filled < run.first - first ? otherwise : run.target;
        entries[filled] = successors.computeIfAbsent(target, _ -> successors.size());
      }
    }
    emitter.require(isWithin(first, runs.getLast().last), otherwise);
    Value index = emitter.resize(distanceFrom(first), emitter.word(), false);
    emitter.terminate(
        new Value.JumpTable(entries, index), successors.keySet().toArray(new Block[0]));
  }

  private Value isWithin(long first, long last) {
    return first == last
        ? emitter.compare(Op.EQUAL, value, constant(first))
        : emitter.compare(Op.BELOW_OR_EQUAL, distanceFrom(first), constant(last - first));
  }

  private Value distanceFrom(long first) {
    return first == 0 ? value : emitter.apply(Op.SUBTRACT, value, constant(first));
  }

  private Value constant(long bits) {
    return emitter.literal(value.type(), bits);
  }
}
