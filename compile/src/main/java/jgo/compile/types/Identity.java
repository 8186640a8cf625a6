package jgo.compile.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides type identity, part by part. */
final class Identity {
  /** Interfaces under comparison, which can recur without a name through an embedded one. */
  private record Assumed(Interface left, Interface right, @Nullable Assumed outer) {}

  static final Identity STRICT = new Identity(true);
  static final Identity IGNORING_TAGS = new Identity(false);

  private final boolean compareTags;

  private Identity(boolean compareTags) {
    this.compareTags = compareTags;
  }

  boolean same(Type left, Type right) {
    return same(left, right, null);
  }

  private boolean same(Type left, Type right, @Nullable Assumed assumed) {
    Type x = Types.unalias(left);
    Type y = Types.unalias(right);
    if (x == y) {
      return true;
    }
    if (x.getClass() != y.getClass()) {
      return false;
    }
    return switch (x) {
      case Basic _, Named _, TypeParameter _, Alias _ -> false;
      case Pointer a -> same(a.element(), ((Pointer) y).element(), assumed);
      case Slice a -> same(a.element(), ((Slice) y).element(), assumed);
      case Array a ->
          y instanceof Array b
              && (a.length() == b.length() || a.length() < 0 || b.length() < 0)
              && same(a.element(), b.element(), assumed);
      case MapType a ->
          y instanceof MapType b
              && same(a.key(), b.key(), assumed)
              && same(a.element(), b.element(), assumed);
      case Channel a ->
          y instanceof Channel b
              && a.direction() == b.direction()
              && same(a.element(), b.element(), assumed);
      case Struct a -> sameFields(a.fields(), ((Struct) y).fields(), assumed);
      case Signature a -> sameSignature(a, (Signature) y, assumed);
      case Interface a -> sameInterface(a, (Interface) y, assumed);
      case Union a -> sameTerms(a.terms(), ((Union) y).terms());
      case Tuple a -> Types.identical(a.types(), ((Tuple) y).types());
    };
  }

  private boolean sameFields(List<Field> left, List<Field> right, @Nullable Assumed assumed) {
    if (left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      Field x = left.get(i);
      Field y = right.get(i);
      if (x.embedded() != y.embedded()
          || !Names.same(x.pkg(), x.name(), y.pkg(), y.name())
          || compareTags && !x.tag().equals(y.tag())
          || !same(x.type(), y.type(), assumed)) {
        return false;
      }
    }
    return true;
  }

  private boolean sameSignature(Signature x, Signature y, @Nullable Assumed assumed) {
    return x.variadic() == y.variadic()
        && x.typeParameters().equals(y.typeParameters())
        && sameVariables(x.parameters(), y.parameters(), assumed)
        && sameVariables(x.results(), y.results(), assumed);
  }

  private boolean sameVariables(
      List<Variable> left, List<Variable> right, @Nullable Assumed assumed) {
    if (left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      if (!same(left.get(i).type(), right.get(i).type(), assumed)) {
        return false;
      }
    }
    return true;
  }

  private boolean sameInterface(Interface left, Interface right, @Nullable Assumed assumed) {
    for (Assumed pair = assumed; pair != null; pair = pair.outer()) {
      if (pair.left() == left && pair.right() == right) {
        return true;
      }
    }
    TypeSet x = left.typeSet();
    TypeSet y = right.typeSet();
    // While an embedded type is being defined, a type set lacks what that type will bring.
    if ((left.typeSet == null || right.typeSet == null)
        && !Types.identical(left.embeddedTypes(), right.embeddedTypes())) {
      return false;
    }
    if (x.comparable() != y.comparable()
        || x.methods().size() != y.methods().size()
        || !sameTerms(x.terms(), y.terms())) {
      return false;
    }
    Assumed inner = new Assumed(left, right, assumed);
    for (int i = 0; i < x.methods().size(); i++) {
      Function a = x.methods().get(i);
      Function b = y.methods().get(i);
      if (!Names.same(a.pkg(), a.name(), b.pkg(), b.name()) || !same(a.type(), b.type(), inner)) {
        return false;
      }
    }
    return true;
  }

  private static boolean sameTerms(@Nullable List<Union.Term> x, @Nullable List<Union.Term> y) {
    return Types.includesAll(x, y) && Types.includesAll(y, x);
  }
}
