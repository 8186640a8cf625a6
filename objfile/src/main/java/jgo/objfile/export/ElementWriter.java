package jgo.objfile.export;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import jgo.objfile.goobj.ByteSink;
import org.jspecify.annotations.Nullable;

/** Builds one element. */
public final class ElementWriter {
  /** Most tables are so short that searching them beats hashing. */
  private static final int SHORT_TABLE = 24;

  private final ContainerWriter container;
  private final IntArrayList references = new IntArrayList();
  private final ByteSink data = new ByteSink(32);
  private @Nullable Int2IntOpenHashMap laterSlots;

  ElementWriter(ContainerWriter container) {
    this.container = container;
  }

  /** Returns the place of the next item, for {@link ElementReader#at}. Copying preserves it. */
  public int offset() {
    return data.size();
  }

  public ElementWriter bool(boolean value) {
    data.putByte(value ? 1 : 0);
    return this;
  }

  public ElementWriter unsigned(long value) {
    data.putVarint(value);
    return this;
  }

  public ElementWriter signed(long value) {
    return unsigned(value << 1 ^ value >> 63);
  }

  public ElementWriter code(Enum<?> value) {
    return unsigned(value.ordinal());
  }

  public ElementWriter text(String value) {
    return reference(Section.STRING, container.text(value));
  }

  public ElementWriter optionalText(@Nullable String value) {
    return value == null ? bool(false) : bool(true).text(value);
  }

  public ElementWriter bytes(byte[] value) {
    return reference(Section.STRING, container.intern(Section.STRING, value));
  }

  public ElementWriter reference(Section section, int index) {
    return unsigned(slot(section.reference(index)));
  }

  /** Adds the element to a section unless an equal one is there, and returns its number. */
  public int intern(Section section) {
    return container.intern(section, toArray());
  }

  /** Makes this the element that {@link ContainerWriter#declare} or a {@link Root} reserved. */
  public void store(Section section, int index) {
    container.store(section, index, toArray());
  }

  private int slot(int reference) {
    int count = references.size();
    int[] known = references.elements();
    for (int i = Math.min(count, SHORT_TABLE) - 1; i >= 0; i--) {
      if (known[i] == reference) {
        return i;
      }
    }
    if (count >= SHORT_TABLE) {
      if (laterSlots == null) {
        laterSlots = new Int2IntOpenHashMap();
      }
      int slot = laterSlots.putIfAbsent(reference, count);
      if (slot != 0) {
        return slot;
      }
    }
    references.add(reference);
    return count;
  }

  private byte[] toArray() {
    return table(references.elements(), references.size(), data.size()).put(data).toArray();
  }

  /** Starts an element's bytes, leaving room for its data. */
  static ByteSink table(int[] references, int count, int dataSize) {
    ByteSink element = new ByteSink(3 + 4 * count + dataSize).putVarint(count);
    for (int i = 0; i < count; i++) {
      element.putByte(Section.of(references[i]).ordinal()).putVarint(Section.index(references[i]));
    }
    return element;
  }
}
