package jgo.compile.symbols;

import java.util.List;
import java.util.function.Consumer;
import jgo.compile.constant.StringConstant;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypePrinter;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/** Spells concrete types for the linker and for package reflect. */
public final class TypeNames {
  private final StringBuilder text = new StringBuilder();
  private boolean unique;

  private TypeNames(boolean unique) {
    this.unique = unique;
  }

  /** Returns a name that two types share exactly when they are identical. */
  public static String unique(Type type) {
    return new TypeNames(true).type(type).text.toString();
  }

  /** Returns what reflect's String method gives. */
  public static String reflected(Type type) {
    return new TypeNames(false).type(type).text.toString();
  }

  /** Returns a defined type's unique name without its package. */
  public static String unqualified(Named named) {
    return new TypeNames(true).unqualifiedName(named).text.toString();
  }

  /** Returns {@code [A,B]}, or nothing for no types. */
  public static String arguments(List<? extends Type> types) {
    return types.isEmpty() ? "" : new TypeNames(true).add("[").list(types).add("]").text.toString();
  }

  private TypeNames type(Type type) {
    return switch (Types.unalias(type)) {
      case Basic basic -> add(TypePrinter.print(basic));
      case Named named -> qualifier(named.pkg()).unqualifiedName(named);
      case Pointer pointer -> add("*").type(pointer.element());
      case Slice slice -> add("[]").type(slice.element());
      case Array array -> add("[" + array.length() + "]").type(array.element());
      case MapType map -> add("map[").type(map.key()).add("]").type(map.element());
      case Channel channel -> channel(channel);
      case Signature signature -> add("func").signature(signature);
      case Struct struct -> braces("struct", struct.fields(), this::field);
      case Interface methods -> braces("interface", methods.methods(), this::method);
      default -> throw new IllegalArgumentException(type + " is not a concrete type");
    };
  }

  private TypeNames unqualifiedName(Named named) {
    add(named.name());
    List<Type> implicit = named.implicitTypeArguments();
    if (!implicit.isEmpty() || !named.typeArguments().isEmpty()) {
      // Type arguments are spelled in full even for reflect.
      boolean wasUnique = unique;
      unique = true;
      add("[").list(implicit);
      add(implicit.isEmpty() || named.typeArguments().isEmpty() ? "" : ";");
      list(named.typeArguments()).add("]");
      unique = wasUnique;
    }
    return unique && named.localNumber() > 0 ? add("·" + named.localNumber()) : this;
  }

  private TypeNames list(List<? extends Type> types) {
    for (int i = 0; i < types.size(); i++) {
      add(i > 0 ? "," : "").type(types.get(i));
    }
    return this;
  }

  private TypeNames channel(Channel channel) {
    return switch (channel.direction()) {
      case SEND -> add("chan<- ").type(channel.element());
      case RECEIVE -> add("<-chan ").type(channel.element());
      case BOTH ->
          Types.unalias(channel.element()) instanceof Channel inner
                  && inner.direction() == Channel.Direction.RECEIVE
              ? add("chan (").type(inner).add(")")
              : add("chan ").type(channel.element());
    };
  }

  private TypeNames signature(Signature signature) {
    variables(signature.parameters(), signature.variadic());
    return switch (signature.results().size()) {
      case 0 -> this;
      case 1 -> add(" ").type(signature.resultType());
      default -> add(" ").variables(signature.results(), false);
    };
  }

  private TypeNames variables(List<Variable> variables, boolean variadic) {
    add("(");
    for (int i = 0; i < variables.size(); i++) {
      Type type = variables.get(i).type();
      add(i > 0 ? ", " : "");
      if (variadic && i == variables.size() - 1) {
        add("...").type(((Slice) type.underlying()).element());
      } else {
        type(type);
      }
    }
    return add(")");
  }

  private <T> TypeNames braces(String keyword, List<T> members, Consumer<T> spell) {
    add(keyword).add(" {");
    for (int i = 0; i < members.size(); i++) {
      add(i > 0 ? "; " : " ");
      spell.accept(members.get(i));
    }
    return add(members.isEmpty() ? "}" : " }");
  }

  private void field(Field field) {
    if (!field.embedded() || !isNamedAfterItsType(field)) {
      qualifier(unique && !field.isExported() ? field.pkg() : null);
      add(field.name()).add(field.embedded() ? " = " : " ");
    }
    type(field.type());
    if (!field.tag().isEmpty()) {
      add(" ").add(new StringConstant(field.tag()).quoted());
    }
  }

  private boolean isNamedAfterItsType(Field field) {
    Type type = Types.dereference(field.type());
    if (!unique && (type instanceof Basic || type == Universe.ERROR)) {
      return TypePrinter.print(type).equals(field.name());
    }
    return type instanceof Named named
        && named.typeArguments().isEmpty()
        && named.localNumber() == 0
        && Names.same(named.pkg(), named.name(), field.pkg(), field.name());
  }

  private void method(Function method) {
    qualifier(method.isExported() ? null : method.pkg());
    add(method.name()).signature(method.signature());
  }

  private TypeNames qualifier(@Nullable GoPackage pkg) {
    if (pkg != null) {
      add(unique ? GoRelease.symbolPrefix(pkg.path()) : pkg.name()).add(".");
    }
    return this;
  }

  private TypeNames add(String part) {
    text.append(part);
    return this;
  }
}
