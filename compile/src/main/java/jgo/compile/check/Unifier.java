package jgo.compile.check;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Signature;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.TypeSet;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Solves equations between types, by the rules under "Type unification" in the specification. */
final class Unifier {
  /** How closely two types must agree. */
  enum Match {
    EXACT,
    /** Loosely at the top, and exactly in the element types. */
    ASSIGNABLE,
    LOOSE
  }

  /** Equations that unfold further than this are circular. */
  private static final int MAX_DEPTH = 50;

  private final boolean throughInterfaces;
  private final List<TypeParameter> unknowns = new ArrayList<>();
  private final List<@Nullable Type> solutions = new ArrayList<>();

  /** For each unknown, the index of the one that stands for all that are known to equal it. */
  private final IntArrayList leaders = new IntArrayList();

  private int depth;

  /** {@code throughInterfaces} lets an interface match a type by its methods, as since go1.21. */
  Unifier(boolean throughInterfaces) {
    this.throughInterfaces = throughInterfaces;
  }

  TypeParameter addUnknown(TypeName name, @Nullable Type solution) {
    leaders.add(unknowns.size());
    solutions.add(solution);
    unknowns.add(new TypeParameter(name, unknowns.size()));
    return unknowns.getLast();
  }

  List<TypeParameter> unknowns() {
    return unknowns;
  }

  boolean isUnknown(Type type) {
    return type instanceof TypeParameter parameter
        && parameter.index() < unknowns.size()
        && unknowns.get(parameter.index()) == parameter;
  }

  @Nullable Type solution(TypeParameter unknown) {
    return solutions.get(leaders.getInt(unknown.index()));
  }

  void solve(TypeParameter unknown, Type type) {
    solutions.set(leaders.getInt(unknown.index()), type);
  }

  int solvedCount() {
    int count = 0;
    for (TypeParameter unknown : unknowns) {
      count += solution(unknown) != null ? 1 : 0;
    }
    return count;
  }

  boolean unify(Type left, Type right, Match match) {
    Type x = Types.unalias(left);
    Type y = Types.unalias(right);
    if (x == y) {
      return true;
    }
    depth++;
    boolean unified;
    if (depth > MAX_DEPTH) {
      unified = Types.identical(x, y);
    } else if (isUnknown(x)) {
      unified = bind((TypeParameter) x, right, match);
    } else if (isUnknown(y)) {
      unified = bind((TypeParameter) y, left, match);
    } else {
      unified = unifyKnown(x, y, match);
    }
    depth--;
    return unified;
  }

  private boolean bind(TypeParameter unknown, Type written, Match match) {
    Type type = Types.unalias(written);
    Type known = solution(unknown);
    if (isUnknown(type)) {
      return join(unknown, (TypeParameter) type, match);
    }
    if (known == null) {
      solve(unknown, written);
      return true;
    }
    if (!unify(known, type, match) || Types.isInterface(known) != Types.isInterface(type)) {
      return false;
    }
    boolean knownIsNamed = Types.unalias(known) instanceof Named;
    if (known.underlying() instanceof Interface a && type.underlying() instanceof Interface b) {
      // Otherwise the outcome would depend on which of the two came first.
      boolean interchangeable =
          knownIsNamed && type instanceof Named
              ? Types.identical(known, type)
              : a.methods().size() == b.methods().size();
      if (!interchangeable) {
        return false;
      }
    }
    // Of two types that match loosely, keep the one that the other can be assigned to.
    if (match != Match.EXACT
        && !knownIsNamed
        && (type instanceof Named
            || type instanceof Channel channel && channel.direction() != Channel.Direction.BOTH)) {
      solve(unknown, written);
    }
    return true;
  }

  private boolean join(TypeParameter left, TypeParameter right, Match match) {
    int kept = leaders.getInt((solution(left) != null ? left : right).index());
    int dropped = leaders.getInt((solution(left) != null ? right : left).index());
    if (kept != dropped && solutions.get(dropped) != null) {
      return unify(solution(left), solution(right), match);
    }
    for (int i = 0; i < leaders.size(); i++) {
      if (leaders.getInt(i) == dropped) {
        leaders.set(i, kept);
      }
    }
    return true;
  }

  private boolean unifyKnown(Type x, Type y, Match match) {
    boolean loose = match != Match.EXACT;
    if (loose && throughInterfaces && (Types.isInterface(x) || Types.isInterface(y))) {
      return Types.isInterface(x) ? unifyMethods(x, y) : unifyMethods(y, x);
    }
    if (x instanceof TypeParameter || y instanceof TypeParameter) {
      // A parameter of the enclosing function stands for its core type.
      Type core = Types.coreType(x instanceof TypeParameter ? x : y);
      return core != null && unify(core, x instanceof TypeParameter ? y : x, Match.ASSIGNABLE);
    }
    if (loose && x instanceof Named != y instanceof Named) {
      return unify(x.underlying(), y.underlying(), match);
    }
    return x.getClass() == y.getClass()
        && unifyParts(
            x, y, loose, match == Match.LOOSE || x instanceof Named ? match : Match.EXACT);
  }

  private static boolean areInstancesOfOneType(Type x, Type y) {
    return x instanceof Named a && y instanceof Named b && a.origin() == b.origin();
  }

  /**
   * Matches an interface with any type. Of two interfaces, one must have all the other's methods.
   */
  private boolean unifyMethods(Type required, Type other) {
    TypeSet set = ((Interface) required.underlying()).typeSet();
    if (other.underlying() instanceof Interface second) {
      if (!haveSameTerms(set, second.typeSet())) {
        return false;
      }
      if (second.methods().size() < set.methods().size()) {
        return unifyMethods(other, required);
      }
    }
    for (Function method : set.methods()) {
      Member member = MethodSets.lookup(other, method.pkg(), method.name());
      if (member == null
          || member.method() == null
          || member.needsAddress()
          || !unify(method.type(), member.type(), Match.EXACT)) {
        return false;
      }
    }
    return true;
  }

  private static boolean haveSameTerms(TypeSet x, TypeSet y) {
    return x.comparable() == y.comparable()
        && Types.includesAll(x.terms(), y.terms())
        && Types.includesAll(y.terms(), x.terms());
  }

  private boolean unifyParts(Type x, Type y, boolean loose, Match inner) {
    if (x instanceof Interface a) {
      return a.methods().size() == ((Interface) y).methods().size() && unifyMethods(x, y);
    }
    boolean sameShape =
        switch (x) {
          case Basic _ -> false;
          case Named _ -> areInstancesOfOneType(x, y);
          case Array a -> a.length() == ((Array) y).length();
          case Channel a -> loose || a.direction() == ((Channel) y).direction();
          case Struct a -> haveSameFields(a.fields(), ((Struct) y).fields());
          case Signature a ->
              y instanceof Signature b
                  && a.variadic() == b.variadic()
                  && a.parameters().size() == b.parameters().size();
          default -> true;
        };
    List<Type> left = Types.parts(x);
    List<Type> right = Types.parts(y);
    boolean unified = sameShape && left.size() == right.size();
    for (int i = 0; unified && i < left.size(); i++) {
      unified = unify(left.get(i), right.get(i), inner);
    }
    return unified;
  }

  private static boolean haveSameFields(List<Field> left, List<Field> right) {
    boolean same = left.size() == right.size();
    for (int i = 0; same && i < left.size(); i++) {
      Field a = left.get(i);
      Field b = right.get(i);
      same =
          a.embedded() == b.embedded()
              && a.tag().equals(b.tag())
              && Names.same(a.pkg(), a.name(), b.pkg(), b.name());
    }
    return same;
  }
}
