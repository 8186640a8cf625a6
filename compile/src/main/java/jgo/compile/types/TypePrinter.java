package jgo.compile.types;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jgo.compile.constant.StringConstant;

/** Spells types as the source would, for people. Symbol and reflection names follow other rules. */
public final class TypePrinter {
  /** Says how to qualify the names of a package. */
  public interface Qualifier {
    /** What goes before the dot; empty to leave the names bare. */
    String prefix(GoPackage pkg);
  }

  private final StringBuilder out = new StringBuilder();
  private final Qualifier qualifier;
  private final boolean parameterNames;

  private TypePrinter(Qualifier qualifier, boolean parameterNames) {
    this.qualifier = qualifier;
    this.parameterNames = parameterNames;
  }

  /** Qualifies names by package path. */
  public static String print(Type type) {
    return print(type, GoPackage::path);
  }

  public static String print(Type type, Qualifier qualifier) {
    TypePrinter printer = new TypePrinter(qualifier, true);
    printer.type(type);
    return printer.out.toString();
  }

  /** A method as an interface would list it, without the names of its parameters. */
  public static String printMethod(Function method, Qualifier qualifier) {
    TypePrinter printer = new TypePrinter(qualifier, false);
    printer.method(method);
    return printer.out.toString();
  }

  private void type(Type type) {
    switch (type) {
      case Basic basic -> out.append(basic);
      case TypeParameter parameter -> out.append(parameter.name());
      case Named named -> name(named.declaration(), named.typeArguments(), named.typeParameters());
      case Alias alias -> name(alias.declaration(), alias.typeArguments(), alias.typeParameters());
      case Pointer pointer -> prefixed("*", pointer.element());
      case Slice slice -> prefixed("[]", slice.element());
      case Array array -> prefixed("[" + array.length() + "]", array.element());
      case MapType map -> {
        prefixed("map[", map.key());
        prefixed("]", map.element());
      }
      case Channel channel -> channel(channel);
      case Struct struct -> list("struct{", struct.fields(), "; ", this::field, "}");
      case Signature signature -> {
        out.append("func");
        signature(signature);
      }
      case Interface literal -> interfaceLiteral(literal);
      case Union union ->
          list(
              "", union.terms(), " | ", term -> prefixed(term.tilde() ? "~" : "", term.type()), "");
      case Tuple tuple -> list("(", tuple.types(), ", ", this::type, ")");
    }
  }

  private void prefixed(String prefix, Type type) {
    out.append(prefix);
    type(type);
  }

  private <T> void list(
      String open, List<T> items, String separator, Consumer<T> print, String close) {
    out.append(open);
    for (int i = 0; i < items.size(); i++) {
      out.append(i > 0 ? separator : "");
      print.accept(items.get(i));
    }
    out.append(close);
  }

  private void name(TypeName name, List<Type> arguments, List<TypeParameter> parameters) {
    String prefix = name.pkg() == null ? "" : qualifier.prefix(name.pkg());
    out.append(prefix).append(prefix.isEmpty() ? "" : ".").append(name.name());
    if (arguments.isEmpty()) {
      typeParameters(parameters);
    } else {
      list("[", arguments, ", ", this::type, "]");
    }
  }

  private void typeParameters(List<TypeParameter> parameters) {
    for (int i = 0; i < parameters.size(); i++) {
      TypeParameter parameter = parameters.get(i);
      out.append(i == 0 ? "[" : ", ").append(parameter.name());
      if (i + 1 == parameters.size()
          || parameters.get(i + 1).constraint() != parameter.constraint()) {
        prefixed(" ", parameter.constraint());
      }
    }
    out.append(parameters.isEmpty() ? "" : "]");
  }

  private void channel(Channel channel) {
    boolean parenthesize =
        channel.direction() == Channel.Direction.BOTH
            && channel.element() instanceof Channel inner
            && inner.direction() == Channel.Direction.RECEIVE;
    out.append(
        switch (channel.direction()) {
          case BOTH -> "chan ";
          case SEND -> "chan<- ";
          case RECEIVE -> "<-chan ";
        });
    prefixed(parenthesize ? "(" : "", channel.element());
    out.append(parenthesize ? ")" : "");
  }

  private void field(Field field) {
    prefixed(field.embedded() ? "" : field.name() + " ", field.type());
    if (!field.tag().isEmpty()) {
      out.append(' ').append(new StringConstant(field.tag()).quoted());
    }
  }

  private void interfaceLiteral(Interface literal) {
    if (literal == Universe.COMPARABLE.underlying()) {
      out.append("interface{comparable}");
    } else if (literal.isImplicit()) {
      type(literal.embeddedTypes().getFirst());
    } else {
      List<Function> methods = new ArrayList<>(literal.explicitMethods());
      methods.sort(Names.METHOD_ORDER);
      list("interface{", methods, "; ", this::method, "");
      boolean both = !methods.isEmpty() && !literal.embeddedTypes().isEmpty();
      list(both ? "; " : "", literal.embeddedTypes(), "; ", this::type, "}");
    }
  }

  private void method(Function method) {
    out.append(method.name());
    if (method.type() instanceof Signature signature) {
      signature(signature);
    }
  }

  private void signature(Signature signature) {
    typeParameters(signature.typeParameters());
    variables(signature.parameters(), signature.variadic());
    List<Variable> results = signature.results();
    if (results.size() == 1 && (!parameterNames || results.getFirst().name().isEmpty())) {
      prefixed(" ", results.getFirst().type());
    } else if (!results.isEmpty()) {
      out.append(' ');
      variables(results, false);
    }
  }

  private void variables(List<Variable> variables, boolean variadic) {
    out.append('(');
    for (int i = 0; i < variables.size(); i++) {
      Variable variable = variables.get(i);
      out.append(i > 0 ? ", " : "");
      if (parameterNames && !variable.name().isEmpty()) {
        out.append(variable.name()).append(' ');
      }
      if (variadic && i + 1 == variables.size() && variable.type() instanceof Slice slice) {
        prefixed("...", slice.element());
      } else {
        type(variable.type());
      }
    }
    out.append(')');
  }
}
