package jgo.compile.symbols;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Collectors;
import jgo.compile.elaborate.Snippet;
import jgo.compile.types.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapesTest {
  private static final String DECLARATIONS =
      "type T struct{}\ntype G[A, B any] int\ntype Int = int\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string                              | POINTER I64     | {0}    | false
          any                                 | I64 POINTER     | {1}    | false
          complex64                           | F32 F32         | {}     | false
          struct{ a int8; b [1]*int }         | I8 POINTER      | {1}    | false
          struct{ a, b int32; c [0]string }   | I32 I32         | {}     | false
          struct{ a, b int32; c chan int }    | I32 I32 POINTER | {1}    | true
          struct{ a int; _ int }              | I64 I64         | {}     | false
          [2]*int                             | memory          | {0, 1} | true
          struct{ _ [2]struct{}; a int }      | memory          | {}     | true
          struct{ a, b, c []int; d bool }     | memory          | {0, 3, 6} | false
          """)
  void splitsAndMapsValues(String type, String parts, String pointers, boolean plain) {
    Shape shape = new Shapes(8, 9, _ -> null).of(typeOf(type));
    String split =
        shape.isSplit()
            ? shape.parts().stream()
                .map(part -> part.type().name())
                .collect(Collectors.joining(" "))
            : "memory";
    assertEquals(parts, split);
    assertEquals(pointers, shape.pointerWords().toString());
    assertEquals(plain, shape.isPlainMemory());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          map[byte]any             | map[uint8]interface {}         | map[uint8]interface {}
          G[T, rune]               | p.G[a.b/p%2ev2.T,int32]        | a.b/p%2ev2.G[a.b/p%2ev2.T,int32]
          chan (<-chan T)          | chan (<-chan p.T)              | chan (<-chan a.b/p%2ev2.T)
          func(int, ...T) (a, b error) | func(int, ...p.T) (error, error) | func(int, ...a.b/p%2ev2.T) (error, error)
          struct{ Int; x int `k` } | struct { Int = int; x int "k" } | struct { Int = int; a.b/p%2ev2.x int "k" }
          interface{ m(); M() }    | interface { M(); p.m() }       | interface { M(); a.b/p%2ev2.m() }
          """)
  void spellsTypes(String type, String reflected, String unique) {
    assertEquals(reflected, TypeNames.reflected(typeOf(type)));
    assertEquals(unique, TypeNames.unique(typeOf(type)));
  }

  private static Type typeOf(String type) {
    return Snippet.of(DECLARATIONS + "var v " + type).typeOf("v");
  }
}
