package jgo.link.runtime;

import it.unimi.dsi.fastutil.ints.IntList;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;

/** Tells the collector which words of a section of variables are pointers. */
final class PointerMap {
  private final TypeDescriptors types;
  private final int word;
  private final GcProgram program = new GcProgram();

  private PointerMap(TypeDescriptors types, int word) {
    this.types = types;
    this.word = word;
  }

  static byte[] of(Section section, SymbolTable symbols, Layout layout, int word) {
    PointerMap map = new PointerMap(new TypeDescriptors(symbols, word), word);
    IntList variables = layout.members(section);
    for (int i = 0; i < variables.size(); i++) {
      int variable = variables.getInt(i);
      int type = symbols.goType(variable);
      if (type != 0) {
        map.describe(type, layout.offset(variable) / word);
      } else if (symbols.size(variable) >= word) {
        symbols
            .problems()
            .add(
                ("%s: missing Go type information for global symbol: size %d"
                        + " (declare it in Go, or mark it NOPTR or RODATA)")
                    .formatted(symbols.name(variable), symbols.size(variable)));
      }
    }
    symbols.problems().throwIfAny();
    return map.program.finish();
  }

  /** Appends the pointers of a value that starts at a word. */
  private void describe(int type, long start) {
    long words = types.pointerWords(type);
    if (words == 0) {
      return;
    }
    program.padTo(start);
    if (!types.lacksMask(type)) {
      byte[] mask = types.mask(type);
      for (int bit = 0; bit < words; bit++) {
        program.append(bit / 8 < mask.length && (mask[bit / 8] >> bit % 8 & 1) != 0);
      }
    } else if (types.kind(type) == TypeDescriptors.Kind.ARRAY) {
      int element = types.element(type);
      long stride = types.size(element) / word;
      describe(element, start);
      program.padTo(start + stride);
      program.repeat(stride, types.length(type) - 1);
    } else {
      for (TypeDescriptors.Field field : types.fields(type)) {
        describe(field.type(), start + field.offset() / word);
      }
    }
  }
}
