package jgo.nm.api;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import jgo.nm.api.GoSyntax.Parameter;
import jgo.objfile.export.Container;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.ExportFile;
import jgo.objfile.export.Section;
import jgo.objfile.export.TypeTag;

/** Spells the types in one declaration of unified export data. */
final class UnifiedTypes {
  /** The predeclared types by their numbers, from 1. */
  private static final List<String> BASICS =
      List.of(
          """
          bool,int,int8,int16,int32,int64,uint,uint8,uint16,uint32,uint64,uintptr,float32,float64,\
          complex64,complex128,string,unsafe.Pointer,untyped bool,untyped int,untyped rune,\
          untyped float,untyped complex,untyped string,untyped nil\
          """
              .split(","));

  private static final int SEND_ONLY = 1;
  private static final int RECEIVE_ONLY = 2;

  private final Container container;
  private final int ownPackage;

  /** A reader at each type parameter's constraint. */
  private final List<ElementReader> constraints = new ArrayList<>();

  /** gc names the types that mention type parameters by their places in this list. */
  private final List<Integer> derived = new ArrayList<>();

  private final List<String> typeParameters = new ArrayList<>();

  UnifiedTypes(Container container, int ownPackage, int declaration) {
    this.container = container;
    this.ownPackage = ownPackage;
    ElementReader dictionary = container.element(Section.DICTIONARY, declaration);
    dictionary.count();
    for (int count = dictionary.count(); count > 0; count--) {
      constraints.add(dictionary.fork());
      dictionary.skip(2);
    }
    for (int count = dictionary.count(); count > 0; count--) {
      derived.add(dictionary.reference());
    }
  }

  static void skipPosition(ElementReader in) {
    in.skip(in.bool() ? 3 : 0);
  }

  /** Reads a position, a package and a name, and returns the name. */
  static String name(ElementReader in) {
    skipPosition(in);
    in.reference();
    return in.text();
  }

  /** Reads the names by which the types that follow know the type parameters. */
  void readTypeParameters(ElementReader in) {
    typeParameters.clear();
    constraints.forEach(_ -> typeParameters.add(name(in)));
  }

  /** Returns the type parameters and their constraints in brackets, or nothing. */
  String typeParameterList() {
    StringJoiner list = new StringJoiner(", ", "[", "]").setEmptyValue("");
    for (int i = 0; i < constraints.size(); i++) {
      list.add(typeParameters.get(i) + " " + inline(constraints.get(i).fork()));
    }
    return list.toString();
  }

  String inline(ElementReader in) {
    return type(in).inline();
  }

  TypeText type(ElementReader mention) {
    ElementReader in =
        container.element(
            Section.TYPE, mention.bool() ? derived.get(mention.count()) : mention.reference());
    return switch (TypeTag.ALL.get(in.count())) {
      case BASIC -> new TypeText(BASICS.get(in.count() - 1));
      case NAMED -> new TypeText(named(in));
      case POINTER -> new TypeText("*" + inline(in));
      case SLICE -> new TypeText("[]" + inline(in));
      case ARRAY -> new TypeText("[" + in.unsigned() + "]" + inline(in));
      case CHANNEL -> {
        int direction = in.count();
        yield new TypeText(
            GoSyntax.channel(direction != RECEIVE_ONLY, direction != SEND_ONLY, inline(in)));
      }
      case MAP -> new TypeText("map[" + inline(in) + "]" + inline(in));
      case SIGNATURE -> new TypeText("func" + signature(in));
      case STRUCT -> TypeText.struct(repeat(in.count(), () -> field(in)));
      case INTERFACE -> iface(in);
      case UNION ->
          new TypeText(
              String.join(" | ", repeat(in.count(), () -> (in.bool() ? "~" : "") + inline(in))));
      case PARAMETER -> new TypeText(typeParameters.get(in.count()));
      case TUPLE -> throw ExportFile.damaged(container.file());
    };
  }

  String signature(ElementReader in) {
    List<Parameter> parameters = repeat(in.count(), () -> parameter(in));
    List<Parameter> results = repeat(in.count(), () -> parameter(in));
    if (in.bool()) {
      Parameter last = parameters.remove(parameters.size() - 1);
      parameters.add(new Parameter(last.name(), "..." + last.type().substring("[]".length())));
    }
    return GoSyntax.signature(parameters, results);
  }

  /** gc makes up names for parameters that have none, which no identifier could have. */
  Parameter parameter(ElementReader in) {
    String name = name(in);
    return new Parameter(name.startsWith("~") || name.startsWith("#") ? "" : name, inline(in));
  }

  private String named(ElementReader in) {
    ElementReader declaration = container.element(Section.NAME, in.reference());
    String name = qualifier(container.spelledPackage(declaration.reference())) + declaration.text();
    List<String> arguments = repeat(in.count(), () -> inline(in));
    return arguments.isEmpty() ? name : name + "[" + String.join(", ", arguments) + "]";
  }

  private String qualifier(int pkg) {
    ElementReader in = container.element(Section.PACKAGE, pkg);
    String path = in.text();
    if (pkg == ownPackage || path.equals("builtin")) {
      return "";
    }
    return (path.equals("unsafe") ? path : in.text()) + ".";
  }

  private TypeText.Member field(ElementReader in) {
    String name = name(in);
    String type = inline(in);
    byte[] tag = in.bytes();
    return TypeText.Member.field(name, in.bool(), type, tag.length == 0 ? "" : GoSyntax.quote(tag));
  }

  private TypeText iface(ElementReader in) {
    int methodCount = in.count();
    int embeddedCount = in.count();
    if (methodCount == 0 && embeddedCount == 1 && in.bool()) {
      return type(in);
    }
    List<TypeText.Member> members =
        repeat(
            methodCount,
            () -> {
              String name = name(in);
              return new TypeText.Member(name + signature(in), GoSyntax.isExported(name));
            });
    members.addAll(repeat(embeddedCount, () -> new TypeText.Member(inline(in), true)));
    return TypeText.iface(members);
  }

  private static <T> List<T> repeat(int count, Supplier<T> read) {
    List<T> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(read.get());
    }
    return items;
  }
}
