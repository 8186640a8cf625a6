package jgo.link.write;

import java.util.List;
import java.util.function.Supplier;
import jgo.arch.relocation.LinkTarget;
import jgo.link.debug.DebugOptions;
import jgo.link.debug.DebugSection;
import jgo.link.debug.DebugSections;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.load.DynamicImports;
import jgo.link.load.SymbolTable;
import org.jspecify.annotations.Nullable;

/**
 * A program whose code and variables are placed. Its imports, its addresses and the runtime's
 * tables remain.
 *
 * @param tables appends the runtime's tables to the sections that follow the code
 */
public record Program(
    SymbolTable symbols,
    Layout layout,
    LinkTarget target,
    DynamicImports imports,
    int entry,
    Runnable tables,
    @Nullable DebugOptions debugging) {

  /** Debugging sections that are under way. */
  @FunctionalInterface
  interface Debugging {
    /** Starts on the rest, once every section has its address. The result waits for them all. */
    Supplier<List<DebugSection>> resume();
  }

  /**
   * Gives the remaining sections their sizes, once the code has its address. Meanwhile other
   * threads start on the debugging sections that describe only code.
   */
  Debugging complete(Addresses addresses) {
    Debugging started =
        debugging == null
            ? () -> List::of
            : DebugSections.start(symbols, layout, target, addresses::address, debugging)::resume;
    tables.run();
    return started;
  }

  /** The collector reads the sections of variables a word at a time from their starts. */
  int alignment(Section section) {
    return Math.max(layout.alignment(section), target.pointerSize());
  }
}
