package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Declaration.ConstSpec;
import jgo.compile.syntax.Declaration.FunctionDeclaration;
import jgo.compile.syntax.Declaration.ImportSpec;
import jgo.compile.syntax.Declaration.TypeSpec;
import jgo.compile.syntax.Declaration.VarSpec;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.SourceFile;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.Syntax;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.Basic;
import jgo.compile.types.Const;
import jgo.compile.types.Deferred;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Struct;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Enters every package-level name in its scope, and every method in its type, unresolved. */
final class Collector extends Rules {
  /** The first release in which a go:build line sets a file's language version. */
  private static final int FILE_VERSIONS_SINCE = 21;

  private final Scope packageScope = new Scope(null, SourceMap.NONE);
  private final List<Definition> definitions = new ArrayList<>();
  private final Map<Function, Definition> methods = new LinkedHashMap<>();
  private final Map<SourceFile, String> buildVersions = new IdentityHashMap<>();
  private int oldestVersion = Integer.MAX_VALUE;

  Collector(Checker checker) {
    super(checker);
  }

  /** The package's definitions, in source order. */
  List<Definition> collect(Imports imports) {
    List<Scope> fileScopes = new ArrayList<>();
    if (checker.pkg.name().equals("_")) {
      error(checker.result.files().getFirst().packageName(), "invalid package name _");
    }
    for (SyntaxFile file : checker.result.files()) {
      noteVersion(file);
      if (!file.packageName().text().equals(checker.pkg.name())) {
        error(
            file.packagePosition(),
            "package %s; expected package %s",
            file.packageName(),
            checker.pkg.name());
        continue;
      }
      Scope scope = new Scope(packageScope, file.packagePosition());
      fileScopes.add(scope);
      for (Declaration declaration : file.declarations()) {
        switch (declaration) {
          case ImportSpec spec -> imports.declare(spec, scope);
          case ConstSpec spec -> constants(spec, scope);
          case VarSpec spec -> variables(spec, scope);
          case TypeSpec spec ->
              add(checker.declarations.typeDefinition(spec, scope), List.of(spec.name()));
          case FunctionDeclaration function -> function(function, scope);
        }
      }
    }
    fileScopes.forEach(imports::reportClashes);
    attachMethods();
    return definitions;
  }

  /** Null for a method of another package or of an interface. */
  @Nullable Definition definitionOf(Function method) {
    return method.pkg() == checker.pkg ? methods.get(method.origin()) : null;
  }

  private void noteVersion(SyntaxFile file) {
    int version = checker.options.languageVersion();
    if (file.buildVersion() != null) {
      buildVersions.put(file.source(), file.buildVersion());
      version =
          Math.max(
              Integer.parseInt(file.buildVersion().substring("go1.".length())),
              FILE_VERSIONS_SINCE);
      if (version > CheckOptions.LATEST_VERSION) {
        error(
            file.packageName(),
            "file requires newer Go version go1.%s (application built with go1.%s)",
            version,
            CheckOptions.LATEST_VERSION);
      }
    }
    checker.result.versions.put(file.source(), version);
    oldestVersion = Math.min(oldestVersion, version);
  }

  boolean isVersionAtLeast(int position, int version) {
    return version <= oldestVersion
        || version
            <= checker.result.versions.getOrDefault(
                checker.problems.sources().file(position), version);
  }

  /** Says that a version is needed, and what set an older one. */
  String requirement(int position, int version) {
    String declared = buildVersions.get(checker.problems.sources().file(position));
    String cause =
        declared != null
            ? "file declares //go:build " + declared
            : "-lang was set to go1." + checker.options.languageVersion() + "; check go.mod";
    return "requires go1." + version + " or later (" + cause + ")";
  }

  private void constants(ConstSpec spec, Scope scope) {
    checker.declarations.checkCounts(spec);
    for (int i = 0; i < spec.names().size(); i++) {
      Name name = spec.names().get(i);
      Const constant = new Const(name.text(), checker.pkg, name.position());
      Expression value = i < spec.values().size() ? spec.values().get(i) : null;
      add(new Definition(List.of(constant), spec, value, scope), List.of(name));
    }
  }

