package jgo.objfile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.IntConsumer;
import jgo.objfile.goobj.ByteSink;

/**
 * Collects elements and lays them out. Declarations are identified by package and name, and all
 * other elements by their bytes, so every cycle of references must pass through a declaration.
 */
public final class ContainerWriter {
  private static final int ABSENT = -1;

  private static final class Elements {
    final List<byte[]> list = new ArrayList<>();
    final Object2IntOpenCustomHashMap<byte[]> indexes =
        new Object2IntOpenCustomHashMap<>(ByteArrays.HASH_STRATEGY);

    Elements() {
      indexes.defaultReturnValue(ABSENT);
    }
  }

  private final Elements[] sections = new Elements[Section.ALL.size()];
  private final Object2IntOpenHashMap<String> texts = new Object2IntOpenHashMap<>();
  private final Long2IntOpenHashMap declarations = new Long2IntOpenHashMap();
  private final Map<Container, ElementCopier> copiers = new IdentityHashMap<>();
  private final Queue<Runnable> unwritten = new ArrayDeque<>();

  public ContainerWriter() {
    for (int i = 0; i < sections.length; i++) {
      sections[i] = new Elements();
    }
    texts.defaultReturnValue(ABSENT);
    declarations.defaultReturnValue(ABSENT);
    list(Section.META).addAll(Collections.nCopies(Root.values().length, null));
    ByteSink signature = new ByteSink().put(ExportFormat.SIGNATURE);
    store(
        Section.META,
        Root.SIGNATURE.ordinal(),
        signature.putByte(ExportFormat.JGO_VERSION).toArray());
  }

  public ElementWriter element() {
    return new ElementWriter(this);
  }

  /**
   * Returns the number of a declaration. If it is new, {@link #writeDeclarations} will give the
   * number to {@code write}, which must store the declaration, its extension and its dictionary.
   */
  public int declare(int pkg, String name, DeclarationKind kind, IntConsumer write) {
    return declare(pkg, text(name), kind, write);
  }

  int declare(int pkg, int name, DeclarationKind kind, IntConsumer write) {
    int index = list(Section.NAME).size();
    int known = declarations.putIfAbsent((long) pkg << 32 | name, index);
    if (known != ABSENT) {
      return known;
    }
    for (Section section : Section.OF_DECLARATION) {
      list(section).add(null);
    }
    ElementWriter element = element().reference(Section.PACKAGE, pkg);
    element.reference(Section.STRING, name).code(kind).store(Section.NAME, index);
    unwritten.add(() -> write.accept(index));
    return index;
  }

  /** Returns the element by which the data refers to its own package, given the full one. */
  public int ownPackage(String name, int spelled) {
    ElementWriter element = element().text("").text(name).unsigned(0);
    return element.reference(Section.PACKAGE, spelled).intern(Section.PACKAGE);
  }

  /** Copies a declaration and all that it leads to from other data, and returns its number here. */
  public int copyDeclaration(Container source, int index) {
    return copiers
        .computeIfAbsent(source, _ -> new ElementCopier(source, this))
        .copy(Section.DECLARATION, index);
  }

  /** Writes the declarations named so far, and those that they name in turn. */
  public void writeDeclarations() {
    while (!unwritten.isEmpty()) {
      unwritten.remove().run();
    }
  }

  /** Returns the data, from the {@code $$B} line through the closing {@code $$} line. */
  public byte[] finish() {
    IntArrayList header = IntArrayList.of(ExportFormat.UNIFIED_VERSION, 0);
    List<byte[]> elements = new ArrayList<>();
    for (Elements section : sections) {
      elements.addAll(section.list);
      header.add(elements.size());
    }
    int size = 0;
    for (byte[] element : elements) {
      size += element.length;
      header.add(size);
    }
    int next = ExportFormat.OPENING.length + header.size() * Integer.BYTES;
    byte[] data = new byte[next + size + Long.BYTES + ExportFormat.CLOSING.length];
    ByteBuffer out = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    out.put(ExportFormat.OPENING).asIntBuffer().put(header.elements(), 0, header.size());
    for (byte[] element : elements) {
      System.arraycopy(element, 0, data, next, element.length);
      next += element.length;
    }
    out.position(next).putLong(ExportFormat.fingerprint(data, ExportFormat.OPENING.length, next));
    return out.put(ExportFormat.CLOSING).array();
  }

  /** Returns the fingerprint in what {@link #finish} returned. */
  public static long fingerprint(byte[] data) {
    int offset = data.length - ExportFormat.CLOSING.length - Long.BYTES;
    return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).getLong(offset);
  }

  int text(String value) {
    int index = texts.getInt(value);
    if (index == ABSENT) {
      index = intern(Section.STRING, value.getBytes(UTF_8));
      texts.put(value, index);
    }
    return index;
  }

  int intern(Section section, byte[] element) {
    Elements elements = sections[section.ordinal()];
    int known = elements.indexes.putIfAbsent(element, elements.list.size());
    if (known != ABSENT) {
      return known;
    }
    elements.list.add(element);
    return elements.list.size() - 1;
  }

  void store(Section section, int index, byte[] element) {
    list(section).set(index, element);
  }

  private List<byte[]> list(Section section) {
    return sections[section.ordinal()].list;
  }
}
