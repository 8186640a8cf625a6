package jgo.compile.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.GoPackage;
import org.jspecify.annotations.Nullable;

/**
 * Type-checks one package. This class holds the order of work and the state of the run; each part
 * of the language has its own {@link Rules}.
 *
 * <p>Package-level names are resolved on demand. Naming a defined type does not need its
 * definition, so types are built bottom-up and never patched; any check that would look through a
 * name while declarations are still open waits in {@link #later}.
 */
public final class Checker {
  final CheckOptions options;
  final Problems problems;
  final GoPackage pkg;
  final CheckedPackage result;
  final Messages messages;

  final Collector collector = new Collector(this);
  final Declarations declarations = new Declarations(this);
  final TypeExpressions types = new TypeExpressions(this);
  final Signatures signatures = new Signatures(this);
  final Interfaces interfaces = new Interfaces(this);
  final RecursiveTypes recursiveTypes = new RecursiveTypes(this);
  final Expressions expressions = new Expressions(this);
  final Selectors selectors = new Selectors(this);
  final Indexing indexing = new Indexing(this);
  final CompositeLiterals literals = new CompositeLiterals(this);
  final Operators operators = new Operators(this);
  final Calls calls = new Calls(this);
  final Builtins builtins = new Builtins(this);
  final UnsafeBuiltins unsafe = new UnsafeBuiltins(this);
  final Generics generics = new Generics(this);
  final InstantiationCycles instantiations = new InstantiationCycles(this);
  final UntypedValues untyped = new UntypedValues(this);
  final Assignability assignability = new Assignability(this);
  final Implementations implementations = new Implementations(this);
  final Conversions conversions = new Conversions(this);
  final Assignments assignments = new Assignments(this);
  final Statements statements = new Statements(this);
  final Switches switches = new Switches(this);
  final RangeLoops ranges = new RangeLoops(this);
  final DirectiveRules directives = new DirectiveRules(this);
  final TargetLimits limits = new TargetLimits(this);

  /** Where in the source the checker is. */
  Environment environment = new Environment(new Scope(null, SourceMap.NONE), null);

  private final Deque<Runnable> postponed = new ArrayDeque<>();
  private final Deque<Runnable> bodies = new ArrayDeque<>();
  private boolean declarationsResolved;

  private Checker(List<SyntaxFile> files, CheckOptions options, Problems problems) {
    this.options = options;
    this.problems = problems;
    this.pkg = new GoPackage(options.packagePath(), files.getFirst().packageName().text());
    this.result = new CheckedPackage(pkg, files, problems.sources());
    this.messages = new Messages(pkg);
  }

  /**
   * Checks one or more files, which must be free of syntax errors. Returns null if {@code problems}
   * holds any error afterwards.
   */
  public static @Nullable CheckedPackage check(
      List<SyntaxFile> files, CheckOptions options, Importer importer, Problems problems) {
    Checker checker = new Checker(files, options, problems);
    checker.run(importer);
    return problems.isEmpty() ? checker.result : null;
  }

  private void run(Importer importer) {
    Imports imports = new Imports(this, importer);
    directives.checkSpelling();
    int earlierErrors = problems.count();
    List<Definition> definitions = collector.collect(imports);
    for (Definition definition : definitions) {
      declarations.resolve(definition);
    }
    runPostponed();
    declarationsResolved = true;
    while (!bodies.isEmpty()) {
      bodies.remove().run();
      runPostponed();
    }
    new InitializationOrder(this).compute(definitions);
    imports.reportUnused();
    declarations.numberLocalTypes();
    if (problems.count() == earlierErrors) {
      instantiations.check();
    }
    if (problems.count() == earlierErrors) {
      directives.checkUses();
    }
    if (problems.isEmpty()) {
      directives.checkFunctions();
      limits.check();
    }
  }

  /** Runs a check once the types that it may look into are defined, which may be at once. */
  void later(Runnable check) {
    if (declarationsResolved && declarations.isIdle()) {
      check.run();
    } else {
      postponed.add(check);
    }
  }

  void runPostponed() {
    while (!postponed.isEmpty() && declarations.isIdle()) {
      postponed.remove().run();
    }
  }

  /** Checks code in the given surroundings, after all package-level declarations. */
  void afterDeclarations(Environment surroundings, Runnable check) {
    bodies.add(() -> within(surroundings, check));
  }

  void within(Environment surroundings, Runnable check) {
    Environment outer = environment;
    environment = surroundings;
    check.run();
    environment = outer;
  }
}
