package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.SyntaxPrinter;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.TypePrinter;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;

/** Spells operands, types and syntax in error messages. */
final class Messages {
  private final GoPackage current;
  private final Map<String, Set<String>> pathsByName = new HashMap<>();
  private boolean importsNoted;

  Messages(GoPackage current) {
    this.current = current;
  }

  /** Replaces each %s by the spelling of the next argument. */
  String format(String format, Object... arguments) {
    // A first pass meets every package mentioned, so that those with one name can be told apart.
    for (Object argument : arguments) {
      spell(argument);
    }
    StringBuilder out = new StringBuilder();
    int from = 0;
    for (Object argument : arguments) {
      int at = format.indexOf("%s", from);
      out.append(format, from, at).append(spell(argument));
      from = at + 2;
    }
    return out.append(format, from, format.length()).toString();
  }

  String method(Function method) {
    return TypePrinter.printMethod(method, this::qualifier);
  }

  /** A list of types in parentheses, as in the "have" and "want" lines. */
  String summary(List<Type> types, boolean spread) {
    List<String> parts = new ArrayList<>();
    for (Type type : types) {
      if (type instanceof Basic basic && basic.isUntyped()) {
        parts.add(basic.isNumeric() ? "number" : basic.toString().substring("untyped ".length()));
      } else {
        parts.add(type == Basic.INVALID ? "unknown type" : spell(type));
      }
    }
    return "(" + String.join(", ", parts) + (spread ? "...)" : ")");
  }

  String summary(Signature signature) {
    List<String> parts = new ArrayList<>();
    for (Variable parameter : signature.parameters()) {
      boolean rest = signature.variadic() && parameter == signature.parameters().getLast();
      parts.add(
          rest
              ? "..." + spell(((Slice) parameter.type()).element())
              : parameter.type() == Basic.INVALID ? "unknown type" : spell(parameter.type()));
    }
    return "(" + String.join(", ", parts) + ")";
  }

  /** A word for the sort of a composite type, or the name of a basic one. */
  static String kind(Type type) {
    return switch (type.underlying()) {
      case Array _ -> "array";
      case Slice _ -> "slice";
      case Struct _ -> "struct";
      case Pointer _ -> "pointer";
      case Signature _ -> "func";
      case Interface _ -> "interface";
      case MapType _ -> "map";
      case Channel _ -> "chan";
      case Type other -> other.toString();
    };
  }

  private String spell(Object argument) {
    return switch (argument) {
      case Operand operand -> operand(operand);
      case Type type -> TypePrinter.print(type, this::qualifier);
      case Expression expression -> SyntaxPrinter.print(expression);
      case Entity entity -> entity.name();
      default -> argument.toString();
    };
  }

  private String qualifier(GoPackage pkg) {
    if (!importsNoted) {
      importsNoted = true;
      current.imports().forEach(this::qualifier);
    }
    if (pkg == current) {
      return "";
    }
    Set<String> paths = pathsByName.computeIfAbsent(pkg.name(), _ -> new HashSet<>());
    paths.add(pkg.path());
    return paths.size() > 1 ? '"' + pkg.path() + '"' : pkg.name();
  }

  private String operand(Operand operand) {
    String text = spell(operand.expression);
    String mode =
        switch (operand.mode) {
          case INVALID -> "invalid operand";
          case NO_VALUE -> "no value";
          case BUILTIN -> "built-in";
          case TYPE -> "type";
          case CONSTANT -> "constant";
          case VARIABLE -> "variable";
          case MAP_INDEX -> "map index expression";
          case COMMA_OK -> "comma, ok expression";
          case NIL, VALUE -> "value";
        };
    if (operand.isNil()) {
      return "nil";
    }
    if (operand.mode.compareTo(Mode.TYPE) <= 0) {
      return text + " (" + mode + ")";
    }
    if (operand.isConstant() && !operand.value.toString().equals(text)) {
      mode += " " + operand.value;
    }
    return text
        + " ("
        + (operand.isUntyped() ? operand.type + " " + mode : mode + ofType(operand.type))
        + ")";
  }

  private String ofType(Type type) {
    if (Types.unalias(type) instanceof TypeParameter parameter) {
      String empty = parameter.typeSet().isEmpty() ? " with empty type set" : "";
      return " of type " + spell(type) + " constrained by " + spell(parameter.constraint()) + empty;
    }
    if (type.underlying() == Basic.INVALID) {
      return " with invalid type";
    }
    boolean renamed = type != type.underlying() && type != Universe.BYTE && type != Universe.RUNE;
    return " of " + (renamed ? kind(type) + " " : "") + "type " + spell(type);
  }
}
