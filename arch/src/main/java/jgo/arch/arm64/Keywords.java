package jgo.arch.arm64;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import java.util.Locale;
import jgo.arch.risc.InstructionTable;
import org.jspecify.annotations.Nullable;

/** The names of system registers and operations, by the class of operand that they are. */
final class Keywords {
  private static final Table<String, String, Integer> BITS = read();

  private Keywords() {}

  static boolean has(String name) {
    return BITS.containsRow(name.toUpperCase(Locale.ROOT));
  }

  static @Nullable Integer bits(String name, String kind) {
    return BITS.get(name.toUpperCase(Locale.ROOT), kind);
  }

  private static Table<String, String, Integer> read() {
    Table<String, String, Integer> table = HashBasedTable.create();
    String[] kinds = {};
    for (String line : InstructionTable.lines(Keywords.class, "keywords.txt")) {
      if (!line.startsWith(" ")) {
        kinds = line.split(" ");
        continue;
      }
      for (String kind : kinds) {
        InstructionTable.names(line).forEach((name, bits) -> table.put(name, kind, bits));
      }
    }
    return table;
  }
}
