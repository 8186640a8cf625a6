package jgo.link.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class GcProgramTest {
  @Test
  void longGapsAndArraysAreRepeats() {
    GcProgram program = new GcProgram();
    program.append(true);
    program.padTo(1000);
    program.append(true);
    program.padTo(1002);
    program.repeat(2, 5);
    assertEquals(
        "0201" + "8001e607" + "0201" + "800205" + "00", HexFormat.of().formatHex(program.finish()));
  }
}
