package jgo.compile.export;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Objects;
import jgo.compile.types.Alias;
import jgo.compile.types.Const;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Named;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import jgo.objfile.export.ContainerWriter;
import jgo.objfile.export.DeclarationKind;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.Section;
import org.jspecify.annotations.Nullable;

/**
 * A declaration in export data, decoded piece by piece as it is needed. No piece forces another
 * declaration's definition, which is what lets declarations refer to each other in cycles. All
 * decoding happens under the importer's lock.
 */
final class ImportedDeclaration {
  private final ImportedFile file;
  private final int index;
  private final @Nullable GoPackage pkg;
  private final String name;
  private final DeclarationKind kind;
  private @Nullable Entity entity;
  private List<TypeParameter> typeParameters = List.of();

  /** Has read the declaration's position and type parameters; null until they are needed. */
  private @Nullable ElementReader rest;

  private int position;

  ImportedDeclaration(
      ImportedFile file, int index, @Nullable GoPackage pkg, String name, DeclarationKind kind) {
    this.file = file;
    this.index = index;
    this.pkg = pkg;
    this.name = name;
    this.kind = kind;
  }

  @Nullable GoPackage pkg() {
    return pkg;
  }

  /** Returns the name, which for a local type includes its number. */
  String name() {
    return name;
  }

  int copyTo(ContainerWriter target) {
    return target.copyDeclaration(file.container(), index);
  }

  @Nullable String linkname() {
    return element(Section.EXTENSION).optionalText();
  }

  Entity entity() {
    if (entity == null) {
      entity = decode();
      file.imports().register(entity, this);
    }
    return entity;
  }

  /** Returns the declaration's own type parameters for 0, and those of its method i for i + 1. */
  List<TypeParameter> typeParameters(int member) {
    if (member == 0) {
      open();
      return typeParameters;
    }
    Function method = ((Named) entity().type()).methods().get(member - 1);
    return file.imports().function(method).receiverTypeParameters();
  }

  private Entity decode() {
    return switch (kind) {
      case PREDECLARED ->
          Objects.requireNonNull(pkg == null ? Universe.lookup(name) : pkg.lookup(name));
      case CONSTANT -> {
        ElementReader in = open();
        yield new Const(name, pkg, position, file.types().type(in), ConstantCodec.read(in));
      }
      case VARIABLE -> {
        Type type = file.types().type(open());
        yield new Variable(name, pkg, position, Variable.Kind.PACKAGE, type);
      }
      case ALIAS -> {
        // Interning an instance compares interfaces, whose methods may lead back to this alias.
        Type target = file.types().type(open().fork());
        yield entity != null
            ? entity
            : new Alias(new TypeName(name, pkg, position), typeParameters, target).declaration();
      }
      case FUNCTION -> function();
      case TYPE -> definedType();
    };
  }

  private ElementReader open() {
    if (rest == null) {
      rest = element(Section.DECLARATION);
      position = file.position(rest);
      if (kind != DeclarationKind.CONSTANT && kind != DeclarationKind.VARIABLE) {
        readTypeParameters(rest);
      }
    }
    return rest;
  }

  private void readTypeParameters(ElementReader in) {
    ElementReader dictionary = element(Section.DICTIONARY);
    dictionary.count();
    typeParameters = newTypeParameters(in, dictionary.count());
    for (TypeParameter parameter : typeParameters) {
      dictionary.bool();
      int constraint = dictionary.reference();
      parameter.setLoader(file.later(() -> parameter.setConstraint(file.types().type(constraint))));
    }
  }

  private List<TypeParameter> newTypeParameters(ElementReader in, int count) {
    TypeParameter[] parameters = new TypeParameter[count];
    for (int i = 0; i < count; i++) {
      int declared = file.position(in);
      GoPackage owner = file.pkg(in);
      parameters[i] = new TypeParameter(new TypeName(in.text(), owner, declared), i);
    }
    return List.of(parameters);
  }

  private Function function() {
    ElementReader in = open();
    Function function = new Function(name, pkg, position, false);
    function.setLoader(
        file.later(
            () ->
                function.setSignature(
                    file.types().signature(in, null, List.of(), typeParameters))));
    int facts = element(Section.EXTENSION).reference();
    file.imports().register(function, new ImportedFunction(file, facts, List.of()));
    return function;
  }

  private TypeName definedType() {
    ElementReader in = open();
    int mark = name.indexOf(ExportWriter.LOCAL_MARK);
    Named named = new Named(new TypeName(mark < 0 ? name : name.substring(0, mark), pkg, position));
    if (mark >= 0) {
      named.setLocal(Integer.parseInt(name.substring(mark + 1)), implicitTypeParameters());
    }
    named.setLoader(file.later(() -> define(named, in)));
    return named.declaration();
  }

  private List<TypeParameter> implicitTypeParameters() {
    ElementReader dictionary = element(Section.DICTIONARY);
    dictionary.count();
    dictionary.skip(dictionary.count() * TypeReader.TYPE_ITEMS);
    dictionary.count();
    return Lists.transform(file.types().types(dictionary), TypeParameter.class::cast);
  }

  private void define(Named named, ElementReader in) {
    named.setTypeParameters(typeParameters);
    named.setDefinition(file.types().type(in));
    Function[] methods = new Function[in.count()];
    ElementReader extension = element(Section.EXTENSION);
    for (int i = 0; i < methods.length; i++) {
      methods[i] = method(in.at(extension.count()), extension.bool(), extension.reference());
    }
    named.setMethods(List.of(methods));
  }

  private Function method(ElementReader in, boolean pointerReceiver, int facts) {
    int declared = file.position(in);
    GoPackage owner = file.pkg(in);
    Function method = new Function(in.text(), owner, declared, pointerReceiver);
    List<TypeParameter> parameters = newTypeParameters(in, typeParameters.size());
    for (TypeParameter parameter : parameters) {
      parameter.setLoader(file.later(() -> inheritConstraint(parameter, parameters)));
    }
    method.setLoader(
        file.later(
            () -> {
              Variable receiver = file.types().variable(in, Variable.Kind.RECEIVER);
              method.setSignature(file.types().signature(in, receiver, parameters, List.of()));
            }));
    file.imports().register(method, new ImportedFunction(file, facts, parameters));
    return method;
  }

  private void inheritConstraint(TypeParameter parameter, List<TypeParameter> parameters) {
    Type constraint = typeParameters.get(parameter.index()).constraint();
    parameter.setConstraint(new Substitution(typeParameters, parameters).apply(constraint));
  }

  private ElementReader element(Section section) {
    return file.container().element(section, index);
  }
}
