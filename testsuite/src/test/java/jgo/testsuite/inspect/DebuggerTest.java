package jgo.testsuite.inspect;

import static jgo.testsuite.inspect.Debuggee.JGO;
import static jgo.testsuite.inspect.Debuggee.UNOPTIMIZED;
import static jgo.testsuite.inspect.Debuggee.assertInOrder;

import java.io.IOException;
import java.nio.file.Path;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.ReferenceTools;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives gdb and Delve through a program. */
class DebuggerTest {
  @TempDir Path folder;

  @Test
  void gdbSeesEveryVariableOfUnoptimizedCode() throws IOException {
    Debuggee app = Debuggee.build(JGO, folder, UNOPTIMIZED);
    assertInOrder(
        app.gdb(
            "break " + app.at("area"),
            "break " + app.at("shadow"),
            "break " + app.at("end"),
            "run",
            "print a",
            "backtrace",
            "continue",
            "print size",
            "continue",
            "info locals",
            "print main.answer",
            "info goroutines",
            "step"),
        "= 42$",
        "main.point.area \\(p=\\.\\.\\., ~r0=0\\)",
        "main.main \\(\\) at .*" + app.at("call"),
        "= .*\"inner\"$",
        "names = map\\[string]int = \\{\\[\"one\"] = 1}",
        "size = 42",
        "words = \\[]string = \\{\"go\"}",
        "ratio = 2.5",
        "= 42$",
        "\\d+ running",
        "main.report \\(name=.*\"go\", n=42\\)");
  }

  @Test
  void gdbSeesParametersAndInlinedCallsOfOptimizedCode() throws IOException {
    Debuggee app = Debuggee.build(JGO, folder);
    assertInOrder(
        app.gdb(
            "break main.report",
            "break main.twice",
            "break runtime.printnl",
            "disable 3",
            "run",
            "continue",
            "backtrace",
            "enable 3",
            "continue",
            "up",
            "print kept"),
        "main.report \\(name=.*\"go\", n=42\\)",
        "#0 +main.twice .*" + app.at("twice"),
        "#1 +main.report",
        "#2 .* main.main .*" + app.at("end"),
        "= 84$");
  }

  @Test
  void delveStepsPrintsAndChangesVariables() throws IOException {
    Debuggee app = Debuggee.build(JGO, folder, UNOPTIMIZED);
    assertInOrder(
        app.delve(
            "break " + app.at("call"),
            "break " + app.at("closure"),
            "break " + app.at("largest"),
            "continue",
            "print s",
            "print names",
            "print jobs",
            "step",
            "args",
            "stepout",
            "next",
            "continue",
            "locals",
            "stack",
            "continue",
            "print values",
            "print best",
            "stepout",
            "next",
            "set size = 50",
            "goroutines",
            "step",
            "next",
            "print kept"),
        "main.shape\\(main.point\\) \\{x: 6, y: 7}",
        "\"one\": 1",
        "dataqsiz: 2",
        "> main.point.area",
        "p = main.point \\{x: 6, y: 7}",
        "> main.main\\(\\) .*" + app.at("after call"),
        "size = 42\ncount = 0",
        "in main.main.func1",
        "in runtime.main",
        "len: 2, cap: 2, \\[0.5,2.5]",
        "^2.5$",
        "~r0: 2.5",
        "Goroutine 1 - User: .*" + app.at("end"),
        "\\[\\d+ goroutines]",
        "^100$");
  }

  /** Either linker makes the entries of types, and joins the fragments of either compiler. */
  @ParameterizedTest
  @ValueSource(strings = {"link", "compile asm"})
  @Tag("long")
  void mixesWithGc(String replaced) throws IOException {
    Debuggee app =
        Debuggee.build(
            new EmbeddedJgo(ReferenceTools.replacing(replaced.split(" "))), folder, UNOPTIMIZED);
    assertInOrder(
        app.delve(
            "break " + app.at("area"),
            "break " + app.at("largest"),
            "continue",
            "print p",
            "stack",
            "continue",
            "print best"),
        "main.point \\{x: 6, y: 7}",
        app.at("call"),
        "^2.5$");
  }
}
