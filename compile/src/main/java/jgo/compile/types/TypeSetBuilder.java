package jgo.compile.types;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Computes type sets. It stops at cycles and at undefined types, and then caches nothing. */
final class TypeSetBuilder {
  private final Map<Interface, TypeSet> seen = new IdentityHashMap<>(4);
  private boolean provisional;

  TypeSet of(Interface type) {
    TypeSet known = type.typeSet;
    if (known != null) {
      return known;
    }
    known = seen.putIfAbsent(type, TypeSet.ALL);
    if (known != null) {
      return known;
    }
    SortedSet<Function> methods = new TreeSet<>(Names.METHOD_ORDER);
    methods.addAll(type.explicitMethods());
    List<Union.Term> terms = null;
    boolean comparable = false;
    for (Type embedded : type.embeddedTypes()) {
      TypeSet part = ofElement(embedded);
      methods.addAll(part.methods());
      terms = intersect(terms, part.terms());
      comparable |= part.comparable();
    }
    if (comparable && terms != null) {
      terms = new ArrayList<>(terms);
      terms.removeIf(term -> !Types.isStrictlyComparable(term.type()));
      comparable = false;
    }

    TypeSet result = new TypeSet(List.copyOf(methods), terms, comparable);
    seen.put(type, result);
    if (!provisional) {
      type.typeSet = result;
    }
    return result;
  }

  private TypeSet ofElement(Type element) {
    Type underlying = element.underlying();
    if (underlying instanceof Interface nested) {
      return of(nested);
    }
    if (underlying instanceof Union union) {
      return new TypeSet(List.of(), unite(union), false);
    }
    if (underlying == Basic.INVALID || underlying instanceof TypeParameter) {
      provisional |= Types.unalias(element) instanceof Named named && !named.isComplete();
      return TypeSet.ALL;
    }
    return new TypeSet(List.of(), List.of(new Union.Term(false, element)), false);
  }

  private @Nullable List<Union.Term> unite(Union union) {
    List<Union.Term> result = new ArrayList<>();
    for (Union.Term term : union.terms()) {
      List<Union.Term> parts = term.tilde() ? List.of(term) : ofElement(term.type()).terms();
      if (parts == null) {
        return null;
      }
      for (Union.Term part : parts) {
        add(result, part);
      }
    }
    return result;
  }

  private static @Nullable List<Union.Term> intersect(
      @Nullable List<Union.Term> left, @Nullable List<Union.Term> right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    List<Union.Term> result = new ArrayList<>();
    for (Union.Term x : left) {
      for (Union.Term y : right) {
        if (y.includes(x)) {
          add(result, x);
        } else if (x.includes(y)) {
          add(result, y);
        }
      }
    }
    return result;
  }

  private static void add(List<Union.Term> terms, Union.Term added) {
    for (Union.Term term : terms) {
      if (term.includes(added)) {
        return;
      }
    }
    terms.removeIf(added::includes);
    terms.add(added);
  }
}
