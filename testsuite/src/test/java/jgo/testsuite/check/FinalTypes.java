package jgo.testsuite.check;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Mode;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Statement;
import jgo.compile.syntax.Syntax;
import jgo.compile.syntax.SyntaxPrinter;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Confirms that every expression for which code is generated has a concrete type. */
record FinalTypes(CheckedPackage checked) {
  private static final ClassValue<List<Method>> CHILDREN =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents())
              .filter(
                  component ->
                      !component.getType().isPrimitive()
                          && component.getType() != Expression.Name.class)
              .map(RecordComponent::getAccessor)
              .toList();
        }
      };

  void verify() {
    checked.files().forEach(file -> visit(file.declarations()));
  }

  private void visit(@Nullable Object node) {
    switch (node) {
      case List<?> list -> list.forEach(this::visit);
      case Declaration.ImportSpec _, Declaration.ConstSpec _, Declaration.TypeSpec _ -> {}
      case Declaration.FunctionDeclaration function -> visit(function.body());
      case Statement.TypeSwitch choice -> {
        visit(Arrays.asList(choice.init(), choice.operand()));
        choice.clauses().forEach(clause -> visit(clause.body()));
      }
      case Expression.Name name when checked.definitionOf(name) != null -> {}
      case Expression expression -> visitExpression(expression);
      case Record parent -> visitChildren(parent);
      case null, default -> {}
    }
  }

  private void visitExpression(Expression expression) {
    if (Syntax.isBlank(expression) || checked.modeOf(expression) == Mode.TYPE) {
      return;
    }
    Type type = checked.typeOf(expression);
    if (Types.isUntyped(type)
        || checked.modeOf(expression) == Mode.INVALID
        || type instanceof Signature signature && !signature.typeParameters().isEmpty()) {
      throw new AssertionError(
          checked.sources().resolve(expression.position())
              + ": "
              + SyntaxPrinter.print(expression)
              + " is left as "
              + type);
    }
    boolean qualified =
        expression instanceof Expression.Selector selector && checked.selectionOf(selector) == null;
    if (!qualified && checked.constantOf(expression) == null) {
      visitChildren(expression);
    }
  }

  private void visitChildren(Object parent) {
    for (Method accessor : CHILDREN.get(parent.getClass())) {
      try {
        visit(accessor.invoke(parent));
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
  }
}
