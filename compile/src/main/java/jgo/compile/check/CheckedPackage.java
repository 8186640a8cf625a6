package jgo.compile.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.Constant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.NodeTable;
import jgo.compile.syntax.SourceFile;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.Statement;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.CaseClause;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.Entity;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A package without errors, and all that the checker learned about its syntax. It does not change,
 * and several threads may read it.
 *
 * <p>Parameters, results and receivers, named or not, are the variables of the signature: that of
 * the {@link Function} for a declaration, and {@link #typeOf} the literal for a function literal.
 * Names that the source spells but that are no expressions (the member of a selector, a struct
 * literal's key, a declared name) have no type of their own.
 */
public final class CheckedPackage {
  final NodeTable<Operand> operands = new NodeTable<>();
  final NodeTable<Entity> definitions = new NodeTable<>();
  final NodeTable<Statement> branchTargets = new NodeTable<>();
  final List<Initializer> initializers = new ArrayList<>();
  final Map<SourceFile, Integer> versions = new IdentityHashMap<>();
  final Map<Entity, String> linknames = new LinkedHashMap<>();

  private final GoPackage pkg;
  private final List<SyntaxFile> files;
  private final SourceMap sources;

  CheckedPackage(GoPackage pkg, List<SyntaxFile> files, SourceMap sources) {
    this.pkg = pkg;
    this.files = List.copyOf(files);
    this.sources = sources;
  }

  public GoPackage pkg() {
    return pkg;
  }

  public List<SyntaxFile> files() {
    return files;
  }

  public SourceMap sources() {
    return sources;
  }

  /**
   * The final type of an expression, or the type that it denotes.
   *
   * <ul>
   *   <li>An untyped value has the type that its context gave it: its default type if that is an
   *       interface, and perhaps a type parameter. So has {@code nil}, interfaces included. Only
   *       the parts of a larger constant expression, and constant shift counts, can remain untyped.
   *   <li>A comma-ok expression has the type of its first value; the statement shows the second.
   *   <li>A call with no result or several has a {@link Tuple}.
   *   <li>A generic function has its instantiated signature, and a built-in function has none.
   *   <li>An elided {@code &T} in a composite literal has the pointer type.
   * </ul>
   */
  public Type typeOf(Expression expression) {
    return operand(expression).type;
  }

  public Mode modeOf(Expression expression) {
    return operand(expression).mode;
  }

  /**
   * The value of a constant expression, or null. Its class suits its type and it is rounded to that
   * type, unless the type is a type parameter: then convert it after substitution.
   */
  public @Nullable Constant constantOf(Expression expression) {
    return operand(expression).value;
  }

  /**
   * The entity that the name declares, even a blank one. Null if it declares none, as when {@code
   * :=} assigns to an existing variable or to the blank identifier.
   */
  public @Nullable Entity definitionOf(Name name) {
    return definitions.get(name.id());
  }

  /**
   * What a name or a qualified identifier refers to, looking through parentheses and, for a generic
   * function, through its type arguments. Null for any other expression, and for {@code _}.
   */
  public @Nullable Entity useOf(Expression expression) {
    Operand operand = operands.get(expression.id());
    return operand == null ? null : operand.entity;
  }

  /** The selected field or method; null for a qualified identifier. */
  public @Nullable Selection selectionOf(Selector selector) {
    return operand(selector).selection;
  }

  /** The index of the field that a key of a struct literal names. */
  public int fieldIndexOf(Expression key) {
    return operand(key).selection.member().index();
  }

  /**
   * All type arguments, explicit or inferred, of the generic function that {@code f}, {@code p.f},
   * {@code f[T]} or {@code (f)} denotes; empty for any other expression.
   */
  public List<Type> typeArgumentsOf(Expression function) {
    return operand(function).typeArguments;
  }

  /** The variable that a clause of a type switch binds; null if the switch binds none. */
  public @Nullable Variable variableOf(CaseClause clause) {
    return (Variable) definitions.get(clause.id());
  }

  /**
   * The For, Range, Switch, TypeSwitch or Select of a break or continue, and the Labeled of a goto.
   * Null for fallthrough.
   */
  public @Nullable Statement targetOf(Branch branch) {
    return branchTargets.get(branch.id());
  }

  /** The initializers of package variables, in the order in which they must run. */
  public List<Initializer> initializers() {
    return Collections.unmodifiableList(initializers);
  }

  /** The N of the language version go1.N that governs the file. */
  public int languageVersion(SyntaxFile file) {
    return versions.get(file.source());
  }

  /** The symbol that go:linkname gives each function or variable; the one-argument form too. */
  public Map<Entity, String> linknames() {
    return Collections.unmodifiableMap(linknames);
  }

  private Operand operand(Expression expression) {
    Operand operand = operands.get(expression.id());
    if (operand == null) {
      throw new IllegalArgumentException(
          "no type is recorded at " + sources.resolve(expression.position()));
    }
    return operand;
  }
}
