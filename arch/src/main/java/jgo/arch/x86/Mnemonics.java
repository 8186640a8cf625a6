package jgo.arch.x86;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds instructions by name: in {@link Op}, then in instructions.txt, then among the AVX ones. */
final class Mnemonics {
  private static final Map<String, MachineOpcode> BY_NAME = load();

  private Mnemonics() {}

  private record Found(String name, Forms forms, Suffix suffix) implements MachineOpcode {}

  static @Nullable MachineOpcode find(String name) {
    MachineOpcode known = BY_NAME.get(name);
    // Op has only the VEX form of the few AVX instructions that it lists.
    boolean vector = name.startsWith("K") || (name.startsWith("V") && !name.startsWith("VER"));
    if (!vector) {
      return known;
    }
    int dot = name.indexOf('.');
    Suffix suffix = dot < 0 ? Suffix.NONE : Suffix.parse(name.substring(dot));
    Forms forms = VectorForms.find(dot < 0 ? name : name.substring(0, dot));
    return suffix == null || forms == null ? null : new Found(name, forms, suffix);
  }

  private static Map<String, MachineOpcode> load() {
    Map<String, MachineOpcode> byName = new HashMap<>();
    for (Op op : Op.values()) {
      byName.put(op.name(), op);
    }
    Map<String, String> aliases = new HashMap<>();
    for (String line : table()) {
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String name = line.substring(0, line.indexOf(' '));
      String notation = line.substring(name.length()).trim();
      int brace = name.indexOf('{');
      if (notation.startsWith("=")) {
        aliases.put(name, notation.substring(1).trim());
      } else if (brace < 0) {
        add(byName, name, notation, Width.LONG);
      } else {
        for (char letter : name.substring(brace + 1, name.length() - 1).toCharArray()) {
          add(byName, name.substring(0, brace) + letter, notation, Width.of(letter));
        }
      }
    }
    aliases.forEach((alias, name) -> byName.put(alias, byName.get(name)));
    return byName;
  }

  private static void add(
      Map<String, MachineOpcode> byName, String name, String notation, Width width) {
    byName.put(name, new Found(name, FormNotation.parse(notation, width), Suffix.NONE));
  }

  private static List<String> table() {
    try {
      return Resources.readLines(
          Resources.getResource(Mnemonics.class, "instructions.txt"), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
