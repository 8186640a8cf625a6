package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import jgo.compile.types.Union;
import org.jspecify.annotations.Nullable;

/**
 * Finds types that contain themselves. Each declared type is summarized once by which of its type
 * parameters it holds directly, so no instance is ever expanded.
 */
final class RecursiveTypes extends Rules {
  private final Map<Named, Set<TypeParameter>> summaries = new IdentityHashMap<>();
  private final Set<Named> infinite = new HashSet<>();
  private final Set<Named> open = new HashSet<>();
  private final List<Named> path = new ArrayList<>();

  RecursiveTypes(Checker checker) {
    super(checker);
  }

  /** Whether the type has a finite size. The first visit to a cycle reports it. */
  boolean isFinite(Type type) {
    return visit(type, new HashSet<>());
  }

  private boolean visit(Type type, Set<TypeParameter> held) {
    return switch (Types.unalias(type)) {
      case Named named -> visitNamed(named, held);
      case Array array -> visit(array.element(), held);
      case Interface literal -> visitAll(literal.embeddedTypes(), held);
      case Struct struct -> visitAll(Types.parts(struct), held);
      case Union union -> visitAll(Types.parts(union), held);
      case TypeParameter parameter -> {
        held.add(parameter);
        yield true;
      }
      default -> true;
    };
  }

  private boolean visitAll(List<Type> types, Set<TypeParameter> held) {
    boolean finite = true;
    for (Type type : types) {
      finite &= visit(type, held);
    }
    return finite;
  }

  private boolean visitNamed(Named named, Set<TypeParameter> held) {
    Named origin = named.origin();
    if (origin.pkg() != checker.pkg && named == origin) {
      return true;
    }
    // Resolving a definition can ask for sizes, so it comes before the type is marked as open.
    Type definition = origin.definition();
    if (definition == null || infinite.contains(origin)) {
      return false;
    }
    if (open.contains(origin)) {
      List<Named> cycle = path.subList(path.lastIndexOf(origin), path.size());
      // A generic type that merely holds its argument is on the path, but is not to blame.
      checker.declarations.reportCycleOf(
          cycle.stream().map(Named::declaration).toList(),
          name -> open.contains((Named) name.type()));
      infinite.add(origin);
      origin.setDefinition(Basic.INVALID);
      return false;
    }
    path.add(origin);
    Set<TypeParameter> summary = summarize(origin, definition);
    boolean finite = summary != null;
    for (int i = 0; finite && i < named.typeArguments().size(); i++) {
      finite =
          !summary.contains(origin.typeParameters().get(i))
              || visit(named.typeArguments().get(i), held);
    }
    path.removeLast();
    return finite;
  }

  private @Nullable Set<TypeParameter> summarize(Named origin, Type definition) {
    Set<TypeParameter> summary = summaries.get(origin);
    if (summary != null) {
      return summary;
    }
    summary = new HashSet<>();
    open.add(origin);
    boolean finite = visit(definition, summary);
    open.remove(origin);
    if (finite) {
      summaries.put(origin, summary);
    } else {
      infinite.add(origin);
    }
    return finite ? summary : null;
  }
}
