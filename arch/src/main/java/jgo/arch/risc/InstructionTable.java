package jgo.arch.risc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.arch.Instruction;
import jgo.arch.Operand.Immediate;
import org.jspecify.annotations.Nullable;

/**
 * An architecture's instructions, read from a resource. A group is a heading and indented forms:
 *
 * <pre>
 * ADD=0 SUB=40000000 * =80000000 W=0
 *   11000000 addend s@5? s@0
 *   0e201c00 t@16 t@5 t@0 ; only:B8|B16 size@22
 * </pre>
 *
 * <p>A heading's names take every ending from each list that follows a star. A form has a slot for
 * each operand; one with a question mark may be left out, and then repeats the last operand. Slots
 * after a semicolon take no operand. The word is the XOR of the hexadecimal numbers and the fields,
 * and the first form that fits is used. The slot {@code u:n} is an unsigned constant of n bits. A
 * line {@code = slot words} says what a slot wants, for error messages.
 */
public final class InstructionTable {
  private static final int HEXADECIMAL = 16;

  private record Form(
      int bits, List<Slot> slots, List<String> names, int operandCount, int optional, int label) {
    boolean takes(int count) {
      return count == operandCount || (count == operandCount - 1 && optional >= 0);
    }

    /** Returns how many of the slots could be filled. */
    int fill(Encoding word, int nameBits) {
      word.reset(bits ^ nameBits);
      int filled = 0;
      while (filled < slots.size()
          && slots
              .get(filled)
              .encode(
                  word, filled < operandCount ? word.operands()[operandOf(filled, word)] : null)) {
        filled++;
      }
      return filled;
    }

    int operandOf(int slot, Encoding word) {
      int count = word.operands().length;
      return count == operandCount || slot < optional
          ? slot
          : slot == optional ? count - 1 : slot - 1;
    }
  }

  private record Entry(Form form, int nameBits) {}

  private final Map<String, List<Entry>> entries = new HashMap<>();
  private final Map<String, String> descriptions = new HashMap<>();
  private final Slot.Vocabulary vocabulary;
  private final Slot last;

  /** Reads a table. The last slot is applied to every form. */
  public InstructionTable(Class<?> owner, Slot.Vocabulary vocabulary, Slot last) {
    this.vocabulary = vocabulary;
    this.last = last;
    String heading = "";
    Map<String, Integer> names = Map.of();
    for (String line : lines(owner, "instructions.txt")) {
      if (line.startsWith("= ")) {
        String[] parts = line.split(" ", 3);
        descriptions.put(parts[1], parts[2]);
        continue;
      } else if (!line.startsWith(" ")) {
        heading += " " + line;
        continue;
      }
      names = heading.isEmpty() ? names : names(heading);
      heading = "";
      Form form = form(line.strip().split(" "));
      names.forEach(
          (name, bits) ->
              entries.computeIfAbsent(name, _ -> new ArrayList<>()).add(new Entry(form, bits)));
    }
  }

  /** Returns the lines of a class's resource, less blank lines and comments. */
  public static List<String> lines(Class<?> owner, String resource) {
    try {
      List<String> lines = Resources.readLines(Resources.getResource(owner, resource), UTF_8);
      lines.removeIf(line -> line.isBlank() || line.startsWith("#"));
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the names and numbers of a heading. */
  public static Map<String, Integer> names(String heading) {
    Map<String, Integer> names = Map.of("", 0);
    for (String list : heading.split("\\*")) {
      Map<String, Integer> longer = new HashMap<>();
      for (String ending : list.strip().split(" ")) {
        int equals = ending.indexOf('=');
        int bits = Integer.parseUnsignedInt(ending, equals + 1, ending.length(), HEXADECIMAL);
        names.forEach(
            (name, before) -> longer.put(name + ending.substring(0, equals), before ^ bits));
      }
      names = longer;
    }
    return names;
  }

  /** Returns an instruction with suffixes, if the table has its base. */
  public @Nullable Variant find(String name, String base, int suffixes) {
    List<Entry> found = entries.get(base);
    return found == null ? null : new Variant(name, base, suffixes, found.getFirst().form.label);
  }

  /** Tells whether one word will do for an instruction. */
  public boolean fits(Instruction instruction) {
    return encode(instruction, null, 0) != null;
  }

  @Nullable Encoding encode(Instruction instruction, @Nullable Instruction next, int pc) {
    Encoding word = new Encoding(instruction, next, pc);
    for (Entry entry : candidates(instruction)) {
      Form form = entry.form;
      if (form.takes(word.operands().length)
          && form.fill(word, entry.nameBits) == form.slots.size()
          && last.encode(word, null)
          && !word.hasSuffixesLeft()) {
        return word;
      }
    }
    return null;
  }

  /** Says why no form fits an instruction, going by the forms that came nearest. */
  String explain(Instruction instruction) {
    Encoding word = new Encoding(instruction, null, 0);
    Set<String> wanted = new LinkedHashSet<>();
    int furthest = -1;
    for (Entry entry : candidates(instruction)) {
      Form form = entry.form;
      if (!form.takes(word.operands().length)) {
        continue;
      }
      int filled = form.fill(word, entry.nameBits);
      if (filled == form.slots.size()) {
        return "the suffix is not allowed with these operands";
      }
      int operand =
          filled < form.operandCount ? form.operandOf(filled, word) : word.operands().length;
      if (operand > furthest) {
        furthest = operand;
        wanted.clear();
      }
      if (operand == furthest) {
        wanted.add(describe(form.names.get(filled)));
      }
    }
    if (furthest < 0) {
      return "wrong number of operands";
    }
    return (furthest < word.operands().length ? "operand " + (furthest + 1) + " must be " : "")
        + String.join(", or ", wanted);
  }

  private List<Entry> candidates(Instruction instruction) {
    return entries.getOrDefault(Variant.baseOf(instruction.opcode()), List.of());
  }

  private String describe(String slot) {
    String[] parts = slot.split("[:@?]");
    return parts[0].equals("u")
        ? "a constant of " + parts[1] + " bits"
        : descriptions.get(parts[0]);
  }

  private Form form(String[] words) {
    List<Slot> slots = new ArrayList<>();
    List<String> names = new ArrayList<>();
    int operandCount = words.length - 1;
    int optional = -1;
    int label = -1;
    for (int i = 1; i < words.length; i++) {
      if (words[i].equals(";")) {
        operandCount = slots.size();
        continue;
      }
      optional = words[i].endsWith("?") ? slots.size() : optional;
      label = words[i].startsWith("label") ? slots.size() : label;
      names.add(words[i]);
      slots.add(slot(words[i].replace("?", "")));
    }
    return new Form(
        Integer.parseUnsignedInt(words[0], HEXADECIMAL),
        slots,
        names,
        operandCount,
        optional,
        label);
  }

  private Slot slot(String written) {
    String[] places = written.split("@");
    int positions = 0;
    for (int i = 1; i < places.length; i++) {
      positions |= 1 << Integer.parseInt(places[i]);
    }
    int at = positions;
    String[] parts = places[0].split(":");
    if (!parts[0].equals("u")) {
      return vocabulary.slot(parts[0], parts.length > 1 ? parts[1] : "", at);
    }
    int width = Integer.parseInt(parts[1]);
    return (word, operand) ->
        operand instanceof Immediate(long value) && value >>> width == 0 && word.put(value * at);
  }
}
