package jgo.compile.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import jgo.compile.types.Alias;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Union;
import jgo.compile.types.Variable;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.Section;
import jgo.objfile.export.TypeTag;
import org.jspecify.annotations.Nullable;

/** Reads the types of one file, each at most once. Callers hold the importer's lock. */
final class TypeReader {
  /** How many items the mention of a type takes. */
  static final int TYPE_ITEMS = 2;

  private static final int NAME_ITEMS = 2;
  private static final int PLACE_ITEMS = 3;
  private static final Basic[] BASICS = Basic.values();
  private static final Channel.Direction[] DIRECTIONS = Channel.Direction.values();

  private final ImportedFile file;
  private final @Nullable Type[] known;

  TypeReader(ImportedFile file, int count) {
    this.file = file;
    this.known = new Type[count];
  }

  Type type(ElementReader in) {
    in.bool();
    return type(in.reference());
  }

  Type type(int index) {
    Type type = known[index];
    if (type == null) {
      type = define(file.container().element(Section.TYPE, index));
      known[index] = type;
    }
    return type;
  }

  List<Type> types(ElementReader in) {
    return types(in, in.count());
  }

  private List<Type> types(ElementReader in, int count) {
    Type[] types = new Type[count];
    for (int i = 0; i < count; i++) {
      types[i] = type(in);
    }
    return List.of(types);
  }

  Signature signature(
      ElementReader in,
      @Nullable Variable receiver,
      List<TypeParameter> receiverTypeParameters,
      List<TypeParameter> typeParameters) {
    return new Signature(
        receiver,
        receiverTypeParameters,
        typeParameters,
        variables(in, Variable.Kind.PARAMETER),
        variables(in, Variable.Kind.RESULT),
        in.bool());
  }

  private Signature signature(ElementReader in) {
    return signature(in, null, List.of(), List.of());
  }

  Variable variable(ElementReader in, Variable.Kind kind) {
    int position = file.position(in);
    GoPackage pkg = file.pkg(in);
    return new Variable(in.text(), pkg, position, kind, type(in));
  }

  private List<Variable> variables(ElementReader in, Variable.Kind kind) {
    Variable[] variables = new Variable[in.count()];
    for (int i = 0; i < variables.length; i++) {
      variables[i] = variable(in, kind);
    }
    return List.of(variables);
  }

  private Type define(ElementReader in) {
    return switch (TypeTag.ALL.get(in.count())) {
      case BASIC -> BASICS[in.count()];
      case NAMED -> named(in);
      case POINTER -> new Pointer(type(in));
      case SLICE -> new Slice(type(in));
      case ARRAY -> new Array(in.unsigned(), type(in));
      case CHANNEL -> new Channel(DIRECTIONS[in.count()], type(in));
      case MAP -> new MapType(type(in), type(in));
      case SIGNATURE -> signature(in);
      case STRUCT -> struct(in);
      case INTERFACE -> iface(in);
      case UNION -> union(in);
      case TUPLE -> new Tuple(types(in));
      case PARAMETER -> {
        int index = in.count();
        yield file.declaration(in.reference()).typeParameters(in.count()).get(index);
      }
    };
  }

  private Type named(ElementReader in) {
    Type declared = file.entity(in).type();
    List<Type> arguments = types(in);
    List<Type> implicit = types(in);
    if (arguments.isEmpty() && implicit.isEmpty()) {
      return declared;
    }
    return declared instanceof Alias alias
        ? alias.instantiate(arguments)
        : ((Named) declared).instantiate(implicit, arguments);
  }

  private Struct struct(ElementReader in) {
    Field[] fields = new Field[in.count()];
    for (int i = 0; i < fields.length; i++) {
      int position = file.position(in);
      GoPackage pkg = file.pkg(in);
      String name = in.text();
      Type type = type(in);
      byte[] tagBytes = in.bytes();
      String tag = tagBytes.length == 0 ? "" : new String(tagBytes, ISO_8859_1);
      fields[i] = new Field(name, pkg, type, in.bool(), tag, position);
    }
    return new Struct(List.of(fields));
  }

  private Interface iface(ElementReader in) {
    Function[] methods = new Function[in.count()];
    int embedded = in.count();
    if (methods.length == 0 && embedded == 0) {
      return Interface.EMPTY;
    }
    boolean implicit = methods.length == 0 && embedded == 1 && in.bool();
    for (int i = 0; i < methods.length; i++) {
      methods[i] = interfaceMethod(in);
    }
    return new Interface(List.of(methods), types(in, embedded), implicit);
  }

  /**
   * Leaves the signature for later. It may mention an instance whose argument embeds this very
   * interface, and interning that instance needs the interface to be defined.
   */
  private Function interfaceMethod(ElementReader in) {
    int position = file.position(in);
    GoPackage pkg = file.pkg(in);
    Function method = new Function(in.text(), pkg, position, false);
    ElementReader signature = in.fork();
    method.setLoader(file.later(() -> method.setSignature(signature(signature))));
    skipVariables(in);
    skipVariables(in);
    in.bool();
    return method;
  }

  private static void skipVariables(ElementReader in) {
    for (int count = in.count(); count > 0; count--) {
      in.skip((in.bool() ? PLACE_ITEMS : 0) + NAME_ITEMS + TYPE_ITEMS);
    }
  }

  private Union union(ElementReader in) {
    Union.Term[] terms = new Union.Term[in.count()];
    for (int i = 0; i < terms.length; i++) {
      terms[i] = new Union.Term(in.bool(), type(in));
    }
    return new Union(List.of(terms));
  }
}
