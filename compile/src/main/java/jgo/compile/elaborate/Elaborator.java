package jgo.compile.elaborate;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import jgo.compile.check.CheckedPackage;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Directive;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Pragma;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Linkage;
import jgo.compile.tree.PackageCode;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Function;
import jgo.compile.types.Named;
import jgo.compile.types.Slice;
import jgo.compile.types.Variable;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/** Turns a checked package into its typed tree. */
public final class Elaborator {
  private final CheckedPackage checked;
  private final Predicate<String> definedWithAbi0;
  private final List<PackageCode.FunctionCode> functions = new ArrayList<>();
  private final List<PackageCode.VariableCode> variables = new ArrayList<>();
  private final List<Named> types = new ArrayList<>();
  private final List<List<String>> cgoDirectives = new ArrayList<>();
  private final Map<Variable, Integer> languageVersions = new IdentityHashMap<>();

  private Elaborator(CheckedPackage checked, Predicate<String> definedWithAbi0) {
    this.checked = checked;
    this.definedWithAbi0 = definedWithAbi0;
  }

  /** The predicate tells which symbols the package's assembly defines with ABI0. */
  public static PackageCode elaborate(CheckedPackage checked, Predicate<String> definedWithAbi0) {
    Elaborator elaborator = new Elaborator(checked, definedWithAbi0);
    checked.files().forEach(elaborator::add);
    return new PackageCode(
        checked.pkg(),
        elaborator.functions,
        elaborator.variables,
        elaborator.initializer(),
        elaborator.types,
        elaborator.cgoDirectives);
  }

  private void add(SyntaxFile file) {
    int version = checked.languageVersion(file);
    for (Declaration declaration : file.declarations()) {
      switch (declaration) {
        case Declaration.FunctionDeclaration function -> add(function, version);
        case Declaration.VarSpec spec -> add(spec, version);
        case Declaration.TypeSpec spec when !spec.alias() && !spec.name().isBlank() ->
            types.add((Named) checked.definitionOf(spec.name()).type());
        default -> {}
      }
    }
    for (Directive directive : file.directives()) {
      if (directive.verb().startsWith("cgo_") && directive.pragma() == null) {
        List<String> words = new ArrayList<>(List.of(directive.verb()));
        directive.words().forEach(word -> words.add(word.replaceAll("^\"|\"$", "")));
        cgoDirectives.add(words);
      }
    }
  }

  private void add(Declaration.FunctionDeclaration declaration, int version) {
    if (declaration.name().isBlank()) {
      return;
    }
    Function function = (Function) checked.definitionOf(declaration.name());
    Routine body = null;
    if (declaration.body() != null) {
      Bodies bodies = new Bodies(checked);
      bodies.languageVersion = version;
      body = bodies.routine(function.signature(), declaration.position(), declaration.body());
    }
    functions.add(new PackageCode.FunctionCode(function, linkage(function, declaration), body));
  }

  private void add(Declaration.VarSpec spec, int version) {
    List<String> embeds = new ArrayList<>();
    for (Directive directive : spec.directives()) {
      if (directive.verb().equals("embed")) {
        embeds.addAll(directive.unquotedWords());
      }
    }
    for (Name name : spec.names()) {
      Variable variable = (Variable) checked.definitionOf(name);
      languageVersions.put(variable, version);
      if (!name.isBlank()) {
        String linkname = checked.linknames().get(variable);
        variables.add(new PackageCode.VariableCode(variable, linkname, embeds));
      }
    }
  }

  private Linkage linkage(Function function, Declaration.FunctionDeclaration declaration) {
    Set<Linkage.Property> properties = EnumSet.noneOf(Linkage.Property.class);
    for (Directive directive : declaration.directives()) {
      if (directive.pragma() != null
          && property(directive.pragma()) instanceof Linkage.Property p) {
        properties.add(p);
      }
    }
    String linkname = checked.linknames().get(function);
    if (declaration.body() == null) {
      properties.add(Linkage.Property.EXTERNAL);
      String own = GoRelease.symbolPrefix(function.pkg().path()) + "." + function.name();
      if (definedWithAbi0.test(linkname == null ? own : linkname)) {
        properties.add(Linkage.Property.ABI0);
      }
    }
    return new Linkage(linkname, properties);
  }

  private static Linkage.@Nullable Property property(Pragma pragma) {
    return switch (pragma) {
      case NOESCAPE -> Linkage.Property.NO_ESCAPE;
      case NORACE, NOCHECKPTR -> Linkage.Property.UNINSTRUMENTED;
      case NOSPLIT -> Linkage.Property.NO_SPLIT;
      case NOINLINE -> Linkage.Property.NO_INLINE;
      case SYSTEMSTACK -> Linkage.Property.SYSTEM_STACK;
      case NOWRITEBARRIER -> Linkage.Property.NO_WRITE_BARRIER;
      case NOWRITEBARRIERREC -> Linkage.Property.NO_WRITE_BARRIER_RECURSIVE;
      case YESWRITEBARRIERREC -> Linkage.Property.YES_WRITE_BARRIER_RECURSIVE;
      case CGO_UNSAFE_ARGS -> Linkage.Property.CGO_UNSAFE_ARGUMENTS;
      case UINTPTRKEEPALIVE -> Linkage.Property.UINTPTR_KEEP_ALIVE;
      case UINTPTRESCAPES -> Linkage.Property.UINTPTR_ESCAPES;
      case NOINTERFACE, REGISTERPARAMS -> null;
    };
  }

  private Routine initializer() {
    Bodies bodies = new Bodies(checked);
    List<Statement> statements = new ArrayList<>();
    for (jgo.compile.check.Initializer each : checked.initializers()) {
      int position = each.variables().getFirst().position();
      bodies.languageVersion = languageVersions.get(each.variables().getFirst());
      List<Expression> targets = each.variables().stream().map(Elaborator::target).toList();
      Expression value = bodies.expressions.of(each.value());
      if (targets.size() > 1 || !(targets.getFirst() instanceof Expression.Blank) || acts(value)) {
        statements.add(bodies.assign(position, targets, List.of(value)));
      }
    }
    int position = statements.isEmpty() ? SourceMap.NONE : statements.getFirst().position();
    return bodies.frame.finish(position, position, statements);
  }

  private static Expression target(Variable variable) {
    return variable.name().equals("_")
        ? new Expression.Blank(variable.position())
        : new Expression.PackageVariable(variable.position(), variable);
  }

  /** Tells whether a value may do anything, which {@code var _ I = (*T)(nil)} does not. */
  private static boolean acts(Expression value) {
    return switch (value) {
      case Expression.Literal _, Expression.Zero _, Expression.PackageVariable _ -> false;
      case Expression.FunctionName _, Expression.MethodName _ -> false;
      case Expression.Composite composite -> !composite.elements().isEmpty();
      case Expression.AddressOf address -> acts(address.operand());
      case Expression.Convert convert ->
          acts(convert.operand()) || convert.operand().type().underlying() instanceof Slice;
      default -> true;
    };
  }
}
