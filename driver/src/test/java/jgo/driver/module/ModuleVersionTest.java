package jgo.driver.module;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleVersionTest {
  @ParameterizedTest
  @CsvSource({
    "v1.9.0,v1.10.0",
    "v1.0.0-rc.1,v1.0.0",
    "v1.0.0-rc.2,v1.0.0-rc.10",
    "v1.0.1-0.2024-abc,v1.0.1-a"
  })
  void ordersAsSemanticVersioningDoes(String older, String newer) {
    ModuleVersion low = new ModuleVersion("m", older);
    ModuleVersion high = new ModuleVersion("m", newer);
    assertEquals(high, ModuleVersion.newer(low, high));
    assertEquals(high, ModuleVersion.newer(high, low));
  }
}
