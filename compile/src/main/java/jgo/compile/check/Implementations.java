package jgo.compile.check;

import java.util.List;
import java.util.function.BiPredicate;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Pointer;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.TypeSet;
import jgo.compile.types.Types;
import jgo.compile.types.Union;
import org.jspecify.annotations.Nullable;

/** Decides whether a type implements an interface or satisfies a constraint, and says why not. */
final class Implementations extends Rules {
  Implementations(Checker checker) {
    super(checker);
  }

  boolean implement(Type type, Type required) {
    return holds(type, required, false);
  }

  /**
   * Like {@link #implement}, but if {@code lenient} any type that supports == counts as comparable,
   * as it does for a type argument since go1.20.
   */
  boolean holds(Type type, Type required, boolean lenient) {
    if (!(required.underlying() instanceof Interface bound)) {
      return required.underlying() == Basic.INVALID;
    }
    TypeSet set = bound.typeSet();
    TypeSet own = typeSetOf(type);
    if (Types.dereference(type).underlying() == Basic.INVALID || own != null && own.isEmpty()) {
      return true;
    }
    return missingMethod(type, set, Types::identical) == null
        && isInTerms(type, set)
        && (!set.comparable()
            || (lenient ? Types.isComparable(type) : Types.isStrictlyComparable(type)));
  }

  private static @Nullable TypeSet typeSetOf(Type type) {
    return switch (type.underlying()) {
      case TypeParameter parameter -> parameter.typeSet();
      case Interface literal -> literal.typeSet();
      default -> null;
    };
  }

  private static boolean isInTerms(Type type, TypeSet set) {
    if (set.terms() == null) {
      return true;
    }
    TypeSet own = typeSetOf(type);
    return Types.includesAll(
        set.terms(), own != null ? own.terms() : List.of(new Union.Term(false, type)));
  }

  /**
   * The first method of the set that the type lacks, or has with a signature that does not match.
   */
  static @Nullable Function missingMethod(Type type, TypeSet set, BiPredicate<Type, Type> matches) {
    for (Function wanted : set.methods()) {
      Member member = MethodSets.lookup(type, wanted.pkg(), wanted.name());
      if (member == null
          ? !Selectors.embedsInvalidType(type)
          : member.method() == null
              || member.needsAddress()
              || !matches.test(member.type(), wanted.type())) {
        return wanted;
      }
    }
    return null;
  }

  /** Explains a failure of {@link #holds}. */
  String whyNot(Type type, Type required, boolean constraint) {
    String verb = constraint ? "satisfy" : "implement";
    String failure = format("%s does not %s %s", type, verb, required);
    if (!(required.underlying() instanceof Interface bound)) {
      return failure + " (" + describePointer(required) + ")";
    }
    TypeSet set = bound.typeSet();
    if (set.isEmpty()) {
      return format("cannot %s %s (empty type set)", verb, required);
    }
    Function missing = missingMethod(type, set, Types::identical);
    if (missing != null) {
      return failure + " " + whyMissing(type, missing);
    }
    if (!isInTerms(type, set)) {
      return typeSetOf(type) != null
          ? failure
          : failure + " (" + whyNotInTerms(type, required, set) + ")";
    }
    return format("%s does not %s comparable", type, verb);
  }

  private String whyNotInTerms(Type type, Type required, TypeSet set) {
    for (Union.Term term : set.terms()) {
      if (!term.tilde() && Types.identical(term.type(), type.underlying())) {
        return format("possibly missing ~ for %s in %s", term.type(), required);
      }
    }
    return mentions(required, type)
        ? format(
            "%s mentions %s, but %s is not in the type set of %s", required, type, type, required)
        : format("%s missing in %s", type, new Union(set.terms()));
  }

  private static boolean mentions(Type element, Type type) {
    List<Type> parts =
        element.underlying() instanceof Interface literal
            ? literal.embeddedTypes()
            : element instanceof Union ? Types.parts(element) : List.of();
    return Types.identical(element, type) || parts.stream().anyMatch(part -> mentions(part, type));
  }

  /** A remark in parentheses about a method that {@link #missingMethod} found. */
  String whyMissing(Type type, Function wanted) {
    if (isPointerToInterface(type)) {
      return "(" + describePointer(type) + ")";
    }
    Member member = MethodSets.lookup(type, wanted.pkg(), wanted.name());
    if (member == null) {
      if (MethodSets.isAmbiguous(type, wanted.pkg(), wanted.name())) {
        return format("(ambiguous selector %s.%s)", type, wanted);
      }
      Member similar = Selectors.similarMember(type, wanted.name());
      if (similar == null || similar.method() == null) {
        return format("(missing method %s)", wanted);
      }
      return similar.method().name().equals(wanted.name())
          ? format("(unexported method %s)", wanted)
          : format("(missing method %s)%s", wanted, haveAndWant(similar.method(), wanted));
    }
    if (member.method() == null) {
      return format("(%s.%s is a field, not a method)", type, wanted);
    }
    return member.needsAddress()
        ? format("(method %s has pointer receiver)", wanted)
        : format("(wrong type for method %s)%s", wanted, haveAndWant(member.method(), wanted));
  }

  private String haveAndWant(Function have, Function want) {
    return "\n\t\thave "
        + checker.messages.method(have)
        + "\n\t\twant "
        + checker.messages.method(want);
  }

  static boolean isPointerToInterface(Type type) {
    return type.underlying() instanceof Pointer pointer && typeSetOf(pointer.element()) != null;
  }

  String describePointer(Type type) {
    String base =
        Types.isTypeParameter(((Pointer) type.underlying()).element())
            ? "type parameter"
            : "interface";
    return format("type %s is pointer to %s, not %s", type, base, base);
  }

  /** Why no value of the interface type can have the dynamic type; null if one can. */
  @Nullable String whyImpossible(Type asserted, Type operandType) {
    if (typeSetOf(asserted) != null
        || !(operandType.underlying() instanceof Interface required)
        || asserted.underlying() == Basic.INVALID) {
      return null;
    }
    Function missing = missingMethod(asserted, required.typeSet(), Types::identical);
    return missing == null ? null : whyMissing(asserted, missing);
  }
}
