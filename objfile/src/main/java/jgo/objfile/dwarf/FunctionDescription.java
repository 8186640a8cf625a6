package jgo.objfile.dwarf;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.DebugInformation;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.Symbol;

/**
 * What a debugger is told of a function beyond the runtime's tables, from which its lines and
 * inlined calls come.
 *
 * @param quantum the unit in which those tables count
 * @param prologueEnd the offset at which a breakpoint on the function belongs, or -1 if unknown
 */
public record FunctionDescription(
    Dwarf dwarf,
    int quantum,
    int prologueEnd,
    List<DebugScope> scopes,
    List<DebugVariable> variables)
    implements DebugInformation {
  /** Describes a function that has no variables. */
  public FunctionDescription(Dwarf dwarf, int quantum) {
    this(dwarf, quantum, -1, List.of(), List.of());
  }

  @Override
  public void encode(
      Symbol owner, ToIntFunction<String> files, BiConsumer<Auxiliary, Symbol> attach) {
    // DWARF counts files from 1.
    ToIntFunction<String> numbers = file -> files.applyAsInt(file) + 1;
    FunctionInfo info = Objects.requireNonNull(owner.function());
    int[] ownFiles = new int[info.files().size()];
    Arrays.setAll(ownFiles, local -> numbers.applyAsInt(info.files().get(local)));
    new FunctionEntry(this, owner, numbers).write(attach);
    attach.accept(Auxiliary.DWARF_LINES, LineProgram.of(this, owner, ownFiles));
  }

  PcTable.Runs runs(byte[] table) {
    return new PcTable.Runs(table, 0, table.length);
  }
}
