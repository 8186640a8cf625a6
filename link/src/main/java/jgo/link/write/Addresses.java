package jgo.link.write;

import jgo.link.layout.Layout;
import jgo.link.layout.Section;

/** Where each section is, in memory and in the file. */
final class Addresses {
  private final Layout layout;
  private final long[] addresses = new long[Section.values().length];
  private final int[] positions = new int[addresses.length];

  Addresses(Layout layout) {
    this.layout = layout;
  }

  void set(Section section, long address, int position) {
    addresses[section.ordinal()] = address;
    positions[section.ordinal()] = position;
  }

  long address(Section section) {
    return addresses[section.ordinal()];
  }

  int position(Section section) {
    return positions[section.ordinal()];
  }

  /** Returns the address of a symbol that is in the output. */
  long address(int symbol) {
    return address(layout.section(symbol)) + layout.offset(symbol);
  }

  int position(int symbol) {
    return position(layout.section(symbol)) + layout.offset(symbol);
  }
}
