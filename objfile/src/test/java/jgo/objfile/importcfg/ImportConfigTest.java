package jgo.objfile.importcfg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jgo.objfile.tool.ToolException;
import org.junit.jupiter.api.Test;

class ImportConfigTest {
  @Test
  void readsEachDirective() {
    String text = "# note\r\n packagefile v/a=x=y.a \r\n\r\nimportmap a=v/a\r\nmodinfo \"m n\"";
    ImportConfig config = ImportConfig.parse("cfg", text);
    assertEquals("x=y.a", config.packageFiles().get(config.resolve("a")));
    assertEquals("\"m n\"", config.moduleInfo());
  }

  @Test
  void pointsAtAMistake() {
    assertEquals(
        "cfg:2: unknown directive \"oops\"",
        assertThrows(ToolException.class, () -> ImportConfig.parse("cfg", "\noops")).getMessage());
  }
}
