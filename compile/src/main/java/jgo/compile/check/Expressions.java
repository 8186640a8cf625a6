package jgo.compile.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jgo.compile.constant.Constant;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.ArraySyntax;
import jgo.compile.syntax.Expression.BadExpression;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.ChannelSyntax;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Ellipsis;
import jgo.compile.syntax.Expression.FunctionLiteral;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.InterfaceSyntax;
import jgo.compile.syntax.Expression.Literal;
import jgo.compile.syntax.Expression.LiteralKind;
import jgo.compile.syntax.Expression.MapSyntax;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Expression.SliceSyntax;
import jgo.compile.syntax.Expression.Slicing;
import jgo.compile.syntax.Expression.StructSyntax;
import jgo.compile.syntax.Expression.TypeAssertion;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Literals;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Const;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.Label;
import jgo.compile.types.Nil;
import jgo.compile.types.PackageName;
import jgo.compile.types.Signature;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** The ways to ask for an expression's meaning, and the simplest expressions. */
final class Expressions extends Rules {
  private static final int MAX_LITERAL_LENGTH = 10_000;

  Expressions(Checker checker) {
    super(checker);
  }

  /** Checks an expression of any sort: it may be a type, generic, a built-in or a tuple. */
  Operand any(Expression expression) {
    return record(expression, evaluate(expression));
  }

  Operand record(Expression expression, @Nullable Operand result) {
    Operand operand = result != null ? result : Operand.invalid(expression);
    checker.result.operands.put(expression.id(), operand);
    return operand;
  }

  /** Checks one value. A generic function takes its type arguments from {@code target}. */
  Operand single(Expression expression, @Nullable Type target) {
    Operand operand = any(expression);
    requireSingle(operand);
    checker.generics.requireInstantiated(operand, target);
    return operand;
  }

  /** Checks one value, or a type. */
  Operand valueOrType(Expression expression) {
    Operand operand = any(expression);
    if (operand.mode == Mode.NO_VALUE) {
      reject(operand, "%s used as value or type", operand);
    } else if (operand.mode != Mode.TYPE) {
      requireSingle(operand);
    }
    checker.generics.requireInstantiated(operand, null);
    return operand;
  }

  void requireSingle(Operand operand) {
    requireValues(operand);
    if (operand.type instanceof Tuple && !operand.isInvalid()) {
      reject(operand, "multiple-value %s in single-value context", operand);
    }
  }

  private void requireValues(Operand operand) {
    if (operand.mode == Mode.NO_VALUE) {
      reject(operand, "%s used as value", operand);
    } else if (operand.mode == Mode.BUILTIN) {
      reject(operand, "%s must be called", operand);
    } else if (operand.mode == Mode.TYPE) {
      checker.generics.requireInstantiated(operand, null);
      if (!operand.isInvalid()) {
        reject(operand, "%s is not an expression", operand);
      }
    }
  }

  /** The values of a list, where a lone call gives all its results. Functions may stay generic. */
  List<Operand> list(List<Expression> expressions) {
    List<Operand> operands = new ArrayList<>(expressions.size());
    for (int i = 0; i < expressions.size(); i++) {
      Operand operand = any(expressions.get(i));
      if (expressions.size() == 1
          && operand.mode == Mode.VALUE
          && operand.type instanceof Tuple tuple) {
        tuple.types().forEach(type -> operands.add(Operand.value(operand.expression, type)));
      } else {
        requireSingle(operand);
        operands.add(operand);
      }
    }
    return operands;
  }

  /** Checks expressions whose context is broken, so that what they mention counts as used. */
  void use(List<Expression> expressions) {
    expressions.forEach(this::use);
  }

  void use(@Nullable Expression expression) {
    if (expression instanceof CompositeLiteral literal && literal.type() == null) {
      checker.literals.useElements(literal);
    } else if (expression != null && !Syntax.isBlank(expression)) {
      any(expression);
    }
  }

  private @Nullable Operand evaluate(Expression expression) {
    return switch (expression) {
      case Name name -> name(name, false);
      case Selector selector -> checker.selectors.select(selector, false);
      case Literal literal -> literal(literal);
      case Call call -> checker.calls.check(call);
      case Binary binary -> checker.operators.binary(binary);
      case Unary unary -> checker.operators.unary(unary);
      case Index index -> checker.indexing.index(index);
      case CompositeLiteral literal -> checker.literals.check(literal, null);
      case Slicing slicing -> checker.indexing.slice(slicing);
      case Parenthesized parenthesized -> any(parenthesized.inner()).copyFor(parenthesized);
      case FunctionLiteral literal -> functionLiteral(literal);
      case TypeAssertion assertion -> assertion(assertion);
      case ArraySyntax _,
          SliceSyntax _,
          MapSyntax _,
          ChannelSyntax _,
          StructSyntax _,
          InterfaceSyntax _,
          FunctionSyntax _,
          Ellipsis _ ->
          typeOperand(expression, checker.types.type(expression));
      case BadExpression _ -> null;
    };
  }

  static @Nullable Operand typeOperand(Expression expression, Type type) {
    return isValid(type) ? new Operand(expression, Mode.TYPE, type) : null;
  }

  /** What a name denotes here, without using or resolving it. */
  @Nullable Entity lookup(Name name) {
    Binding binding = environment().scope.lookup(name.text());
    return binding != null ? binding.entity : Universe.lookup(name.text());
  }

