package jgo.nm.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import jgo.nm.api.Api.Declaration;
import jgo.nm.api.Api.Kind;
import jgo.objfile.export.ConstantTag;
import jgo.objfile.export.Container;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.ExportFile;
import jgo.objfile.export.Root;
import jgo.objfile.export.Section;

/** Lists the declarations in the export data of jgo and of gc. */
final class UnifiedApi {
  private static final String UNTYPED = "untyped ";

  private final Container container;
  private final int ownPackage;
  private final List<Declaration> declarations = new ArrayList<>();

  private UnifiedApi(Container container, int ownPackage) {
    this.container = container;
    this.ownPackage = ownPackage;
  }

  static Api read(Container container) {
    ElementReader root = container.root(Root.PUBLIC);
    UnifiedApi reader = new UnifiedApi(container, container.spelledPackage(root.reference()));
    for (int count = root.count(); count > 0; count--) {
      reader.add(root.reference());
      root.count();
    }
    ElementReader pkg = container.element(Section.PACKAGE, reader.ownPackage);
    pkg.text();
    return new Api(pkg.text(), reader.declarations);
  }

  /** gc also lists what the package's declarations lead to in other packages. */
  private void add(int index) {
    ElementReader header = container.element(Section.NAME, index);
    int pkg = container.spelledPackage(header.reference());
    String name = header.text();
    if (pkg != ownPackage || !GoSyntax.isExported(name) || name.contains("·")) {
      return;
    }
    UnifiedTypes types = new UnifiedTypes(container, ownPackage, index);
    ElementReader in = container.element(Section.DECLARATION, index);
    UnifiedTypes.skipPosition(in);
    types.readTypeParameters(in);
    String named = name + types.typeParameterList();
    switch (header.declarationKind()) {
      case CONSTANT -> addConstant(name, types.inline(in), in);
      case VARIABLE ->
          declarations.add(new Declaration(Kind.VAR, name, "var " + name + " " + types.inline(in)));
      case FUNCTION ->
          declarations.add(new Declaration(Kind.FUNC, name, "func " + named + types.signature(in)));
      case ALIAS ->
          declarations.add(
              new Declaration(
                  Kind.TYPE, name, "type " + named + " = " + types.type(in).declared()));
      case TYPE -> {
        declarations.add(
            new Declaration(Kind.TYPE, name, "type " + named + " " + types.type(in).declared()));
        addMethods(name, types, in);
      }
      case PREDECLARED -> throw ExportFile.damaged(container.file());
    }
  }

  private void addMethods(String type, UnifiedTypes types, ElementReader in) {
    for (int count = in.count(); count > 0; count--) {
      String name = UnifiedTypes.name(in);
      types.readTypeParameters(in);
      Declaration method = GoSyntax.method(type, types.parameter(in), name, types.signature(in));
      UnifiedTypes.skipPosition(in);
      if (GoSyntax.isExported(name)) {
        declarations.add(method);
      }
    }
  }

  private void addConstant(String name, String type, ElementReader in) {
    String value =
        in.bool()
            ? GoSyntax.complex(scalar(in, "float"), scalar(in, "float"))
            : scalar(in, type.replace(UNTYPED, ""));
    declarations.add(GoSyntax.constant(name, type.startsWith(UNTYPED) ? "" : type, value));
  }

  /** The literal of an untyped constant must show its kind. */
  private static String scalar(ElementReader in, String kind) {
    return switch (ConstantTag.ALL.get(in.count())) {
      case BOOL -> Boolean.toString(in.bool());
      case STRING -> GoSyntax.quote(in.bytes());
      case SMALL_INTEGER -> whole(BigInteger.valueOf(in.signed()), kind);
      case INTEGER -> whole(in.integer(), kind);
      case FRACTION ->
          GoSyntax.real(
              new BigDecimal(in.integer())
                  .divide(new BigDecimal(in.integer()), GoSyntax.PRECISION));
      case FLOAT -> in.text();
    };
  }

  private static String whole(BigInteger value, String kind) {
    if (kind.startsWith("float")) {
      return GoSyntax.real(new BigDecimal(value));
    }
    return kind.equals("rune") ? GoSyntax.rune(value) : value.toString();
  }
}
