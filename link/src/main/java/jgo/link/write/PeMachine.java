package jgo.link.write;

import java.util.List;
import jgo.objfile.goobj.SymbolName;

/**
 * What a Windows program says differently for each architecture.
 *
 * @param base the address at which it asks to be loaded
 */
record PeMachine(int number, long base) implements ExecutableFormat {
  static final PeMachine AMD64 = new PeMachine(0x8664, 0x1_4000_0000L);
  static final PeMachine ARM64 = new PeMachine(0xaa64, 0x1_4000_0000L);
  static final PeMachine I386 = new PeMachine(0x14c, 0x40_0000);

  /** Windows on ARM refuses programs that cannot move. */
  boolean mustMove() {
    return equals(ARM64);
  }

  /** Only there does Go's runtime let Windows unwind its frames. */
  boolean hasUnwindTables() {
    return equals(AMD64);
  }

  @Override
  public boolean separatesAddresses(OutputOptions options) {
    return false;
  }

  @Override
  public List<SymbolName> roots() {
    return hasUnwindTables() ? List.of(PeUnwindTables.HANDLER) : List.of();
  }

  @Override
  public byte[] write(Program program, OutputOptions options) {
    return new PeExecutable(this, program, options).write();
  }
}
