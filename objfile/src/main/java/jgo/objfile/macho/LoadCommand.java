package jgo.objfile.macho;

import jgo.objfile.goobj.ByteSink;

/** The kinds of load command that Go programs have. */
public enum LoadCommand {
  SYMTAB(0x2),
  UNIXTHREAD(0x5),
  DYSYMTAB(0xb),
  LOAD_DYLIB(0xc),
  LOAD_DYLINKER(0xe),
  SEGMENT_64(0x19),
  UUID(0x1b),
  CODE_SIGNATURE(0x1d),
  BUILD_VERSION(0x32),
  DYLD_INFO_ONLY(0x80000022),
  MAIN(0x80000028);

  final int number;

  LoadCommand(int number) {
    this.number = number;
  }

  /** Returns a whole command. */
  public ByteSink with(ByteSink fields) {
    int size = 2 * Integer.BYTES + fields.size() + Long.BYTES - 1 & -Long.BYTES;
    return new ByteSink(size).putInt(number).putInt(size).put(fields).align(Long.BYTES);
  }
}
