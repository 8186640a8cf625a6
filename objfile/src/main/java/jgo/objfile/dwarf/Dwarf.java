package jgo.objfile.dwarf;

import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Platform;

/** The dialect of DWARF that a platform's objects and executables use. */
public record Dwarf(int version, int wordSize) {
  /** Starts the name by which an object refers to a type's entry, which the linker makes. */
  public static final String ENTRY_PREFIX = "go:info.";

  /** Starts the name of a type's descriptor. */
  public static final String TYPE_PREFIX = "type:";

  /** With a package's path after it, names the flags that the package was compiled with. */
  public static final String PRODUCER_PREFIX = "go:cuinfo.producer.";

  /** With a package's path after it, names the package's name. */
  public static final String PACKAGE_NAME_PREFIX = "go:cuinfo.packagename.";

  public static Dwarf of(Platform platform, int wordSize) {
    return new Dwarf(GoRelease.hasDwarf5(platform) ? 5 : 4, wordSize);
  }

  /** Tells whether lists and code addresses have the compact forms of version 5. */
  public boolean isCompact() {
    return version >= 5;
  }
}
