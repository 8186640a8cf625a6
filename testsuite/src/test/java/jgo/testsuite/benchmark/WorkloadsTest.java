package jgo.testsuite.benchmark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The workloads are also programs on which the optimizer does most, and must compute as under gc.
 */
class WorkloadsTest {
  @Test
  @Tag("long")
  void computeWhatGcDoes(@TempDir Path folder) throws IOException {
    Rivals rivals = new Rivals(folder, folder, new PrintWriter(Writer.nullWriter()));
    rivals.unpack(Workloads.FILES.toArray(String[]::new));
    new EmbeddedJgo(Toolbox.standard())
        .run(folder, "build", "-gcflags=-d=ssa/check/on", "-o", "ours", ".")
        .succeeded();
    rivals.go("build", "-o", "theirs", ".");
    List<String> names = rivals.run("ours").lines().toList();
    assertFalse(names.isEmpty());
    for (String name : names) {
      assertEquals(
          Workloads.Run.parse(rivals.run("theirs", name)).result(),
          Workloads.Run.parse(rivals.run("ours", name)).result(),
          name);
    }
  }
}
