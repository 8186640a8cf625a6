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
    distinct.values().forEach(procedure.entry()::add);
    return false;
  }
}
