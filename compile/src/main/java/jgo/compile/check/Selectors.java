package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.SourceMap;
import jgo.compile.types.Basic;
import jgo.compile.types.Entity;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Names;
import jgo.compile.types.PackageName;
import jgo.compile.types.Signature;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Qualified identifiers, fields, method values and method expressions. */
final class Selectors extends Rules {
  private final Set<GoPackage> missing = new HashSet<>();

  Selectors(Checker checker) {
    super(checker);
  }

  /** Notes the stand-in for a package that could not be imported, whose uses are not errors. */
  void noteMissing(GoPackage standIn) {
    missing.add(standIn);
  }

  boolean isMissing(GoPackage pkg) {
    return missing.contains(pkg);
  }

  @Nullable Operand select(Selector selector, boolean wantType) {
    if (selector.operand() instanceof Name name) {
      Binding binding = environment().scope.lookup(name.text());
      if (binding != null && binding.entity instanceof PackageName imported) {
        binding.used = true;
        return qualified(selector, imported.imported());
      }
    }
    Operand operand = checker.expressions.any(selector.operand());
    if (operand.mode == Mode.BUILTIN) {
      error(selector.position(), "invalid use of %s in selector expression", operand);
      return null;
    }
    if (operand.mode != Mode.TYPE) {
      checker.expressions.requireSingle(operand);
    }
    checker.generics.requireInstantiated(operand, null);
    if (operand.isInvalid()) {
      return null;
    }
    if (wantType) {
      return checker.declarations.isComplete(operand.type)
          ? fail(selector.member(), "%s is not a type", selector)
          : null;
    }
    Member member = MethodSets.lookup(operand.type, checker.pkg, selector.member().text());
    if (member == null) {
      reportMissing(selector, operand.type);
      return null;
    }
    Definition definition =
        member.method() == null ? null : checker.collector.definitionOf(member.method());
    if (definition != null) {
      checker.declarations.mention(definition);
    }
    if (!isValid(member.type())) {
      return null;
    }
    return operand.mode == Mode.TYPE
        ? methodExpression(selector, operand.type, member)
        : member(selector, operand, member);
  }

  private @Nullable Operand qualified(Selector selector, GoPackage from) {
    Name name = selector.member();
    Entity entity = from.lookup(name.text());
    if (entity == null) {
      if (isMissing(from)) {
        return null;
      }
      String hint =
          from.names().stream()
              .filter(other -> Names.isExported(other) && other.equalsIgnoreCase(name.text()))
              .findFirst()
              .map(other -> " (but have " + other + ")")
              .orElse("");
      NearNames.suggest(
          checker.problems,
          name.position(),
          name.text(),
          from.names().stream().filter(Names::isExported));
      return fail(name, "undefined: %s%s", selector, hint);
    }
    if (!entity.isExported()) {
      error(name, "name %s not exported by package %s", name, from.name());
    }
    return Expressions.denote(selector, entity);
  }

  private @Nullable Operand member(Selector selector, Operand operand, Member member) {
    boolean addressable = operand.mode == Mode.VARIABLE;
    Operand result;
    if (member.field() != null) {
      result =
          new Operand(
              selector,
              addressable || member.indirect() ? Mode.VARIABLE : Mode.VALUE,
              member.type());
    } else if (member.needsAddress() && !addressable) {
      return fail(
          selector.member(),
          "cannot call pointer method %s on %s",
          selector.member(),
          operand.type);
    } else {
      result = Operand.value(selector, member.method().signature().plain());
    }
    Selection.Kind kind =
        member.field() != null ? Selection.Kind.FIELD : Selection.Kind.METHOD_VALUE;
    result.selection = new Selection(kind, operand.type, member);
    return result;
  }

  private @Nullable Operand methodExpression(Selector selector, Type receiver, Member member) {
    Name name = selector.member();
    if (member.method() == null) {
      return fail(name, "%s undefined (type %s has no method %s)", selector, receiver, name);
    }
    if (member.needsAddress()) {
      return fail(
          name,
          "invalid method expression %s.%s (needs pointer receiver (*%s).%s)",
          receiver,
          name,
          receiver,
          name);
    }
    Signature method = member.method().signature();
    boolean named =
        !method.parameters().isEmpty() && !method.parameters().getFirst().name().isEmpty();
    String receiverName =
        !named
            ? ""
            : method.receiver() == null || method.receiver().name().isEmpty()
                ? "_"
                : method.receiver().name();
    List<Variable> parameters = new ArrayList<>();
    parameters.add(
        new Variable(receiverName, checker.pkg, SourceMap.NONE, Variable.Kind.PARAMETER, receiver));
    parameters.addAll(method.parameters());
    Operand result =
        Operand.value(selector, new Signature(parameters, method.results(), method.variadic()));
    result.selection = new Selection(Selection.Kind.METHOD_EXPRESSION, receiver, member);
    return result;
  }

  private void reportMissing(Selector selector, Type type) {
    Name name = selector.member();
    if (embedsInvalidType(type)) {
      return;
    }
    if (MethodSets.isAmbiguous(type, checker.pkg, name.text())) {
      error(name, "ambiguous selector %s", selector);
      return;
    }
    Member similar = similarMember(type, name.text());
    String reason = format("type %s has no field or method %s", type, name);
    if (Implementations.isPointerToInterface(type)) {
      reason = checker.implementations.describePointer(type);
    } else if (similar != null) {
      String kind = similar.field() != null ? "field" : "method";
      String other = similar.field() != null ? similar.field().name() : similar.method().name();
      GoPackage owner = similar.field() != null ? similar.field().pkg() : similar.method().pkg();
      boolean visible = owner == checker.pkg || Names.isExported(other);
      boolean foreign = owner != checker.pkg;
      if (visible
          && !other.equals(name.text())
          && (!foreign || Names.isExported(name.text()) || tailsMatch(name.text(), other))) {
        reason += ", but does have " + kind + " " + other;
      } else if (!visible && other.equals(name.text())) {
        reason = "cannot refer to unexported " + kind + " " + other;
      } else if (!visible && tailsMatch(name.text(), other)) {
        reason += ", but does have unexported " + kind + " " + other;
      }
    }
    error(name, "%s undefined (%s)", selector, reason);
  }

  private static boolean tailsMatch(String left, String right) {
    return left.substring(1).equals(right.substring(1));
  }

  /** A member whose name differs at most in case, from any package. */
  static @Nullable Member similarMember(Type type, String name) {
    for (Type owner : MethodSets.reachable(type)) {
      for (Function method : MethodSets.ownMethods(owner)) {
        if (method.name().equalsIgnoreCase(name)) {
          return MethodSets.lookup(type, method.pkg(), method.name());
        }
      }
      for (Field field :
          owner.underlying() instanceof Struct struct ? struct.fields() : List.<Field>of()) {
        if (field.name().equalsIgnoreCase(name)) {
          return MethodSets.lookup(type, field.pkg(), field.name());
        }
      }
    }
    return null;
  }

  /** Whether an earlier error may be why a member is not found. */
  static boolean embedsInvalidType(Type type) {
    return MethodSets.reachable(type).stream()
        .anyMatch(owner -> owner.underlying() == Basic.INVALID);
  }
}
