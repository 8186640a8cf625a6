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

/** A program whose symbols are all defined and placed. Only its imports and addresses remain. */
public record Program(
    SymbolTable symbols,
    Layout layout,
    LinkTarget target,
    DynamicImports imports,
    int entry,
    @Nullable DebugOptions debugging) {
  /** Starts on the debugging sections, if any are wanted. The result waits for them. */
  Supplier<List<DebugSection>> startDebugSections(Addresses addresses) {
    return debugging == null
        ? List::of
        : DebugSections.start(symbols, layout, target, addresses::address, debugging);
  }

  /** The collector reads the sections of variables a word at a time from their starts. */
  int alignment(Section section) {
    return Math.max(layout.alignment(section), target.pointerSize());
  }
}
