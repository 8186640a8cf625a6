package jgo.testsuite.check;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class CheckGoSourcesTest {
  @Test
  void acceptsTheStandardLibraryAndTheCommands() {
    SourceImporter importer = new SourceImporter("std", "cmd");
    assertTrue(importer.paths().containsAll(List.of("runtime", "net/http", "cmd/compile")));
    for (String path : importer.paths()) {
      new FinalTypes(importer.check(path)).verify();
    }
  }
}
