package jgo.compile.export;

import java.lang.reflect.RecordComponent;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Local;
import jgo.compile.types.Alias;
import jgo.compile.types.Const;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.Named;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Spells out trees and declarations in full, so that two compilations' views can be compared. */
final class Rendering {
  private final SourceMap sources;
  private final Map<Object, Integer> numbers = new IdentityHashMap<>();

  Rendering(SourceMap sources) {
    this.sources = sources;
  }

  String declaration(Entity entity) {
    String head = entity.name() + position(entity.position()) + " " + entity.type();
    if (entity instanceof Const constant) {
      return head + " = " + constant.value().getClass().getSimpleName() + of(constant.value());
    }
    if (entity instanceof TypeName && entity.type() instanceof Named named) {
      List<String> methods = named.methods().stream().map(this::declaration).toList();
      return head + constraints(named.typeParameters()) + named.underlying() + methods;
    }
    if (entity instanceof Function function) {
      Signature signature = function.signature();
      Variable receiver = signature.receiver();
      return head
          + constraints(signature.typeParameters())
          + constraints(signature.receiverTypeParameters())
          + (receiver == null ? "" : declaration(receiver) + function.hasPointerReceiver());
    }
    return head + " " + entity.type().underlying();
  }

  String of(@Nullable Object node) {
    return switch (node) {
      case null -> "null";
      case List<?> list -> list.stream().map(this::of).toList().toString();
      case Local local ->
          "%s#%d %s %s %b %b %b"
              .formatted(
                  local.name(),
                  number(local),
                  of(local.type()),
                  position(local.position()),
                  local.isAddressTaken(),
                  local.isCaptured(),
                  local.changesAfterCapture());
      case Alias alias -> of(alias.target());
      case Named named -> named + "·" + named.localNumber() + of(named.implicitTypeArguments());
      case TypeParameter parameter -> parameter + "#" + number(parameter);
      case Type type -> type.toString();
      case Entity entity -> entity.pkg() + "." + entity.name();
      case Record record -> components(record);
      default -> node.toString();
    };
  }

  private String components(Record record) {
    StringJoiner text = new StringJoiner(", ", record.getClass().getSimpleName() + "(", ")\n");
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Object value = component.getAccessor().invoke(record);
        boolean isPosition = Set.of("position", "end").contains(component.getName());
        text.add(isPosition ? position((Integer) value) : of(value));
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
    return text.toString();
  }

  private List<String> constraints(List<TypeParameter> parameters) {
    return parameters.stream().map(parameter -> parameter + " " + parameter.constraint()).toList();
  }

  private int number(Object object) {
    return numbers.computeIfAbsent(object, _ -> numbers.size());
  }

  private String position(int position) {
    return "@" + sources.resolve(position).toString().replace("/src/", "trimmed/");
  }
}
