package jgo.compile.elaborate;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jgo.compile.check.CheckOptions;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Checker;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.tree.Expression;
import jgo.compile.tree.PackageCode;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Trees;
import jgo.compile.types.Sizes;
import jgo.compile.types.Type;
import jgo.compile.types.Universe;

/** A package of one file that imports nothing but unsafe, as a typed tree. */
public record Snippet(PackageCode code, Problems problems) {
  public static Snippet of(String declarations) {
    SourceMap sources = new SourceMap();
    Problems problems = new Problems(sources);
    byte[] text = ("package p\n" + declarations).getBytes(StandardCharsets.UTF_8);
    SyntaxFile file = Parser.parse(sources.addFile("p.go", text), problems);
    CheckOptions options =
        new CheckOptions(
            "a.b/p.v2", CheckOptions.LATEST_VERSION, new Sizes(8), false, false, false);
    CheckedPackage checked = Checker.check(List.of(file), options, _ -> Universe.UNSAFE, problems);
    Objects.requireNonNull(checked, () -> problems.sorted().toString());
    return new Snippet(Elaborator.elaborate(checked, _ -> false), problems);
  }

  public Type typeOf(String name) {
    return code.pkg().lookup(name).type();
  }

  /** Returns the literals in the last function, outer ones first. */
  public List<Routine> literals() {
    List<Routine> found = new ArrayList<>();
    collect(code.functions().getLast().body(), found);
    return found;
  }

  private static void collect(Routine routine, List<Routine> found) {
    Trees.forEachExpression(
        routine.body(),
        expression -> {
          if (expression instanceof Expression.FunctionLiteral literal) {
            found.add(literal.routine());
            collect(literal.routine(), found);
          }
        });
  }
}
