package jgo.link.write;

import jgo.objfile.elf.ElfClass;

/**
 * What an ELF file says differently for each architecture.
 *
 * @param base the address of the file's first byte
 * @param relativeRelocation the dynamic relocation that adds the load address
 * @param interpreter the usual dynamic loader; empty where programs are never position-independent
 */
record ElfMachine(
    ElfClass elfClass,
    int number,
    int flags,
    long base,
    int relativeRelocation,
    int pageSize,
    String interpreter)
    implements ExecutableFormat {
  static final ElfMachine AMD64 =
      new ElfMachine(ElfClass.ELF64, 62, 0, 0x400000, 8, 4096, "/lib64/ld-linux-x86-64.so.2");
  static final ElfMachine ARM64 =
      new ElfMachine(ElfClass.ELF64, 183, 0, 0x10000, 1027, 65536, "/lib/ld-linux-aarch64.so.1");
  static final ElfMachine I386 = new ElfMachine(ElfClass.ELF32, 3, 0, 0x8048000, 0, 4096, "");

  /** The flags say: version 5 of the EABI, and an entry point. */
  static final ElfMachine ARM =
      new ElfMachine(ElfClass.ELF32, 40, 0x5000002, 0x10000, 0, 65536, "");

  @Override
  public boolean canMove() {
    return !interpreter.isEmpty();
  }

  @Override
  public boolean separatesAddresses(OutputOptions options) {
    return options.positionIndependent();
  }

  @Override
  public boolean imports() {
    return false;
  }

  @Override
  public boolean recordsBuildId() {
    return true;
  }

  @Override
  public byte[] write(Program program, OutputOptions options) {
    return new ElfExecutable(this, program, options).write();
  }
}
