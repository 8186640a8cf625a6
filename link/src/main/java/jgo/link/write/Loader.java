package jgo.link.write;

import jgo.arch.relocation.LinkTarget.Outcome;
import jgo.link.layout.Section;
import jgo.objfile.goobj.RelocationType;

/** The work on addresses that a file leaves to the system's loader. */
interface Loader {
  /** Tells whether the loader may write to a section. */
  default boolean adjusts(Section section) {
    return section.compareTo(Section.RELOCATED_RODATA) >= 0;
  }

  /** Asks for the word at a place, which holds an address, to move with the program. */
  void rebase(long place, long value);

  /** Applies a relocation that wants the true address of an import, and not that of its stub. */
  default Outcome reach(
      int imported, RelocationType type, byte[] image, int at, int size, long place) {
    return Outcome.UNSUPPORTED;
  }
}
