package jgo.compile.optimize;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Gathers the marks for the linker in the entry block, where they are in no other pass's way. */
final class LinkerMarks {
  private LinkerMarks() {}

  static boolean gather(Procedure procedure) {
    Map<List<Object>, Value> distinct = new LinkedHashMap<>();
    Predicate<Value> taken =
        value -> {
          if (value instanceof Value.Mark mark) {
            distinct.putIfAbsent(List.of(mark.relocation, mark.target, mark.addend), mark);
          }
          return value.op() == Op.LINKER_MARK;
        };
    for (Block block : procedure.blocks()) {
      block.values().removeIf(taken);
    }
    // They go before all that runs, as nothing after a call that never returns is kept.
    Block entry = procedure.entry();
    List<Value> values = entry.takeValues();
    int inputs = (int) values.stream().takeWhile(LinkerMarks::isInput).count();
    values.subList(0, inputs).forEach(entry::add);
    distinct.values().forEach(entry::add);
    values.subList(inputs, values.size()).forEach(entry::add);
    return false;
  }

  private static boolean isInput(Value value) {
    return value.op() == Op.PARAMETER || value.op() == Op.CAPTURE;
  }
}
