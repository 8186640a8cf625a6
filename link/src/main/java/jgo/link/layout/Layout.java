package jgo.link.layout;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/** The section and offset of each symbol of the output. Sections only ever grow at their ends. */
public final class Layout {
  /** Beyond this, 32-bit displacements no longer reach everything. */
  private static final long MAX_SECTION_SIZE = 2_000_000_000;

  private final SymbolTable symbols;
  private final Trampolines trampolines;
  private final IntList[] members = new IntList[Section.values().length];
  private final int[] sizes = new int[members.length];
  private final int[] alignments = new int[members.length];
  private @Nullable Section[] sectionOf;
  private int[] offsetOf;

  Layout(SymbolTable symbols, Trampolines trampolines) {
    this.trampolines = trampolines;
    this.symbols = symbols;
    Arrays.setAll(members, _ -> new IntArrayList());
    Arrays.fill(alignments, 1);
    sectionOf = new Section[symbols.count()];
    offsetOf = new int[symbols.count()];
  }

  /** Puts a symbol at the end of a section, and sets aside the given room for it. */
  public void append(Section section, int symbol, int alignment, int room) {
    int number = section.ordinal();
    long offset = alignUp(sizes[number], alignment);
    if (room < 0 || offset + room > MAX_SECTION_SIZE) {
      throw new ToolException(
          "too much data in section %s (over %d bytes) at %s of %s"
              .formatted(
                  section, MAX_SECTION_SIZE, symbols.name(symbol), symbols.file(symbol).origin()));
    }
    if (symbol >= offsetOf.length) {
      sectionOf = Arrays.copyOf(sectionOf, 2 * symbol);
      offsetOf = Arrays.copyOf(offsetOf, 2 * symbol);
    }
    sectionOf[symbol] = section;
    offsetOf[symbol] = (int) offset;
    sizes[number] = (int) offset + room;
    alignments[number] = Math.max(alignments[number], alignment);
    members[number].add(symbol);
  }

  /** Defines a symbol that the linker made and puts it at the end of a section. */
  public SymbolName append(Section section, Symbol generated) {
    int symbol = symbols.generate(List.of(generated))[0];
    append(section, symbol, Math.max(1, generated.alignment()), (int) generated.size());
    return generated.symbolName();
  }

  /** Gives a name to the present end of a section. */
  public void label(Section section, String name) {
    append(section, new Symbol(name, Abi.ABI0, SymbolKind.NONE));
  }

  /** Returns the section of a symbol, or null if it is not in the output. */
  public @Nullable Section section(int symbol) {
    return symbol < sectionOf.length ? sectionOf[symbol] : null;
  }

  public Trampolines trampolines() {
    return trampolines;
  }

  public int offset(int symbol) {
    return offsetOf[symbol];
  }

  /** Returns the symbols of a section, by increasing offset. */
  public IntList members(Section section) {
    return members[section.ordinal()];
  }

  public int size(Section section) {
    return sizes[section.ordinal()];
  }

  public int alignment(Section section) {
    return alignments[section.ordinal()];
  }

  public static long alignUp(long value, long alignment) {
    return (value + alignment - 1) / alignment * alignment;
  }
}
