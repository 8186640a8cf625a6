package jgo.compile.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds fields and methods, promoted ones included, by the rules for selectors. */
public final class MethodSets {
  /** A type reached through embedded fields; {@code repeated} if by several paths of one length. */
  private record Embedding(Type type, int[] path, boolean indirect, boolean repeated) {}

  private static final int[] NO_PATH = {};
  private static final Member AMBIGUOUS = new Member(NO_PATH, -1, Basic.INVALID, null, null, false);

  private MethodSets() {}

  /**
   * What {@code x.name} selects for an {@code x} of the type, in code of package {@code from}; null
   * if nothing or if it is ambiguous. See {@link Member#needsAddress}.
   */
  public static @Nullable Member lookup(Type type, @Nullable GoPackage from, String name) {
    Member found = search(type, from, name);
    return found == AMBIGUOUS ? null : found;
  }

  public static boolean isAmbiguous(Type type, @Nullable GoPackage from, String name) {
    return search(type, from, name) == AMBIGUOUS;
  }

  /** The method set of the type, in {@link Names#METHOD_ORDER}. */
  public static List<Member> of(Type type) {
    List<Function> candidates = new ArrayList<>();
    for (Type owner : reachable(type)) {
      candidates.addAll(ownMethods(owner));
    }
    candidates.sort(Names.METHOD_ORDER);
    List<Member> members = new ArrayList<>();
    Function previous = null;
    for (Function candidate : candidates) {
      if (previous == null || Names.METHOD_ORDER.compare(previous, candidate) != 0) {
        Member member = lookup(type, candidate.pkg(), candidate.name());
        if (member != null && member.method() != null && !member.needsAddress()) {
          members.add(member);
        }
      }
      previous = candidate;
    }
    return members;
  }

  /** The type (or what it points to) and all that it embeds, shallowest first. */
  public static List<Type> reachable(Type type) {
    List<Type> owners = new ArrayList<>(List.of(Types.dereference(type)));
    Set<Type> seen = new HashSet<>(List.of(declared(owners.getFirst())));
    for (int i = 0; i < owners.size(); i++) {
      if (owners.get(i).underlying() instanceof Struct struct) {
        for (Field field : struct.fields()) {
          if (field.embedded() && seen.add(declared(Types.dereference(field.type())))) {
            owners.add(Types.dereference(field.type()));
          }
        }
      }
    }
    return owners;
  }

  /** The methods of an unaliased type that are not promoted through a field. */
  public static List<Function> ownMethods(Type type) {
    if (type instanceof TypeParameter parameter) {
      return parameter.typeSet().methods();
    }
    if (type.underlying() instanceof Interface methods) {
      return methods.methods();
    }
    return type instanceof Named named ? named.methods() : List.of();
  }

  private static @Nullable Member search(Type type, @Nullable GoPackage from, String name) {
    if (name.equals("_")) {
      return null;
    }
    Type start = Types.unalias(type);
    if (!(start.underlying() instanceof Pointer pointer)) {
      return searchFrom(new Embedding(start, NO_PATH, false, false), from, name);
    }
    Type base = Types.unalias(pointer.element());
    if (base instanceof TypeParameter || Types.isInterface(base)) {
      return null;
    }
    Member found = searchFrom(new Embedding(base, NO_PATH, true, false), from, name);
    // A defined pointer type has the fields of its base type, but not the methods.
    return start instanceof Named && found != null && found.method() != null ? null : found;
  }

  private static @Nullable Member searchFrom(
      Embedding root, @Nullable GoPackage from, String name) {
    Member direct = ownMember(root, from, name);
    if (direct != null || !(root.type().underlying() instanceof Struct)) {
      return direct;
    }
    List<Type> seen = new ArrayList<>(List.of(declared(root.type())));
    for (List<Embedding> level = deeper(List.of(root), seen);
        !level.isEmpty();
        level = deeper(level, seen)) {
      Member found = null;
      for (Embedding embedding : level) {
        Member member = ownMember(embedding, from, name);
        if (member != null) {
          if (found != null || embedding.repeated()) {
            return AMBIGUOUS;
          }
          found = member;
        }
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static @Nullable Member ownMember(Embedding at, @Nullable GoPackage from, String name) {
    Type owner = at.type();
    List<Function> methods = ownMethods(owner);
    int index =
        owner instanceof Named named && !Types.isInterface(named)
            ? named.indexOfMethod(from, name)
            : Names.indexOf(methods, from, name);
    if (index >= 0) {
      return new Member(at.path(), index, owner, null, methods.get(index), at.indirect());
    }
    if (!(owner.underlying() instanceof Struct struct)) {
      return null;
    }
    index = struct.indexOf(from, name);
    return index < 0
        ? null
        : new Member(at.path(), index, owner, struct.fields().get(index), null, at.indirect());
  }

  /** All instances of a type have members of the same names, so a search need meet only one. */
  private static Type declared(Type type) {
    return type instanceof Named named ? named.origin() : type;
  }

  /** The types embedded one step below the level, without those seen higher up. */
  private static List<Embedding> deeper(List<Embedding> level, List<Type> seen) {
    List<Embedding> next = new ArrayList<>();
    int levelStart = seen.size();
    for (Embedding outer : level) {
      if (!(outer.type().underlying() instanceof Struct struct)) {
        continue;
      }
      for (int i = 0; i < struct.fields().size(); i++) {
        Field field = struct.fields().get(i);
        if (!field.embedded()) {
          continue;
        }
        Type inner = Types.dereference(field.type());
        int known = seen.indexOf(declared(inner));
        if (known < 0) {
          int[] path = Arrays.copyOf(outer.path(), outer.path().length + 1);
          path[path.length - 1] = i;
          boolean indirect = outer.indirect() || Types.unalias(field.type()) instanceof Pointer;
          next.add(new Embedding(inner, path, indirect, outer.repeated()));
          seen.add(declared(inner));
        } else if (known >= levelStart) {
          Embedding first = next.get(known - levelStart);
          next.set(
              known - levelStart,
              new Embedding(first.type(), first.path(), first.indirect(), true));
        }
      }
    }
    return next;
  }
}
