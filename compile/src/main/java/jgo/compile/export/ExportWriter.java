package jgo.compile.export;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.PackageCode.VariableCode;
import jgo.compile.types.Alias;
import jgo.compile.types.Const;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import jgo.objfile.export.ContainerWriter;
import jgo.objfile.export.DeclarationKind;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Root;
import jgo.objfile.export.Section;
import org.jspecify.annotations.Nullable;

/**
 * Writes a package's exported declarations and everything that they lead to. The package's own
 * declarations are encoded here; those of other packages are copied from the imports' data.
 */
public final class ExportWriter {
  /** Joins the name of a type that a function declares to its number. */
  static final char LOCAL_MARK = '·';

  private final ExportedCode exported;
  private final GoPackage self;
  private final Imports imports;
  private final ContainerWriter container = new ContainerWriter();
  private final NameWriter names;
  private final TypeWriter types;
  private final FunctionWriter functions;
  private final List<Runnable> methodTables = new ArrayList<>();
  private final Map<Variable, @Nullable String> linknames = new IdentityHashMap<>();
  private final Map<Entity, Integer> indexes = new IdentityHashMap<>();
  private final Map<String, Integer> packageLevel = new TreeMap<>();

  private ExportWriter(
      ExportedCode exported, Imports imports, SourceMap sources, UnaryOperator<String> fileName) {
    this.exported = exported;
    this.self = exported.code().pkg();
    this.imports = imports;
    this.names = new NameWriter(container, self, sources, fileName);
    this.types = new TypeWriter(container, names, this);
    this.functions = new FunctionWriter(exported, container, names, types, this);
    for (VariableCode code : exported.code().variables()) {
      linknames.put(code.variable(), code.linkname());
    }
  }

  /** Writes the data; {@code ownFileName} rewrites the names of the package's own source files. */
  public static ExportData write(
      ExportedCode exported,
      Imports imports,
      SourceMap sources,
      UnaryOperator<String> ownFileName) {
    byte[] bytes = new ExportWriter(exported, imports, sources, ownFileName).writePackage();
    return new ExportData(bytes, ContainerWriter.fingerprint(bytes));
  }

  private byte[] writePackage() {
    ElementWriter root = container.element().reference(Section.PACKAGE, names.pkg(self));
    for (String name : self.names()) {
      if (Names.isExported(name)) {
        index(Objects.requireNonNull(self.lookup(name)));
      }
    }
    container.writeDeclarations();
    methodTables.forEach(Runnable::run);
    root.unsigned(packageLevel.size());
    for (int index : packageLevel.values()) {
      root.reference(Section.DECLARATION, index).unsigned(0);
    }
    root.store(Section.META, Root.PUBLIC.ordinal());

    Set<String> symbols = new TreeSet<>(exported.instances());
    ElementWriter instances = container.element().unsigned(symbols.size());
    symbols.forEach(instances::text);
    instances.store(Section.META, Root.INSTANCES.ordinal());
    return container.finish();
  }

  /** Returns the number of an entity's declaration, which is then sure to be written. */
  int index(Entity entity) {
    Integer index = indexes.get(entity);
    if (index == null) {
      index = declare(entity);
      indexes.put(entity, index);
    }
    return index;
  }

  /** Tells whether a function declares the alias, whose name then means nothing to importers. */
  boolean isLocal(Alias alias) {
    TypeName name = alias.declaration();
    return name.pkg() == self && self.lookup(name.name()) != name;
  }

  /** Notes that an exported body calls or names a method. */
  void mentionMethod(@Nullable GoPackage pkg, String name) {
    if (pkg == self) {
      functions.mention(name);
    }
  }

  private int declare(Entity entity) {
    GoPackage pkg = entity.pkg();
    if (pkg != self && pkg != null && pkg != Universe.UNSAFE) {
      return imports.declarationOf(entity).copyTo(container);
    }
    int local =
        entity instanceof TypeName && entity.type() instanceof Named named
            ? named.localNumber()
            : 0;
    String name = local == 0 ? entity.name() : entity.name() + LOCAL_MARK + local;
    int index =
        container.declare(
            names.pkg(pkg), name, kind(entity), number -> new Declaration(number).write(entity));
    if (pkg == self && local == 0) {
      packageLevel.put(name, index);
    }
    return index;
  }

