package jgo.testsuite.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that strain the back end print the same as under gc, and pass its checker. */
class GeneratedCodeTest {

  private static final String CHECK = "-d=ssa/check/on";

  @TempDir Path directory;

  @Test
  void framesBarriersAndPanics() throws IOException {
    try (InputStream source = getClass().getResourceAsStream("/backend/frames.go")) {
      assertSameAsGc(new String(source.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  private void assertSameAsGc(String source) throws IOException {
    Files.writeString(directory.resolve("main.go"), source);
    String expected =
        ReferenceToolchain.tryGo(directory, Map.of(), "run", "main.go").succeeded().output();
    EmbeddedJgo jgo = new EmbeddedJgo(Toolbox.standard());
    for (String flags : List.of(CHECK, CHECK + " -N -l")) {
      Outcome outcome = jgo.run(directory, "run", "-gcflags", flags, "main.go");
      assertEquals(expected, outcome.succeeded().output(), flags);
    }
  }
}
