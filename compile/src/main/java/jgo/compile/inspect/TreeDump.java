package jgo.compile.inspect;

import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jgo.compile.constant.Constant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.SourceFile;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Local;
import jgo.compile.types.Entity;
import jgo.compile.types.Type;
import jgo.compile.types.TypePrinter;
import org.jspecify.annotations.Nullable;

/** Prints a tree of records, one node to a line, with its position and its plain properties. */
final class TreeDump {
  private final SourceMap sources;
  private final StringBuilder text = new StringBuilder();

  private TreeDump(SourceMap sources) {
    this.sources = sources;
  }

  static String of(String title, Record root, SourceMap sources) {
    TreeDump dump = new TreeDump(sources);
    dump.add(title, root, "");
    return dump.text.toString();
  }

  private void add(String label, Object node, String indent) {
    text.append(indent).append(label).append(": ");
    if (isLeaf(node)) {
      text.append(leaf(node)).append('\n');
      return;
    }
    text.append(node.getClass().getSimpleName());
    Map<String, Object> children = new LinkedHashMap<>();
    for (RecordComponent component : node.getClass().getRecordComponents()) {
      String name = component.getName();
      switch (read(component, node)) {
        case null -> {}
        case Integer number -> text.append(number(name, number));
        case String bytes when node instanceof jgo.compile.syntax.Expression.Literal ->
            text.append(' ')
                .append(
                    leaf(
                        new String(
                            bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)));
        case SourceFile _ -> {}
        case Boolean flag -> text.append(flag ? " " + name : "");
        case List<?> list ->
            IntStream.range(0, list.size())
                .forEach(i -> children.put(name + "[" + i + "]", list.get(i)));
        case Object value when isLeaf(value) ->
            text.append(leaf(value).isEmpty() ? "" : " " + name + "=" + leaf(value));
        case Object child -> children.put(name, child);
      }
    }
    text.append('\n');
    children.forEach((name, child) -> add(name, child, indent + "  "));
  }

  /** Positions are numbers, and so are the ids that only the compiler's tables care about. */
  private String number(String name, int value) {
    if (name.equals("position")) {
      jgo.compile.syntax.Position place = sources.resolve(value);
      return value == SourceMap.NONE ? "" : " @" + place.line() + ":" + place.column();
    }
    boolean isShown =
        !name.equals("id") && !name.equals("end") && !name.endsWith("Position") && value >= 0;
    return isShown ? " " + name + "=" + value : "";
  }

  private static boolean isLeaf(Object value) {
    return !(value instanceof Record) || value instanceof Type || value instanceof Constant;
  }

  private static String leaf(Object value) {
    return switch (value) {
      case Type type -> TypePrinter.print(type);
      case Local local ->
          (local.name().isEmpty() ? "(unnamed)" : local.name())
              + " "
              + TypePrinter.print(local.type())
              + (local.isAddressTaken() ? " (address taken)" : "")
              + (local.isCaptured() ? " (captured)" : "");
      case Entity entity -> entity.name();
      case StringConstant string -> string.quoted();
      case Enum<?> constant -> constant.name();
      default -> value.toString().replace("\n", "\\n");
    };
  }

  private static @Nullable Object read(RecordComponent component, Object node) {
    try {
      return component.getAccessor().invoke(node);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