  private DeclarationKind kind(Entity entity) {
    if (entity.pkg() != self) {
      return DeclarationKind.PREDECLARED;
    }
    return switch (entity) {
      case Const _ -> DeclarationKind.CONSTANT;
      case Variable _ -> DeclarationKind.VARIABLE;
      case Function _ -> DeclarationKind.FUNCTION;
      default -> entity.type() instanceof Alias ? DeclarationKind.ALIAS : DeclarationKind.TYPE;
    };
  }

  /**
   * Returns the underlying type, but keeps byte, rune and any, which Go's tools show as written.
   */
  private static Type spelledUnderlying(Type type) {
    return switch (type) {
      case Named named -> spelledUnderlying(Objects.requireNonNull(named.definition()));
      case Alias alias when alias.declaration().pkg() != null -> spelledUnderlying(alias.target());
      default -> type;
    };
  }

  /** The elements of one declaration, which {@link ImportedDeclaration} reads. */
  private final class Declaration {
    private final int index;
    private final ElementWriter out = container.element();
    private final ElementWriter extension = container.element();
    private List<TypeParameter> typeParameters = List.of();
    private List<TypeParameter> implicitParameters = List.of();

    Declaration(int index) {
      this.index = index;
    }

    void write(Entity entity) {
      if (entity.pkg() == self) {
        names.position(out, entity.position());
        describe(entity);
      }
      ElementWriter dictionary = container.element().unsigned(implicitParameters.size());
      dictionary.unsigned(typeParameters.size());
      for (TypeParameter parameter : typeParameters) {
        types.type(dictionary, parameter.constraint());
      }
      types.types(dictionary.unsigned(0), implicitParameters);
      out.store(Section.DECLARATION, index);
      extension.store(Section.EXTENSION, index);
      dictionary.store(Section.DICTIONARY, index);
    }

    private void describe(Entity entity) {
      if (entity instanceof Const constant) {
        types.type(out, constant.type());
        ConstantCodec.write(out, constant.value());
      } else if (entity instanceof Variable variable) {
        types.type(out, variable.type());
        extension.optionalText(linknames.get(variable));
      } else if (entity instanceof Function function) {
        typeParameters(function.signature().typeParameters(), 0);
        types.signature(out, function.signature());
        extension.reference(Section.BODY, functions.facts(function));
      } else if (entity.type() instanceof Alias alias) {
        typeParameters(alias.typeParameters(), 0);
        types.type(out, alias.target());
      } else {
        definedType((Named) entity.type());
      }
    }

    private void definedType(Named named) {
      implicitParameters = named.implicitTypeParameters();
      typeParameters(named.typeParameters(), 0);
      types.type(out, spelledUnderlying(named));
      List<Function> methods = new ArrayList<>(named.methods());
      methods.removeIf(method -> method.name().equals("_"));
      out.unsigned(methods.size());
      int[] offsets = new int[methods.size()];
      for (int i = 0; i < methods.size(); i++) {
        Function method = methods.get(i);
        Signature signature = method.signature();
        offsets[i] = out.offset();
        names.declared(out, method);
        typeParameters(signature.receiverTypeParameters(), i + 1);
        types.variable(out, Objects.requireNonNull(signature.receiver()));
        types.signature(out, signature);
        names.position(out, SourceMap.NONE);
        functions.addMethod(method);
      }
      methodTables.add(() -> methodTable(methods, offsets));
    }

    /** Runs last, when it is known which methods need their bodies. */
    private void methodTable(List<Function> methods, int[] offsets) {
      for (int i = 0; i < offsets.length; i++) {
        extension.unsigned(offsets[i]).bool(methods.get(i).hasPointerReceiver());
        extension.reference(Section.BODY, functions.facts(methods.get(i)));
      }
      extension.store(Section.EXTENSION, index);
    }

    private void typeParameters(List<TypeParameter> parameters, int member) {
      if (member == 0) {
        typeParameters = parameters;
      }
      types.introduce(parameters, index, member);
      for (TypeParameter parameter : parameters) {
        names.declared(out, parameter.declaration());
      }
    }
  }
}
