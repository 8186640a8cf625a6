package jgo.compile.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Declaration.FunctionDeclaration;
import jgo.compile.syntax.Declaration.ImportSpec;
import jgo.compile.syntax.Declaration.VarSpec;
import jgo.compile.syntax.Directive;
import jgo.compile.syntax.Literals;
import jgo.compile.syntax.Pragma;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.Variable;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/** Where each {@code //go:} directive may stand, and what it must say. */
final class DirectiveRules extends Rules {
  private static final Set<String> CGO_VERBS =
      Set.of(
          "cgo_export_static",
          "cgo_export_dynamic",
          "cgo_import_static",
          "cgo_import_dynamic",
          "cgo_ldflag",
          "cgo_dynamic_linker");

  /** The verbs that are neither pragmas nor cgo's, but that the standard library may use. */
  private static final Set<String> OTHER_VERBS =
      Set.of("build", "embed", "fix", "generate", "linkname", "wasmexport", "wasmimport");

  private final List<Declaration> locals = new ArrayList<>();

  DirectiveRules(Checker checker) {
    super(checker);
  }

  /** The checks that need no types. */
  void checkSpelling() {
    for (SyntaxFile file : checker.result.files()) {
      for (Directive directive : file.directives()) {
        String fault = fault(file, directive);
        if (fault != null) {
          error(directive.position(), "%s", fault);
        }
      }
      file.strayDirectives().forEach(directive -> requirePlace(directive, null));
    }
  }

  private @Nullable String fault(SyntaxFile file, Directive directive) {
    String verb = directive.verb();
    Pragma pragma = directive.pragma();
    int words = directive.words().size();
    boolean standard = checker.options.standard();
    if (verb.equals("linkname") && (words < 1 || words > 2) && !directive.rest().isEmpty()) {
      return "usage: //go:linkname localname [linkname]";
    }
    if (verb.equals("embed") && (words == 0 || directive.unquotedWords() == null)) {
      return words == 0
          ? "usage: //go:embed pattern..."
          : "invalid quoted string in //go:embed: " + directive.rest();
    }
    if (verb.equals("cgo_import_dynamic") && words >= 3) {
      // Anyone may use this form, but the name reaches a linker's command line.
      String library = directive.words().get(2).replace("\"", "");
      return library.matches("([\\w./\\P{ASCII}][\\w./+=,@$:\\\\\\-\\P{ASCII}]*)?")
          ? null
          : "invalid library name \"" + library + "\" in cgo_import_dynamic directive";
    }
    if (verb.startsWith("cgo_")
        && !standard
        && !file.source().name().matches("(.*[/\\\\])?_cgo_[^/\\\\]*")) {
      return ("//go:" + verb + " " + directive.rest()).strip()
          + " only allowed in cgo-generated code";
    }
    if (pragma != null && pragma.isRuntimeOnly() && !checker.options.runtime()) {
      return "//go:" + verb + " only allowed in runtime";
    }
    if (pragma == Pragma.UINTPTRKEEPALIVE && !standard) {
      return "//go:" + verb + " is only allowed in the standard library";
    }
    if (pragma == null && standard && !CGO_VERBS.contains(verb) && !OTHER_VERBS.contains(verb)) {
      return "//go:" + verb + " is not allowed in the standard library";
    }
    return null;
  }

  private void requirePlace(Directive directive, @Nullable Declaration declaration) {
    String verb = directive.verb();
    boolean onFunction = declaration instanceof FunctionDeclaration;
    if (verb.equals("build") || directive.pragma() != null && !onFunction) {
      error(directive.position(), "misplaced compiler directive");
    } else if (verb.equals("embed") && !(declaration instanceof VarSpec)) {
      error(directive.position(), "misplaced go:embed directive");
    }
  }

  void noteLocal(Declaration declaration) {
    locals.add(declaration);
  }

