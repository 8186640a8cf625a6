package jgo.compile.ssa.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jgo.compile.backend.x86.X86Idioms;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Environment;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.InstructionSet;
import jgo.compile.ssa.Procedure;

/**
 * Functions and data in the text form that {@link IrPrinter} writes, for a 64-bit target.
 *
 * <pre>
 * data itab 24=method              read-only, with the addresses that it holds
 * func outside (ptr)() noescape    without a body, it leaks unless marked so
 * func twice (i64;ptr+i64;[32/8:0])(i64) no_split captures(ptr&amp;;i64)
 * b0:
 *   x = parameter i64 #0
 *   y = add i64 x x
 *   return y
 * </pre>
 *
 * A value's position is its line number, and an allocation's subject is its name.
 */
public final class TestProgram implements Environment {
  private static final String RUNTIME =
      """
      func newobject (i64)(ptr) noescape
      func mallocgcTinySize8 (i64;i64;i8)(ptr) noescape
      func mallocgcSmallScanNoHeaderSC2 (i64;i64;i8)(ptr) noescape
      func makeslice (i64;i64;i64)(ptr) noescape
      func memmove (ptr;ptr;i64)() noescape
      func memequal (ptr;ptr;i64)(i8) noescape
      func memclrNoHeapPointers (ptr;i64)() noescape
      func typedmemmove (i64;ptr;ptr)() noescape
      func typedmemclr (i64;ptr)() noescape
      func convT64 (i64)(ptr)
      func convTstring (ptr+i64)(ptr)
      func panicwrap ()() no_return
      func panicmakeslicelen ()() no_return
      func deferreturn ()()
      """;

  private final Map<String, Global> globals = new HashMap<>();
  private final List<String> errors = new ArrayList<>();

  public TestProgram(String text) {
    declare(RUNTIME);
    declare(text);
  }

  /** Returns the body of the function {@code f} in some text. */
  public static Procedure parse(String text) {
    return new TestProgram(text).function("f").lower();
  }

  public TestFunction function(String name) {
    return (TestFunction) Objects.requireNonNull(globals.get(name), name);
  }

  public Global global(String name) {
    return globals.computeIfAbsent(name, _ -> new TestGlobal(name, false, Map.of()));
  }

  /** Returns the errors reported so far, as {@code line: message}. */
  public List<String> errors() {
    return errors;
  }

  @Override
  public InstructionSet instructions() {
    return X86Idioms.architecture(Long.BYTES, 1).instructions();
  }

  @Override
  public int wordSize() {
    return Long.BYTES;
  }

  @Override
  public Callee runtimeFunction(String name) {
    return function(name);
  }

  @Override
  public Global runtimeVariable(String name) {
    return global(name);
  }

  @Override
  public void error(int position, String message) {
    errors.add(position + ": " + message);
  }

  private void declare(String text) {
    List<String> lines = text.lines().map(line -> line.replaceAll("//.*", "").strip()).toList();
    TestFunction current = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith("func ")) {
        current = new TestFunction(this, line, i + 1);
        globals.put(current.displayName(), current);
      } else if (current != null) {
        current.body.add(line.startsWith("data ") ? "" : line);
      }
    }
    lines.stream().filter(line -> line.startsWith("data ")).forEach(this::declareData);
  }

  private void declareData(String line) {
    List<String> words = List.of(line.split("[ =]+"));
    Map<Long, Global> addresses = new HashMap<>();
    for (int i = 2; i < words.size(); i += 2) {
      addresses.put(Long.parseLong(words.get(i)), global(words.get(i + 1)));
    }
    globals.put(words.get(1), new TestGlobal(words.get(1), true, addresses));
  }
}