  @Nullable Operand name(Name name, boolean wantType) {
    Binding binding = environment().scope.lookup(name.text());
    Entity entity = binding != null ? binding.entity : predeclared(name);
    if (entity == null) {
      if (name.isBlank()) {
        return fail(name, "cannot use _ as value or type");
      }
      NearNames.suggest(checker.problems, name.position(), name.text(), environment().scope);
      return fail(name, "undefined: %s", name);
    }
    if (binding != null) {
      binding.used |= !(entity instanceof PackageName);
      if (binding.importedBy != null) {
        binding.importedBy.used = true;
      }
    }
    if (wantType && !(entity instanceof TypeName)) {
      return fail(name, "%s (%s) is not a type", name, describe(entity));
    }
    if (binding != null && binding.definition != null) {
      checker.declarations.mention(binding.definition);
    }
    if (entity instanceof PackageName) {
      return fail(name, "use of package %s not in selector", name);
    }
    if (entity == Universe.IOTA) {
      IntConstant iota = environment().iota;
      return iota == null
          ? fail(name, "cannot use iota outside constant declaration")
          : Operand.constant(name, Basic.UNTYPED_INT, iota);
    }
    return denote(name, entity);
  }

  private static String describe(Entity entity) {
    return switch (entity) {
      case Variable variable ->
          switch (variable.kind()) {
            case PACKAGE -> "package-level variable";
            case LOCAL -> "local variable";
            case RECEIVER -> "receiver";
            case PARAMETER -> "parameter";
            case RESULT -> "result variable";
          };
      case Function _ -> "function";
      case Const _ -> "constant";
      case PackageName _ -> "package name";
      case Builtin _ -> "built-in";
      case Nil _ -> "untyped nil";
      case TypeName _ -> "type name";
      case Label _ -> "label";
    };
  }

  private @Nullable Entity predeclared(Name name) {
    Entity entity = Universe.lookup(name.text());
    if (entity == Universe.ANY.declaration() || entity == Universe.COMPARABLE.declaration()) {
      require(name.position(), 18, "predeclared %s", name);
    }
    return entity;
  }

  /** The operand for a name or qualified identifier; null if its declaration is erroneous. */
  static @Nullable Operand denote(Expression expression, Entity entity) {
    Mode mode =
        switch (entity) {
          case Variable _ -> Mode.VARIABLE;
          case Function _ -> Mode.VALUE;
          case TypeName _ -> Mode.TYPE;
          case Const _ -> Mode.CONSTANT;
          case Builtin _ -> Mode.BUILTIN;
          case Nil _ -> Mode.NIL;
          case PackageName _, Label _ -> Mode.INVALID;
        };
    Operand operand = new Operand(expression, mode, entity.type());
    operand.entity = entity;
    operand.value = entity instanceof Const constant ? constant.value() : null;
    return isValid(operand.type) || mode == Mode.BUILTIN ? operand : null;
  }

  private @Nullable Operand literal(Literal literal) {
    if (literal.malformed()) {
      return null;
    }
    Basic type =
        switch (literal.kind()) {
          case INTEGER -> Basic.UNTYPED_INT;
          case FLOAT -> Basic.UNTYPED_FLOAT;
          case IMAGINARY -> Basic.UNTYPED_COMPLEX;
          case RUNE -> Basic.UNTYPED_RUNE;
          case STRING -> Basic.UNTYPED_STRING;
        };
    String text = literal.text();
    if (type != Basic.UNTYPED_STRING && type != Basic.UNTYPED_RUNE) {
      if (text.length() > MAX_LITERAL_LENGTH) {
        return fail(
            literal,
            "excessively long constant: %s... (%s chars)",
            text.substring(0, 10),
            text.length());
      }
      if (!allows(literal.position(), 13)) {
        checkOldNumber(literal);
      }
    }
    Constant value = Literals.value(literal);
    return value == null
        ? fail(literal, "malformed constant: %s", text)
        : checker.operators.constant(literal, literal.position(), type, value, "");
  }

  private void checkOldNumber(Literal literal) {
    String text = literal.text().toLowerCase(Locale.ROOT);
    if (text.contains("_")) {
      require(literal.position(), 13, "underscore in numeric literal");
    } else if (text.startsWith("0b")) {
      require(literal.position(), 13, "binary literal");
    } else if (text.startsWith("0o")) {
      require(literal.position(), 13, "0o/0O-style octal literal");
    } else if (text.startsWith("0x") && literal.kind() != LiteralKind.INTEGER) {
      require(literal.position(), 13, "hexadecimal floating-point literal");
    }
  }

  private Operand functionLiteral(FunctionLiteral literal) {
    Signature signature = (Signature) checker.types.type(literal.type());
    Environment inner = environment().in(environment().scope);
    Runnable check = () -> checker.statements.functionBody(signature, literal.body());
    if (inner.function == null) {
      checker.afterDeclarations(inner, check);
    } else {
      checker.later(() -> checker.within(inner, check));
    }
    return Operand.value(literal, signature);
  }

  private @Nullable Operand assertion(TypeAssertion assertion) {
    Operand operand = value(assertion.operand());
    if (assertion.type() == null) {
      return fail(assertion, "invalid syntax tree: use of .(type) outside type switch");
    }
    if (operand.isInvalid()) {
      return null;
    }
    if (Types.isTypeParameter(operand.type)) {
      return fail(
          assertion,
          "invalid operation: cannot use type assertion on type parameter value %s",
          operand);
    }
    if (!Types.isInterface(operand.type)) {
      return fail(assertion, "invalid operation: %s is not an interface", operand);
    }
    Type type = checker.types.valueType(assertion.type());
    String reason = checker.implementations.whyImpossible(type, operand.type);
    if (reason != null) {
      error(
          assertion,
          "impossible type assertion: %s\n\t%s does not implement %s %s",
          assertion,
          type,
          operand.type,
          reason);
    }
    return isValid(type) ? new Operand(assertion, Mode.COMMA_OK, type) : null;
  }
}
