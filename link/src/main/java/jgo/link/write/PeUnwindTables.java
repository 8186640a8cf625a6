package jgo.link.write;

import it.unimi.dsi.fastutil.ints.IntList;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Bytes;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.SymbolName;

/**
 * Tells Windows how to unwind the frames of amd64 functions. All that have a frame start it by
 * pushing BP and pointing BP there, so one number describes each: where that push ends.
 */
final class PeUnwindTables {
  /** Gets the exceptions that leave foreign code through {@link #GUARDED}. */
  static final SymbolName HANDLER = SymbolName.abi0("runtime.sehtramp");

  private static final SymbolName GUARDED = SymbolName.abi0("runtime.asmcgocall_landingpad");

  /** PUSHQ BP; MOVQ SP, BP. */
  private static final int PROLOGUE = 0xe5894855;

  private static final int MOVE_SIZE = 3;
  private static final int LONGEST_PROLOGUE = 0xff;
  private static final int VERSION = 1;
  private static final int HAS_HANDLER = 1 << 3;
  private static final int BP = 5;
  private static final int PUSH = BP << 4;
  private static final int SET_FRAME_POINTER = 3;

  private final SymbolTable symbols;
  private final ByteSink functions = new ByteSink();
  private final ByteSink descriptions = new ByteSink();

  /** Builds the tables, of which the descriptions will lie at an address relative to the base. */
  PeUnwindTables(
      Program program, byte[] image, Addresses addresses, long base, int descriptionsAddress) {
    symbols = program.symbols();
    int guarded = symbols.find(GUARDED);
    int[] shared = new int[LONGEST_PROLOGUE + 1];
    IntList members = program.layout().members(Section.TEXT);
    for (int i = 0; i < members.size(); i++) {
      int function = members.getInt(i);
      int pushed = firstGrowth(function);
      if (pushed == 0
          || pushed + MOVE_SIZE > LONGEST_PROLOGUE
          || Bytes.getInt(image, addresses.position(function) + pushed - 1) != PROLOGUE) {
        continue;
      }
      int description = descriptionsAddress + descriptions.size();
      if (function == guarded) {
        describe(pushed, HAS_HANDLER)
            .putInt((int) (addresses.address(symbols.find(HANDLER)) - base));
      } else if (shared[pushed] == 0) {
        describe(pushed, 0);
        shared[pushed] = description;
      } else {
        description = shared[pushed];
      }
      int start = (int) (addresses.address(function) - base);
      functions.putInt(start).putInt(start + symbols.size(function)).putInt(description);
    }
  }

  /** Returns the contents of .pdata. */
  ByteSink functions() {
    return functions;
  }

  /** Returns the contents of .xdata. */
  ByteSink descriptions() {
    return descriptions;
  }

  private ByteSink describe(int pushed, int flags) {
    int end = pushed + MOVE_SIZE;
    descriptions.putByte(VERSION | flags).putByte(end).putByte(2).putByte(BP);
    return descriptions.putByte(end).putByte(SET_FRAME_POINTER).putByte(pushed).putByte(PUSH);
  }

  /** Returns the offset from which a function has a frame, or 0 if it never has. */
  private int firstGrowth(int function) {
    ObjectFile file = symbols.file(function);
    int index = symbols.index(function);
    int table = symbols.resolve(symbols.unit(function), file.auxiliary(index, Auxiliary.PCSP));
    byte[] depths = table == 0 ? new byte[0] : symbols.data(table);
    for (var runs = new PcTable.Runs(depths, 0, depths.length); runs.next(); ) {
      if (runs.value() != 0) {
        return runs.start();
      }
    }
    return 0;
  }
}
