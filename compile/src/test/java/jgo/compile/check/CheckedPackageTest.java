package jgo.compile.check;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import jgo.compile.syntax.Declaration.FunctionDeclaration;
import jgo.compile.syntax.Declaration.TypeSpec;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Statement.Declare;
import jgo.compile.types.Basic;
import jgo.compile.types.Const;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Sizes;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckedPackageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '$',
      textBlock =
          """
          7 / 2                      # untyped int     # 3
          7 / 2.0                    # untyped float   # 3.5
          -7 % 3                     # untyped int     # -1
          1 << 100 >> 98             # untyped int     # 4
          1.0 << 3                   # untyped int     # 8
          ^uint8(1)                  # uint8           # 254
          'a' + 1                    # untyped rune    # 98
          0.1 + 0.2 == 0.3           # untyped bool    # true
          float32(0.1) == 0.1        # untyped bool    # true
          float64(float32(0.1)) == 0.1 # untyped bool  # false
          1e1000000 / 1e999999 > 9.9 # untyped bool    # true
          real(2i * 2i)              # untyped float   # -4
          0x1.8p1                    # untyped float   # 3
          max(1, 2.5, 'a')           # untyped float   # 97
          len("\\u00e9\\xff")        # int             # 3
          string(rune(-1)) == "\\uFFFD" # untyped bool # true
          len([...]int{9: 1, 2})     # int             # 11
          """)
  void evaluatesConstants(String expression, String type, String value) {
    Const constant = (Const) Snippet.valid("const c = " + expression).checked().pkg().lookup("c");
    assertEquals(type + " " + value, constant.type() + " " + constant.value());
  }

  @Test
  void ordersInitializersThroughFunctionsAndMethods() {
    Snippet snippet =
        Snippet.valid(
            """
            var a = b + even(1)
            var b, c = T.pair(0)
            var d = 1
            var e = 2
            type T int
            func (T) pair() (int, int) { return e, e }
            func even(n int) int { return odd(n) }
            func odd(n int) int { return even(d) }
            """);
    assertEquals(
        "[[d], [e], [b, c], [a]]",
        snippet.checked().initializers().stream().map(Initializer::variables).toList().toString());
  }

  @Test
  void givesAShiftedConstantTheTypeOfItsContext() {
    CheckedPackage checked = Snippet.valid("var n uint\nvar x int8 = 1.0<<n + 2").checked();
    Binary shift = (Binary) ((Binary) checked.initializers().getFirst().value()).left();
    assertSame(Basic.INT8, checked.typeOf(shift.left()));
    assertEquals("1", checked.constantOf(shift.left()).toString());
  }

  @Test
  void recordsInferredTypeArgumentsOfCalleeAndArguments() {
    CheckedPackage checked =
        Snippet.valid(
                """
                type Names []string
                func apply[S ~[]E, E, R any](S, func(E) R) (r R) { return }
                func box[T any](T) *T { return nil }
                var x = apply(Names{}, box)
                """)
            .checked();
    Call call = (Call) checked.initializers().getFirst().value();
    assertEquals("[p.Names, string, *string]", checked.typeArgumentsOf(call.function()).toString());
    assertEquals("[string]", checked.typeArgumentsOf(call.arguments().get(1)).toString());
  }

  @Test
  void findsPromotedMembers() {
    Snippet snippet =
        Snippet.valid(
            """
            type Inner struct{ a, b int }
            func (Inner) byValue() {}
            func (*Inner) ByPointer() {}
            type Outer struct{ n int; Inner }
            var x = Outer{}.b
            """);
    Member field =
        snippet
            .checked()
            .selectionOf((Selector) snippet.checked().initializers().getFirst().value())
            .member();
    assertArrayEquals(new int[] {1}, field.path());
    assertEquals(1, field.index());
    assertEquals(List.of("byValue"), methodNames(snippet.typeOf("Outer")));
    assertEquals(
        List.of("ByPointer", "byValue"), methodNames(new Pointer(snippet.typeOf("Outer"))));
  }

  private static List<String> methodNames(Type type) {
    return MethodSets.of(type).stream().map(member -> member.method().name()).toList();
  }

  @Test
  void makesALocalTypeAnewForEachInstanceOfItsFunction() {
    CheckedPackage checked =
        Snippet.valid(
                "var _ = func() { type First int }\nfunc f[T any]() { type Local struct{ t T } }")
            .checked();
    FunctionDeclaration function =
        (FunctionDeclaration) checked.files().getFirst().declarations().getLast();
    TypeSpec spec =
        (TypeSpec) ((Declare) function.body().statements().getFirst()).declarations().getFirst();
    Named local = (Named) checked.definitionOf(spec.name()).type();
    Substitution ints = new Substitution(local.implicitTypeParameters(), List.of(Basic.INT));
    Substitution bools = new Substitution(local.implicitTypeParameters(), List.of(Basic.BOOL));
    assertEquals(2, local.localNumber());
    assertSame(ints.apply(local), ints.apply(local));
    assertNotSame(ints.apply(local), bools.apply(local));
    assertEquals("struct{t bool}", bools.apply(local).underlying().toString());
  }

  @Test
  void seesThroughAliasesAndEmbeddingForIdentity() {
    Snippet snippet =
        Snippet.valid(
            """
            var a map[byte]interface{ error; M(x int) }
            var b map[uint8]interface{ M(int); Error() string }
            var c map[int8]interface{ M(int); Error() string }
            """);
    assertTrue(Types.identical(snippet.typeOf("a"), snippet.typeOf("b")));
    assertEquals(Types.hash(snippet.typeOf("a")), Types.hash(snippet.typeOf("b")));
    assertFalse(Types.identical(snippet.typeOf("b"), snippet.typeOf("c")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          struct{ a byte; b int64 }    # 16 # 12
          struct{ a int32; b struct{} } # 8 # 8
          struct{ a [0]int64 }         # 0  # 0
          [3]complex64                 # 24 # 24
          struct{ s []int; e any }     # 40 # 20
          """)
  void laysTypesOutForEachWordSize(String type, long on64, long on32) {
    Type checked = Snippet.valid("var x " + type).typeOf("x");
    assertEquals(on64, new Sizes(8).sizeOf(checked));
    assertEquals(on32, new Sizes(4).sizeOf(checked));
  }
}
