package jgo.objfile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/**
 * Export data, with access to any element. The fingerprint is verified on opening, so readers of
 * elements may trust what they find. Safe for use by several threads.
 */
public final class Container {
  private static final int SECTION_TABLE = 2 * Integer.BYTES;
  private static final int ELEMENT_TABLE = SECTION_TABLE + Section.ALL.size() * Integer.BYTES;

  private final String file;
  private final byte[] bytes;
  private final int[] sectionStarts = new int[Section.ALL.size() + 1];

  /** Where each element starts, from {@link #data}, and then where the last one ends. */
  private final int[] elementStarts;

  private final int data;
  private final long fingerprint;
  private final @Nullable String[] texts;

  /** Opens the data that runs from the {@code $$B} line at an offset to the end of the bytes. */
  public Container(String file, byte[] bytes, int offset) {
    this(file, bytes, offset, false);
  }

  /** The declarations in gc's data can be read like jgo's, but nothing else in it can. */
  Container(String file, byte[] bytes, int offset, boolean anyCompiler) {
    this.file = file;
    this.bytes = bytes;
    int start = offset + ExportFormat.OPENING.length;
    int closing = bytes.length - ExportFormat.CLOSING.length;
    int end = closing - Long.BYTES;
    require(end - start >= ELEMENT_TABLE);
    require(holds(offset, ExportFormat.OPENING) && holds(closing, ExportFormat.CLOSING));
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    require(buffer.getInt(start) == ExportFormat.UNIFIED_VERSION);
    var numbers = buffer.position(start + SECTION_TABLE).asIntBuffer();
    numbers.get(sectionStarts, 1, Section.ALL.size());
    int count = elementCount();
    require(count >= 0 && count <= (end - start - ELEMENT_TABLE) / Integer.BYTES);
    elementStarts = new int[count + 1];
    numbers.get(elementStarts, 1, count);
    data = start + ELEMENT_TABLE + count * Integer.BYTES;
    require(elementStarts[count] == end - data);
    fingerprint = buffer.getLong(end);
    boolean intact = fingerprint == ExportFormat.fingerprint(bytes, start, end);
    if (anyCompiler) {
      require(intact || fingerprint == ExportFormat.fingerprintOfGc(bytes, start, end));
    } else {
      checkOrigin(intact);
    }
    texts = new String[size(Section.STRING)];
  }

  /** Returns the name of the file, for messages. */
  public String file() {
    return file;
  }

  public long fingerprint() {
    return fingerprint;
  }

  public int size(Section section) {
    return sectionStarts[section.ordinal() + 1] - sectionStarts[section.ordinal()];
  }

  public ElementReader root(Root root) {
    return element(Section.META, root.ordinal());
  }

  public ElementReader element(Section section, int index) {
    int element = ordinal(section, index);
    return new ElementReader(this, bytes, start(element), start(element + 1));
  }

  /** Returns the name of a declaration, without its package. */
  public String declarationName(int index) {
    ElementReader name = element(Section.NAME, index);
    name.reference();
    return name.text();
  }

  /**
   * Returns the element that has a package's path, name and imports. The data's own package is
   * known by an element with an empty path, so that Go's tools may give it any path they like.
   */
  public int spelledPackage(int index) {
    ElementReader in = element(Section.PACKAGE, index);
    if (!in.text().isEmpty()) {
      return index;
    }
    in.skip(2);
    return in.reference();
  }

  String text(int index) {
    String text = texts[index];
    if (text == null) {
      text = new String(bytes, start(index), start(index + 1) - start(index), UTF_8);
      texts[index] = text;
    }
    return text;
  }

  byte[] bytes(int index) {
    return Arrays.copyOfRange(bytes, start(index), start(index + 1));
  }

  int elementCount() {
    return sectionStarts[Section.ALL.size()];
  }

  /** Returns an element's number among those of all sections. */
  int ordinal(Section section, int index) {
    return sectionStarts[section.ordinal()] + index;
  }

  private int start(int element) {
    return data + elementStarts[element];
  }

  private void checkOrigin(boolean intact) {
    int element = ordinal(Section.META, Root.SIGNATURE.ordinal());
    require(element >= 0 && element < elementCount());
    int signature = start(element);
    require(signature >= data && signature < bytes.length - ExportFormat.SIGNATURE.length);
    if (!holds(signature, ExportFormat.SIGNATURE)) {
      throw new ToolException(
          file + ": export data was written by another compiler, such as gc; rebuild it with jgo");
    }
    int version = bytes[signature + ExportFormat.SIGNATURE.length] & 0xff;
    if (version != ExportFormat.JGO_VERSION) {
      throw new ToolException(
          "%s: export data has format version %d, but this jgo reads version %d; rebuild it"
              .formatted(file, version, ExportFormat.JGO_VERSION));
    }
    require(intact);
  }

  private boolean holds(int offset, byte[] wanted) {
    return Arrays.equals(bytes, offset, offset + wanted.length, wanted, 0, wanted.length);
  }

  private void require(boolean sound) {
    if (!sound) {
      throw ExportFile.damaged(file);
    }
  }
}
