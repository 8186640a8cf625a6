package jgo.compile.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.types.Alias;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Union;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import jgo.objfile.export.ContainerWriter;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Section;
import jgo.objfile.export.TypeTag;

/**
 * Writes types. A type parameter's element names the declaration that owns it, so a type means the
 * same wherever it is mentioned, and the dictionaries' lists of derived types stay empty.
 */
final class TypeWriter {
  private final ContainerWriter container;
  private final NameWriter names;
  private final ExportWriter declarations;
  private final Map<Type, Integer> written = new IdentityHashMap<>();

  TypeWriter(ContainerWriter container, NameWriter names, ExportWriter declarations) {
    this.container = container;
    this.names = names;
    this.declarations = declarations;
  }

  /**
   * Introduces type parameters, before any type mentions them.
   *
   * @param member 0 for the declaration's own parameters, and i + 1 for those of its method i
   */
  void introduce(List<TypeParameter> parameters, int declaration, int member) {
    for (int i = 0; i < parameters.size(); i++) {
      ElementWriter out = container.element().code(TypeTag.PARAMETER).unsigned(i);
      out.reference(Section.DECLARATION, declaration).unsigned(member);
      written.put(parameters.get(i), out.intern(Section.TYPE));
    }
  }

  void type(ElementWriter out, Type type) {
    out.bool(false).reference(Section.TYPE, index(type));
  }

  void types(ElementWriter out, List<? extends Type> types) {
    out.unsigned(types.size());
    for (Type type : types) {
      type(out, type);
    }
  }

  /** Writes the parameters and results, but neither the receiver nor any type parameters. */
  void signature(ElementWriter out, Signature signature) {
    variables(out, signature.parameters());
    variables(out, signature.results());
    out.bool(signature.variadic());
  }

  void variable(ElementWriter out, Variable variable) {
    names.declared(out, variable);
    type(out, variable.type());
  }

  private void variables(ElementWriter out, List<Variable> variables) {
    out.unsigned(variables.size());
    for (Variable variable : variables) {
      variable(out, variable);
    }
  }

  int index(Type type) {
    Integer index = written.get(type);
    if (index == null) {
      if (type instanceof Alias alias && declarations.isLocal(alias)) {
        return index(alias.target());
      }
      ElementWriter out = container.element();
      define(out, type);
      index = out.intern(Section.TYPE);
      written.put(type, index);
    }
    return index;
  }

  private void define(ElementWriter out, Type type) {
    switch (type) {
      case Basic basic -> out.code(TypeTag.BASIC).code(basic);
      case Named named ->
          named(
              out,
              named.declaration(),
              named.typeArguments(),
              named == named.origin() ? List.of() : named.implicitTypeArguments());
      case Alias alias -> named(out, alias.declaration(), alias.typeArguments(), List.of());
      case Pointer pointer -> type(out.code(TypeTag.POINTER), pointer.element());
      case Slice slice -> type(out.code(TypeTag.SLICE), slice.element());
      case Array array -> type(out.code(TypeTag.ARRAY).unsigned(array.length()), array.element());
      case Channel channel ->
          type(out.code(TypeTag.CHANNEL).code(channel.direction()), channel.element());
      case MapType map -> {
        type(out.code(TypeTag.MAP), map.key());
        type(out, map.element());
      }
      case Signature signature -> signature(out.code(TypeTag.SIGNATURE), signature);
      case Struct struct -> struct(out.code(TypeTag.STRUCT), struct);
      case Interface iface -> iface(out.code(TypeTag.INTERFACE), iface);
      case Union union -> {
        out.code(TypeTag.UNION).unsigned(union.terms().size());
        for (Union.Term term : union.terms()) {
          type(out.bool(term.tilde()), term.type());
        }
      }
      case Tuple tuple -> types(out.code(TypeTag.TUPLE), tuple.types());
      case TypeParameter parameter ->
          throw new IllegalStateException("type parameter " + parameter + " is out of scope");
    }
  }

  private void named(ElementWriter out, TypeName name, List<Type> arguments, List<Type> implicit) {
    out.code(TypeTag.NAMED).reference(Section.DECLARATION, declarations.index(name));
    types(out, arguments);
    types(out, implicit);
  }

  private void struct(ElementWriter out, Struct struct) {
    out.unsigned(struct.fields().size());
    for (Field field : struct.fields()) {
      names.position(out, field.position());
      names.name(out, field.pkg(), field.name());
      type(out, field.type());
      out.bytes(field.tag().getBytes(ISO_8859_1)).bool(field.embedded());
    }
  }

  private void iface(ElementWriter out, Interface iface) {
    List<Function> methods = iface.explicitMethods();
    // Only the name can say what the underlying type of comparable means.
    List<Type> embedded =
        iface == Universe.COMPARABLE.underlying()
            ? List.of(Universe.COMPARABLE)
            : iface.embeddedTypes();
    out.unsigned(methods.size()).unsigned(embedded.size());
    if (methods.isEmpty() && embedded.size() == 1) {
      out.bool(iface.isImplicit());
    }
    for (Function method : methods) {
      names.declared(out, method);
      signature(out, method.signature());
    }
    for (Type type : embedded) {
      type(out, type);
    }
  }
}