  private void variables(VarSpec spec, Scope scope) {
    List<Variable> variables = new ArrayList<>(spec.names().size());
    for (Name name : spec.names()) {
      variables.add(
          new Variable(
              name.text(), checker.pkg, name.position(), Variable.Kind.PACKAGE, Basic.INVALID));
    }
    if (variables.size() != spec.values().size()) {
      Expression value = spec.values().isEmpty() ? null : spec.values().getFirst();
      add(new Definition(variables, spec, value, scope), spec.names());
      return;
    }
    for (int i = 0; i < variables.size(); i++) {
      add(
          new Definition(List.of(variables.get(i)), spec, spec.values().get(i), scope),
          List.of(spec.names().get(i)));
    }
  }

  private void function(FunctionDeclaration syntax, Scope scope) {
    Name name = syntax.name();
    Function function = new Function(name.text(), checker.pkg, name.position(), false);
    Definition definition = new Definition(List.of(function), syntax, null, scope);
    if (syntax.receiver() != null) {
      methods.put(function, definition);
      function.setLoader(new Deferred(this, () -> checker.declarations.resolve(definition)));
    } else if (isEntryPoint(name)) {
      if (!syntax.typeParameters().isEmpty()) {
        error(
            syntax.typeParameters().getFirst().position(),
            "func %s must have no type parameters",
            name);
      }
      if (!syntax.type().parameters().isEmpty() || !syntax.type().results().isEmpty()) {
        error(name, "func %s must have no arguments and no return values", name);
      }
    }
    if (syntax.receiver() == null && !name.text().equals("init")) {
      add(definition, List.of(name));
      return;
    }
    if (syntax.receiver() == null && syntax.body() == null) {
      error(name, "func init must have a body");
    }
    checker.result.definitions.put(name.id(), function);
    definitions.add(definition);
  }

  private boolean isEntryPoint(Name name) {
    return name.text().equals("init")
        || name.text().equals("main") && checker.pkg.name().equals("main");
  }

  private void add(Definition definition, List<Name> names) {
    definitions.add(definition);
    for (int i = 0; i < names.size(); i++) {
      Name name = names.get(i);
      Binding binding = new Binding(definition.entities.get(i));
      binding.definition = definition;
      checker.result.definitions.put(name.id(), binding.entity);
      if (isEntryPoint(name) && !(binding.entity instanceof Function)) {
        error(name, "cannot declare %s - must be func", name);
      } else if (checker.declarations.declare(packageScope, binding)) {
        checker.pkg.declare(binding.entity);
      }
    }
  }

  private void attachMethods() {
    Map<Named, Map<String, Function>> byType = new LinkedHashMap<>();
    methods.forEach(
        (method, definition) -> {
          Named base = receiverBase((FunctionDeclaration) definition.syntax, method);
          if (base == null || method.name().equals("_")) {
            return;
          }
          Function other =
              byType
                  .computeIfAbsent(base, _ -> new LinkedHashMap<>())
                  .putIfAbsent(method.name(), method);
          if (other != null) {
            error(
                method.position(),
                "method %s.%s already declared at %s",
                base.name(),
                method,
                place(other.position()));
          }
        });
    byType.forEach(
        (base, declared) -> {
          base.setMethods(List.copyOf(declared.values()));
          checker.later(() -> checkFieldNames(base, declared));
        });
  }

  /** Follows the receiver through aliases by syntax alone, since nothing is resolved yet. */
  private @Nullable Named receiverBase(FunctionDeclaration syntax, Function method) {
    Set<Definition> passed = new HashSet<>();
    Expression type = syntax.receiver().type();
    while (true) {
      type = Syntax.unparen(type);
      if (type instanceof Unary unary && unary.operator() == Operator.STAR) {
        if (method.hasPointerReceiver()) {
          return null;
        }
        method.setPointerReceiver();
        type = unary.operand();
      } else if (type instanceof Index index && passed.isEmpty()) {
        type = index.operand();
      } else {
        Binding binding = type instanceof Name name ? packageScope.lookupHere(name.text()) : null;
        if (binding == null
            || !(binding.definition.syntax instanceof TypeSpec spec)
            || !passed.add(binding.definition)) {
          return null;
        }
        if (!spec.alias()) {
          return (Named) binding.entity.type();
        }
        type = spec.type();
      }
    }
  }

  private void checkFieldNames(Named base, Map<String, Function> declared) {
    if (base.underlying() instanceof Struct struct) {
      for (Field field : struct.fields()) {
        Function method = declared.get(field.name());
        if (method != null && Names.same(field.pkg(), field.name(), method.pkg(), method.name())) {
          String note = note(field.position(), "other declaration of %s", method);
          error(method.position(), "field and method with the same name %s%s", method, note);
        }
      }
    }
  }
}
