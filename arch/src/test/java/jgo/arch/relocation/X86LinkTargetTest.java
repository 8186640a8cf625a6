package jgo.arch.relocation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HexFormat;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.tool.Platform;
import org.junit.jupiter.api.Test;

class X86LinkTargetTest {
  private final LinkTarget target = LinkTarget.of(Platform.LINUX_AMD64).orElseThrow();

  private String relocate(RelocationType type, String instruction, long value) {
    byte[] code = HexFormat.of().parseHex(instruction);
    int at = code.length - 4;
    var outcome = target.apply(type, code, at, 4, 0x1000 + at, value);
    return outcome == LinkTarget.Outcome.APPLIED ? HexFormat.of().formatHex(code) : outcome.name();
  }

  @Test
  void callsCountFromTheNextInstruction() {
    assertEquals("e8fbffffff", relocate(RelocationType.CALL, "e800000000", 0x1000));
    assertEquals("OUT_OF_RANGE", relocate(RelocationType.CALL, "e800000000", 1L << 32));
  }

  @Test
  void theOffsetOfGBecomesAConstant() {
    assertEquals("49c7c6f8ffffff", relocate(RelocationType.TLS_IE, "4c8b3500000000", 0));
  }
}
