package jgo.link.write;

import java.util.Set;
import jgo.arch.relocation.ImportCode;

/**
 * What a macOS program says differently for each architecture. All are position-independent.
 *
 * @param base the address of the file's first byte, below which nothing may be mapped
 * @param modern whether the system wants a signature, and starts the program as a C function
 */
record MachOMachine(
    int processor, int subtype, long base, int pageSize, boolean modern, ImportCode importCode)
    implements ExecutableFormat {
  static final MachOMachine AMD64 =
      new MachOMachine(0x01000007, 3, 0x100_0000, 0x1000, false, ImportCode.AMD64);
  static final MachOMachine ARM64 =
      new MachOMachine(0x0100000c, 0, 0x1_0000_0000L, 0x4000, true, ImportCode.ARM64);

  /**
   * On Intel, the plain names belong to versions with 32-bit inode numbers, which Go does not use.
   */
  @Override
  public String importedName(String name) {
    return !modern && Set.of("fdopendir", "readdir_r", "getfsstat").contains(name)
        ? name + "$INODE64"
        : name;
  }

  @Override
  public boolean separatesAddresses(OutputOptions options) {
    return true;
  }

  @Override
  public byte[] write(Program program, OutputOptions options) {
    return new MachOExecutable(this, program, options).write();
  }
}
