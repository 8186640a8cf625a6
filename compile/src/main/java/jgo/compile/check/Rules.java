package jgo.compile.check;

import java.util.List;
import java.util.function.Predicate;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Position;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.TypeSet;
import jgo.compile.types.Types;
import jgo.compile.types.Union;
import org.jspecify.annotations.Nullable;

/**
 * The checks for one part of the language, with short ways to reach the checker and to complain.
 */
abstract class Rules {
  final Checker checker;

  Rules(Checker checker) {
    this.checker = checker;
  }

  final Environment environment() {
    return checker.environment;
  }

  /** Checks an expression that must have exactly one value. */
  final Operand value(Expression expression) {
    return checker.expressions.single(expression, null);
  }

  /** Reports an error; {@link Messages#format} spells the arguments. */
  final void error(int position, String format, Object... arguments) {
    String message = checker.messages.format(format, arguments);
    boolean consequence =
        message.indexOf("invalid type") > 0 || message.indexOf("invalid operand") > 0;
    if (!consequence || checker.problems.isEmpty()) {
      int repeatedAt = environment().repeatedAt;
      checker.problems.report(repeatedAt != SourceMap.NONE ? repeatedAt : position, message);
    }
  }

  final void error(Expression at, String format, Object... arguments) {
    error(Syntax.start(at), format, arguments);
  }

  /** Reports an error at the operand, which becomes invalid. Returns false. */
  final boolean reject(Operand operand, String format, Object... arguments) {
    error(operand.position(), format, arguments);
    operand.mode = Mode.INVALID;
    return false;
  }

  /** Reports an error and returns null, which is how a rule says that it has no result. */
  final <T> @Nullable T fail(Expression at, String format, Object... arguments) {
    error(at, format, arguments);
    return null;
  }

  final String format(String format, Object... arguments) {
    return checker.messages.format(format, arguments);
  }

  /** A further line of a message, about another place. */
  final String note(int position, String format, Object... arguments) {
    return position == SourceMap.NONE
        ? ""
        : "\n\t" + place(position) + ": " + format(format, arguments);
  }

  final Position place(int position) {
    return checker.problems.sources().resolve(position);
  }

  /** Whether the file that holds the position may use the features of go1.N. */
  final boolean allows(int position, int version) {
    return checker.collector.isVersionAtLeast(position, version);
  }

  /** Complains if the feature is newer than the file's language version. */
  final boolean require(int position, int version, String feature, Object... arguments) {
    if (allows(position, version)) {
      return true;
    }
    error(
        position,
        "%s %s",
        format(feature, arguments),
        checker.collector.requirement(position, version));
    return false;
  }

  static boolean isValid(Type type) {
    return Types.unalias(type) != Basic.INVALID;
  }

  /** Tests the underlying basic type or, for a type parameter, each one in its type set. */
  static boolean allBasic(Type type, Predicate<Basic> test) {
    Type underlying = type.underlying();
    if (underlying instanceof Basic basic) {
      return test.test(basic);
    }
    return Types.all(underlying, each -> each instanceof Basic basic && test.test(basic));
  }

  /**
   * The specific types of a type parameter, of which there may be none; or else the type itself.
   */
  static List<Type> specificTypes(Type type) {
    if (!(Types.unalias(type) instanceof TypeParameter parameter)) {
      return List.of(type);
    }
    TypeSet set = parameter.typeSet();
    return set.hasTerms() ? set.terms().stream().map(Union.Term::type).toList() : List.of();
  }

  /** Why a type parameter has no core type. */
  final String whyNoCoreType(Type type) {
    List<Type> types = specificTypes(type);
    for (Type other : types) {
      Type first = types.getFirst();
      if (first.underlying() instanceof Channel a && other.underlying() instanceof Channel b) {
        if (!Types.identical(a.element(), b.element())) {
          return format("channels %s and %s have different element types", first, other);
        }
      } else if (!Types.identical(first.underlying(), other.underlying())) {
        return format("%s and %s have different underlying types", first, other);
      }
    }
    return types.isEmpty()
        ? "no specific type"
        : format(
            "channels %s and %s have conflicting directions", types.getFirst(), types.getLast());
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
