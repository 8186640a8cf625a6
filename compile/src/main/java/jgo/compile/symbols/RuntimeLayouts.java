package jgo.compile.symbols;

import java.util.List;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Field;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;

/** The runtime's own structures that compiled code builds or reads, as Go 1.26 lays them out. */
public record RuntimeLayouts(Shapes shapes) {
  /** A map's group has this many slots, and larger keys and elements are held by pointer. */
  public static final int GROUP_SLOTS = 8;

  public static final int LARGEST_INLINE_SLOT = 128;
  public static final long EMPTY_GROUP_CONTROL = 0x8080808080808080L;

  /** A lookup of a missing element that is no larger returns the runtime's own zeros. */
  public static final int RUNTIME_ZEROS = 1024;

  public int typeHashOffset() {
    return 2 * word();
  }

  public int typeSize() {
    return 4 * word() + 16;
  }

  public int itabTypeOffset() {
    return word();
  }

  public int itabHashOffset() {
    return 2 * word();
  }

  public int itabMethodOffset(int index) {
    return (3 + index) * word();
  }

  /** The header of a map. Its length comes first. */
  public Layout map() {
    return shapes.words(4 + 2 * 8 / word(), directory());
  }

  public int mapDirectoryOffset() {
    return directory() * word();
  }

  /** A map iterator. It starts with the addresses of the key and of the element. */
  public Layout mapIterator() {
    int table = 6 + 3 * 8 / word();
    return shapes.words(table + 2 + 8 / word(), 0, 1, 2, 3, table, table + 1);
  }

  /** Returns a key and an element as a group holds them. */
  public Shape slot(Shape map) {
    return shapes.of(struct(inSlot(map.key()), inSlot(map.element())));
  }

  /** Returns a control word followed by slots. */
  public Shape group(Shape map) {
    return shapes.of(struct(Basic.UINT64, new Array(GROUP_SLOTS, slot(map).type())));
  }

  /** A record of a deferred call. The runtime itself tracks its links. */
  public Layout deferRecord() {
    return shapes.words(6, 3);
  }

  public int deferFunctionOffset() {
    return 3 * word();
  }

  /** One case of a select: a channel, and the address of the value. */
  public Layout selectCase() {
    return shapes.words(2, 0, 1);
  }

  private int directory() {
    return 1 + 8 / word();
  }

  private int word() {
    return shapes.wordSize();
  }

  private static Type inSlot(Shape shape) {
    return shape.size() > LARGEST_INLINE_SLOT ? Basic.UNSAFE_POINTER : shape.type();
  }

  private static Struct struct(Type first, Type second) {
    return new Struct(
        List.of(
            new Field("First", null, first, false, "", 0),
            new Field("Second", null, second, false, "", 0)));
  }
}
