package jgo.compile.check;

import com.google.common.io.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Declaration.ImportSpec;
import jgo.compile.syntax.Literals;
import jgo.compile.types.Entity;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Names;
import jgo.compile.types.PackageName;
import jgo.compile.types.Universe;
import org.jspecify.annotations.Nullable;

/** Import declarations. */
final class Imports extends Rules {

  private final Importer importer;
  private final List<Binding> imports = new ArrayList<>();
  private final Set<GoPackage> packages = new LinkedHashSet<>();

  Imports(Checker checker, Importer importer) {
    super(checker);
    this.importer = importer;
  }

  void declare(ImportSpec spec, Scope fileScope) {
    if (spec.path() == null) {
      return;
    }
    String path = Literals.string(spec.path().text()).text();
    String fault = pathFault(path);
    if (fault != null) {
      error(spec.path(), "invalid import path (%s)", fault);
      return;
    }
    GoPackage imported = load(spec, path);
    String name = spec.name() != null ? spec.name().text() : imported.name();
    if (name.equals("init")) {
      error(spec.position(), "cannot import package as init - init must be a func");
      return;
    }
    Binding binding = new Binding(new PackageName(name, checker.pkg, spec.position(), imported));
    binding.used = name.equals("_") || checker.selectors.isMissing(imported);
    imports.add(binding);
    if (spec.name() != null) {
      checker.result.definitions.put(spec.name().id(), binding.entity);
    }
    if (name.equals(".")) {
      declareAll(imported, binding, fileScope);
    } else {
      checker.declarations.declare(fileScope, binding);
    }
  }

  private static @Nullable String pathFault(String path) {
    for (int rune : path.codePoints().toArray()) {
      if (rune == ' '
          || !StringConstant.isPrintable(rune)
          || "!\"#$%&'()*,:;<=>?[\\]^{|}`\uFFFD".indexOf(rune) >= 0) {
        String shown =
            StringConstant.isPrintable(rune) ? " '" + Character.toString(rune) + "'" : "";
        return String.format("invalid character U+%04X%s", rune, shown);
      }
    }
    return path.isEmpty() ? "empty string" : null;
  }

  private GoPackage load(ImportSpec spec, String path) {
    try {
      requireCanonical(path);
      GoPackage imported = path.equals("unsafe") ? Universe.UNSAFE : importer.importPackage(path);
      if (packages.add(imported)) {
        checker.pkg.setImports(List.copyOf(packages));
      }
      return imported;
    } catch (Importer.NotFound e) {
      error(spec.path(), "could not import %s (%s)", path, e.getMessage());
      GoPackage standIn = new GoPackage(path, path.substring(path.lastIndexOf('/') + 1));
      checker.selectors.noteMissing(standIn);
      return standIn;
    }
  }

  private static void requireCanonical(String path) throws Importer.NotFound {
    if (path.startsWith("/")) {
      throw new Importer.NotFound("import path cannot be absolute path");
    }
    String clean = Files.simplifyPath(path);
    if (!path.startsWith(".") && !clean.equals(path)) {
      throw new Importer.NotFound(
          "non-canonical import path \"" + path + "\" (should be \"" + clean + "\")");
    }
  }

  private void declareAll(GoPackage imported, Binding dot, Scope fileScope) {
    for (String name : imported.names()) {
      Entity entity = Names.isExported(name) ? imported.lookup(name) : null;
      if (entity != null) {
        Binding binding = new Binding(entity);
        binding.importedBy = dot;
        Binding other = fileScope.add(binding);
        if (other != null) {
          String note = note(other.entity.position(), "other declaration of %s", name);
          error(dot.entity.position(), "%s redeclared in this block%s", name, note);
        }
      }
    }
  }

  /** No name may be declared in both a file's block and the package's. */
  void reportClashes(Scope fileScope) {
    for (Binding binding : fileScope.bindings()) {
      Binding clash = fileScope.parent.lookupHere(binding.entity.name());
      if (clash != null) {
        Binding imported = binding.importedBy != null ? binding.importedBy : binding;
        GoPackage from = ((PackageName) imported.entity).imported();
        error(
            clash.entity.position(),
            "%s already declared through %s of package %s (\"%s\")%s",
            clash.entity,
            imported == binding ? "import" : "dot-import",
            from.name(),
            from.path(),
            note(binding.entity.position(), "other declaration of %s", binding.entity));
      }
    }
  }

  void reportUnused() {
    for (Binding binding : imports) {
      if (!binding.used) {
        String path = ((PackageName) binding.entity).imported().path();
        String name = binding.entity.name();
        boolean obvious =
            name.equals(".") || name.equals(path.substring(path.lastIndexOf('/') + 1));
        error(
            binding.entity.position(),
            "\"%s\" imported%s and not used",
            path,
            obvious ? "" : " as " + name);
      }
    }
  }
}