  private void checkLocal(Declaration declaration) {
    for (Directive directive : declaration.directives()) {
      requirePlace(directive, declaration);
      if (directive.verb().equals("embed") && declaration instanceof VarSpec) {
        error(directive.position(), "go:embed cannot apply to var inside func");
      }
    }
  }

  /** The checks on a package whose types are right. */
  void checkUses() {
    locals.forEach(this::checkLocal);
    for (SyntaxFile file : checker.result.files()) {
      for (Directive directive : file.directives()) {
        if (directive.verb().equals("linkname") && !directive.rest().isEmpty()) {
          linkname(file, directive);
        }
      }
    }
    for (SyntaxFile file : checker.result.files()) {
      for (Declaration declaration : file.declarations()) {
        for (Directive directive : declaration.directives()) {
          requirePlace(directive, declaration);
          if (directive.verb().equals("embed") && declaration instanceof VarSpec spec) {
            embed(file, directive, spec);
          }
        }
      }
    }
  }

  /** Needs the results of {@link #checkUses}. */
  void checkFunctions() {
    for (SyntaxFile file : checker.result.files()) {
      for (Declaration declaration : file.declarations()) {
        if (declaration instanceof FunctionDeclaration function) {
          function(function);
        }
      }
    }
  }

  private static boolean imports(SyntaxFile file, String path) {
    for (Declaration declaration : file.declarations()) {
      if (!(declaration instanceof ImportSpec spec)) {
        break;
      }
      if (spec.path() != null && Literals.string(spec.path().text()).bytes().equals(path)) {
        return true;
      }
    }
    return false;
  }

  private void linkname(SyntaxFile file, Directive directive) {
    List<String> words = directive.words();
    String local = words.getFirst();
    String symbol =
        words.size() > 1 ? words.get(1) : GoRelease.symbolPrefix(checker.pkg.path()) + "." + local;
    Entity entity = checker.pkg.lookup(local);
    int position = directive.position();
    if (!imports(file, "unsafe")) {
      error(position, "//go:linkname only allowed in Go files that import \"unsafe\"");
    } else if (symbol.contains("[") && symbol.contains("]")) {
      error(position, "//go:linkname reference of an instantiation is not allowed");
    } else if (!(entity instanceof Function) && !(entity instanceof Variable)) {
      if (allows(position, 18)) {
        error(position, "//go:linkname must refer to declared function or variable");
      }
    } else if (checker.result.linknames.putIfAbsent(entity, symbol) != null) {
      error(position, "duplicate //go:linkname for %s", local);
    }
  }

  private void embed(SyntaxFile file, Directive directive, VarSpec spec) {
    int position = directive.position();
    if (!imports(file, "embed")) {
      error(
          position,
          "go:embed requires import \"embed\" (or import _ \"embed\", if package is not used)");
    } else if (spec.names().size() > 1) {
      error(position, "go:embed cannot apply to multiple vars");
    } else if (!spec.values().isEmpty()) {
      error(position, "go:embed cannot apply to var with initializer");
    } else {
      require(position, 16, "go:embed");
    }
  }

  private void function(FunctionDeclaration function) {
    int position = function.position();
    if (function.has(Pragma.SYSTEMSTACK) && function.has(Pragma.NOSPLIT)) {
      error(position, "go:nosplit and go:systemstack cannot be combined");
    }
    if (function.body() == null) {
      boolean elsewhere =
          checker.result.linknames.containsKey(checker.result.definitionOf(function.name()));
      if (checker.options.complete() && !elsewhere && !function.name().isBlank()) {
        error(position, "missing function body");
      }
      return;
    }
    if (function.has(Pragma.NOESCAPE)) {
      error(position, "can only use //go:noescape with external func implementations");
    }
    // A stack that grows would move the pointers which the arguments hide.
    if (function.has(Pragma.UINTPTRKEEPALIVE) && !function.has(Pragma.NOSPLIT)) {
      error(position, "go:uintptrkeepalive requires go:nosplit");
    }
  }
}
