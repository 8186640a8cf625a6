package jgo.link.write;

/**
 * What an ELF file says differently for each architecture.
 *
 * @param relativeRelocation the dynamic relocation that adds the load address
 */
record ElfMachine(int number, int relativeRelocation, int pageSize, String interpreter) {
  static final ElfMachine AMD64 = new ElfMachine(62, 8, 4096, "/lib64/ld-linux-x86-64.so.2");

  static final ElfMachine ARM64 = new ElfMachine(183, 1027, 65536, "/lib/ld-linux-aarch64.so.1");
}
