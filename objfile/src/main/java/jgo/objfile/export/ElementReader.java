package jgo.objfile.export;

import java.math.BigInteger;
import jgo.objfile.goobj.ByteSink;
import org.jspecify.annotations.Nullable;

/** Reads one element's items in the order in which {@link ElementWriter} wrote them. */
public final class ElementReader {
  private static final DeclarationKind[] DECLARATION_KINDS = DeclarationKind.values();

  private final Container container;
  private final byte[] bytes;
  private final int[] references;
  private final int start;
  private final int end;
  private int next;

  ElementReader(Container container, byte[] bytes, int offset, int end) {
    this.container = container;
    this.bytes = bytes;
    this.end = end;
    next = offset;
    references = new int[count()];
    for (int i = 0; i < references.length; i++) {
      references[i] = Section.ALL.get(count()).reference(count());
    }
    start = next;
  }

  private ElementReader(ElementReader other, int offset) {
    container = other.container;
    bytes = other.bytes;
    references = other.references;
    start = other.start;
    end = other.end;
    next = start + offset;
  }

  /** Returns a second reader of the element, at an {@link ElementWriter#offset}. */
  public ElementReader at(int offset) {
    return new ElementReader(this, offset);
  }

  /** Returns a second reader that goes on from where this one is. */
  public ElementReader fork() {
    return at(next - start);
  }

  /** Passes over items of any kind. */
  public void skip(int items) {
    for (int i = 0; i < items; i++) {
      unsigned();
    }
  }

  public boolean bool() {
    return bytes[next++] != 0;
  }

  public long unsigned() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = bytes[next++];
      value |= (part & 0x7fL) << shift;
      if (part >= 0) {
        return value;
      }
    }
  }

  /** Reads an unsigned number that is known to be small. */
  public int count() {
    return (int) unsigned();
  }

  public long signed() {
    long folded = unsigned();
    return folded >>> 1 ^ -(folded & 1);
  }

  /** Reads an integer of any size. */
  public BigInteger integer() {
    BigInteger magnitude = new BigInteger(1, bytes());
    return bool() ? magnitude.negate() : magnitude;
  }

  public DeclarationKind declarationKind() {
    return DECLARATION_KINDS[count()];
  }

  public String text() {
    return container.text(reference());
  }

  public @Nullable String optionalText() {
    return bool() ? text() : null;
  }

  public byte[] bytes() {
    return container.bytes(reference());
  }

  /** Reads a reference, and returns the number of the element within its section. */
  public int reference() {
    return Section.index(references[count()]);
  }

  /** Returns this reader's own table of packed references. */
  int[] references() {
    return references;
  }

  int remaining() {
    return end - next;
  }

  void copyRemaining(ByteSink sink) {
    sink.put(bytes, next, remaining());
  }
}
