package jgo.compile.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.InterfaceSyntax;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Union;
import jgo.compile.types.Universe;

/** Interface types and the unions in them. */
final class Interfaces extends Rules {
  Interfaces(Checker checker) {
    super(checker);
  }

  Type literal(InterfaceSyntax syntax) {
    if (syntax.elements().isEmpty()) {
      return Interface.EMPTY;
    }
    Map<String, Function> methods = new LinkedHashMap<>();
    List<Type> embedded = new ArrayList<>();
    List<Expression> embeddedSyntax = new ArrayList<>();
    for (Entry entry : syntax.elements()) {
      Name name = entry.name();
      if (name == null) {
        Type element = element(entry.type());
        if (Types.isTypeParameter(element)) {
          error(entry.type(), "term cannot be a type parameter");
          element = Basic.INVALID;
        }
        if (!allows(entry.position(), 18)
            && element.underlying() != Basic.INVALID
            && !Types.isInterface(element)) {
          String what = element instanceof Union ? "interface element" : "non-interface type";
          require(entry.position(), 18, "embedding %s %s", what, element);
          continue;
        }
        embedded.add(element);
        embeddedSyntax.add(entry.type());
      } else if (name.isBlank()) {
        error(name, "methods must have a unique non-blank name");
      } else {
        Function method =
            new Function(
                name.text(),
                checker.pkg,
                name.position(),
                (Signature) checker.types.type(entry.type()));
        checker.result.definitions.put(name.id(), method);
        if (methods.putIfAbsent(name.text(), method) instanceof Function other) {
          reportDuplicate(name.position(), method, other.position());
        }
      }
    }
    Interface type = new Interface(List.copyOf(methods.values()), embedded, false);
    if (!embedded.isEmpty()) {
      checker.later(() -> checkEmbedded(type, embeddedSyntax));
    }
    checker.limits.noteInterface(syntax, type);
    return type;
  }

  private void reportDuplicate(int position, Function method, int otherPosition) {
    error(
        position,
        "duplicate method %s%s",
        method,
        note(otherPosition, "other declaration of method %s", method));
  }

  private void checkEmbedded(Interface type, List<Expression> syntax) {
    record Arrival(Function method, int position) {}
    Map<Function, Arrival> seen = new TreeMap<>(Names.METHOD_ORDER);
    type.explicitMethods()
        .forEach(method -> seen.put(method, new Arrival(method, method.position())));
    for (int i = 0; i < syntax.size(); i++) {
      Type element = type.embeddedTypes().get(i);
      int position = Syntax.start(syntax.get(i));
      if (!(element.underlying() instanceof Interface inner)) {
        continue;
      }
      if (!inner.typeSet().isBasic()
          && Types.unalias(element) instanceof Named named
          && named.pkg() != checker.pkg
          && named.pkg() != null) {
        require(position, 18, "embedding constraint interface %s", element);
      }
      for (Function method : inner.methods()) {
        if (seen.putIfAbsent(method, new Arrival(method, position)) instanceof Arrival other
            && (!allows(position, 14) || !Types.identical(method.type(), other.method.type()))) {
          reportDuplicate(position, method, other.position);
        }
      }
    }
  }

  /** An embedded element or a constraint: a type, or a union. */
  Type element(Expression syntax) {
    Deque<Expression> parts = new ArrayDeque<>();
    Expression rest = syntax;
    for (; rest instanceof Binary union && union.operator() == Operator.OR; rest = union.left()) {
      parts.addFirst(union.right());
    }
    if (parts.isEmpty() && !isTilde(rest)) {
      return checker.types.type(rest);
    }
    parts.addFirst(rest);
    List<Union.Term> terms = new ArrayList<>();
    for (Expression part : parts) {
      terms.add(term(part));
    }
    List<Expression> termSyntax = List.copyOf(parts);
    checker.later(() -> checkTerms(terms, termSyntax));
    Union union = new Union(terms);
    checker.types.record(syntax, union);
    return union;
  }

  private static boolean isTilde(Expression syntax) {
    return syntax instanceof Unary unary && unary.operator() == Operator.TILDE;
  }

  private Union.Term term(Expression syntax) {
    boolean tilde = isTilde(syntax);
    Expression typeSyntax = tilde ? ((Unary) syntax).operand() : syntax;
    Type type = checker.types.type(typeSyntax);
    if (Types.isTypeParameter(type)) {
      error(
          typeSyntax,
          "%s cannot be a type parameter",
          tilde ? format("type in term %s", syntax) : "term");
      type = Basic.INVALID;
    }
    return new Union.Term(tilde && isValid(type), type);
  }

  private void checkTerms(List<Union.Term> terms, List<Expression> syntax) {
    for (int i = 0; i < terms.size(); i++) {
      Union.Term term = terms.get(i);
      Type type = term.type();
      Expression at = syntax.get(i);
      if (type.underlying() instanceof Interface inner) {
        if (term.tilde()) {
          error(at, "invalid use of ~ (%s is an interface)", type);
        } else if (!inner.methods().isEmpty()) {
          error(at, "cannot use %s in union (%s contains methods)", type, type);
        } else if (type == Universe.COMPARABLE) {
          error(at, "cannot use comparable in union");
        } else if (inner.typeSet().comparable()) {
          error(at, "cannot use %s in union (%s embeds comparable)", type, type);
        }
      } else if (term.tilde() && !Types.identical(type, type.underlying())) {
        error(at, "invalid use of ~ (underlying type of %s is %s)", type, type.underlying());
      } else if (isValid(type)) {
        terms.subList(0, i).stream()
            .filter(earlier -> earlier.includes(term) || term.includes(earlier))
            .findFirst()
            .ifPresent(
                earlier ->
                    error(
                        at,
                        "overlapping terms %s and %s",
                        new Union(List.of(term)),
                        new Union(List.of(earlier))));
      }
    }
  }
}
