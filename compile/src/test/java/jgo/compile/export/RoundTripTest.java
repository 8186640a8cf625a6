package jgo.compile.export;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Linkage;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.tree.Trees;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import jgo.objfile.tool.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
  private static final String DECLARATIONS =
      """
      import "unsafe"
      const (
        Yes, Text, Letter = true, "a\\xff\\u00e9", 'x'
        Small, Large, Third = -1 << 63, -1 << 200, 1.0 / 3
        Whole, Tiny, Huge, Turn = 2.0, -0x1p-100000, 1e9000, 1 - 0.5i
        Typed Größe = 255
      )
      type Größe uint8
      type Record struct {
        Größe
        *List[string] `json:"\\xfe"`
        _, hidden [3]map[rune]chan<- []byte
        Run func(int, ...any) (n int, err error)
        Raw unsafe.Pointer
        From <-chan struct{}
      }
      type Number interface { ~int | float64; comparable }
      type Stream interface { error; Next(after Stream) (Record, bool); close() }
      type List[T any] struct { next *List[T]; value T }
      func (l *List[E]) Push(e E) *List[E] { return &List[E]{l, e} }
      func (List[_]) size() int { return 0 }
      type Tree[K interface{ Less(K) bool }, V ~[]K] struct{ keys V }
      func (t Tree[A, B]) First() A { return t.keys[0] }
      type Other = Record
      type Set[K comparable] = map[K]bool
      var Names Set[string]
      var Default = Other{}
      func Sum[S ~[]E, E Number](s S) (e E) { return }
      """;

  private static final String BODIES =
      """
      type T struct{ a [4]int; m map[string]any }
      func (t *T) M(x ...int) (int, bool) { return len(x), t == nil }
      var v T
      func G[E ~int8](e E) E { return e + 1 }
      func F(c chan int, s []int, seq func(func(int) bool)) (r int) {
        var z T
        p := &z
        p.a[1] += -r ^ 2
        x, ok := v.m["k"].(int)
        _, _ = (*T).M(p, s[1:2:3]...)
        f := z.M
        go f(x)
        defer func() { r++; recover() }()
        c <- <-c
        v = T{m: map[string]any{"f": 1.5, "g": G[int8], "n": nil}}
      again:
        for i := 0; i < 3 && !ok; i++ { if func() bool { return i > 1 }() { continue again } }
        for k, e := range z.a[:] { r = k * e }
        for n := range seq { if n > 0 { return n } }
        switch x { case 1, 2: fallthrough; default: goto again }
        switch y := v.m[""].(type) { case nil, int8: case string: println(y) }
        select { case c <- 1: case x, ok = <-c: default: }
      //line other.go:70
        return int(uint8(copy(s, make([]int, 2))))
      }
      """;

  @TempDir private Path folder;
  private final SourceMap sources = new SourceMap();
  private final Imports imports = new Imports(sources, Platform.LINUX_AMD64, "main");

  @Test
  void declarationsSurvive() throws IOException {
    TestPackages.Built built = build("a", DECLARATIONS);
    GoPackage imported = load("a");
    GoPackage original = built.code().pkg();
    assertEquals(original.names().stream().sorted().toList(), imported.names());
    for (String name : original.names()) {
      assertEquals(
          new Rendering(built.sources()).declaration(original.lookup(name)),
          new Rendering(sources).declaration(imported.lookup(name)));
    }
    assertEquals(built.data().fingerprint(), imports.fingerprint(imported));
  }

  @Test
  void bodiesSurviveBeingCopied() throws IOException {
    TestPackages.Built built = build("a", BODIES);
    build("b", "import \"a\"\nfunc H() { _ = a.F }");
    Function function = functionsIn(imports.body((Function) load("b").lookup("H"))).getFirst();
    assertEquals(
        new Rendering(built.sources()).of(built.code().functions().getLast().body()),
        new Rendering(sources).of(imports.body(function)));
    assertSame(imports.body(function), imports.body(function));
  }

  @Test
  void oneDeclarationIsOneObject() throws IOException {
    build("a", "type T[E any] struct{}\nfunc (T[E]) M() {}");
    build("b", "import \"a\"\nvar V a.T[int]");
    build("c", "import \"a\"\nvar V a.T[int]");
    Named type = (Named) load("b").lookup("V").type();
    assertSame(type, load("c").lookup("V").type());
    assertSame(type.origin(), load("a").lookup("T").type());
    assertEquals(List.of(load("a")), load("b").imports());
    assertEquals(Routine.Kind.DECLARED, imports.body(type.methods().getFirst()).kind());
  }

  @Test
  void localTypesKeepTheirNumberAndImplicitParameters() throws IOException {
    build(
        "a",
        """
        func first() { type L int }
        type T[E any] struct{}
        func (T[P]) M(p P) {
          type A = []P
          type L[Q any] struct { p A; q Q }
          var l L[int]
          _ = l
        }
        """);
    Function method = ((Named) load("a").lookup("T").type()).methods().getFirst();
    Routine body = imports.body(method);
    List<TypeParameter> parameters = method.signature().receiverTypeParameters();
    assertSame(parameters.getFirst(), body.parameters().getLast().type());
    Named local = (Named) ((Statement.Declare) body.body().getFirst()).local().type();
    assertEquals("L", local.name());
    assertEquals(2, local.localNumber());
    assertEquals(parameters, local.implicitTypeParameters());
    Type instance = new Substitution(parameters, List.of(Basic.STRING)).apply(local);
    assertEquals("struct{p []string; q int}", instance.underlying().toString());
  }

  @Test
  void linkageAndSummariesSurvive() throws IOException {
    build(
        "a",
        """
        import _ "unsafe"
        //go:linkname V other.v
        var V, W int
        //go:linkname External other.f
        //go:noescape
        func External(*int)
        //go:noinline
        func Opaque() { unseen() }
        func Inlinable() { seen() }
        func seen() {}
        func unseen() {}
        """);
    GoPackage a = load("a");
    assertEquals("other.v", imports.linkname((Variable) a.lookup("V")));
    assertNull(imports.linkname((Variable) a.lookup("W")));
    assertEquals(
        new Linkage("other.f", Set.of(Linkage.Property.EXTERNAL, Linkage.Property.NO_ESCAPE)),
        imports.linkage((Function) a.lookup("External")));
    Function opaque = (Function) a.lookup("Opaque");
    assertEquals(Map.of("", TestPackages.OPAQUE), imports.summaries(opaque));
    assertThrows(IllegalArgumentException.class, () -> imports.body(opaque));
    assertEquals(
        Map.of("", TestPackages.INLINABLE, ".func1", TestPackages.OPAQUE),
        imports.summaries((Function) a.lookup("seen")));
    assertNull(a.lookup("unseen"));
    assertTrue(imports.hasInstance("a.F[int]"));
    assertFalse(imports.hasInstance("a.F[string]"));
  }

  @Test
  void unexportedMethodsHaveBodiesOnlyIfImportersCanReachThem() throws IOException {
    build(
        "a",
        """
        type T int
        func (t T) second() { t.first() }
        func (t T) first() { t.second() }
        func (T) unnamed() { unseen() }
        func (t T) Exported() { interface{ first() }(t).first() }
        func unseen() {}
        """);
    GoPackage a = load("a");
    List<Function> methods = ((Named) a.lookup("T").type()).methods();
    assertEquals(
        List.of(true, true, false, true),
        methods.stream().map(method -> imports.summaries(method).get("").isInlinable()).toList());
    assertEquals(1, imports.body(methods.getFirst()).body().size());
    assertEquals(TestPackages.INLINABLE.flows(), imports.summaries(methods.get(2)).get("").flows());
    assertNull(a.lookup("unseen"));
  }

  @Test
  void interfacesMayRecurThroughInstances() throws IOException {
    build(
        "a",
        """
        type G[T any] struct{}
        var Empty G[any]
        var Similar G[interface{ M() int }]
        type I interface{ M() A }
        type A = G[interface{ I }]
        type C comparable
        """);
    GoPackage a = load("a");
    Type empty = a.lookup("Empty").type();
    assertNotSame(empty, a.lookup("Similar").type());
    Type alias = a.lookup("A").type();
    assertNotSame(empty, Types.unalias(alias));
    Interface recursive = (Interface) a.lookup("I").type().underlying();
    assertSame(alias, recursive.methods().getFirst().signature().resultType());
    assertTrue(((Interface) a.lookup("C").type().underlying()).typeSet().comparable());
  }

  @Test
  void bytesDoNotDependOnWhichImportSuppliedADeclaration() throws IOException {
    build("a", BODIES);
    build("b", "import \"a\"\ntype T = a.T");
    String user = "import (\"a\"; \"b\")\nvar _ %s\nvar V a.T\nvar W b.T";
    ExportData first = build("c", user.formatted("a.T")).data();
    assertArrayEquals(first.bytes(), build("c", user.formatted("b.T")).data().bytes());
    assertNotEquals(first.fingerprint(), build("c", "var V int").data().fingerprint());
  }

  @Test
  void packageKeepsThePathThatItWasCompiledWith() throws IOException {
    build("a", "");
    assertEquals("a", imports.load("./a", folder.resolve("a.a")).path());
  }

  private static List<Function> functionsIn(Routine routine) {
    List<Function> found = new ArrayList<>();
    Trees.forEachExpression(
        routine.body(),
        expression -> {
          if (expression instanceof Expression.FunctionName name) {
            found.add(name.function());
          }
        });
    return found;
  }

  private TestPackages.Built build(String path, String declarations) throws IOException {
    return new TestPackages(folder).build(path, declarations);
  }

  private GoPackage load(String path) {
    return imports.load(path, new TestPackages(folder).file(path));
  }
}
