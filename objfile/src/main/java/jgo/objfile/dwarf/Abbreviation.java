package jgo.objfile.dwarf;

import com.google.common.base.Splitter;
import jgo.objfile.goobj.ByteSink;

/**
 * The shapes that an entry may have. Objects hold entries but no table of shapes, so the order and
 * the attributes are those of this release's gc, including the shapes that only gc writes.
 */
public enum Abbreviation {
  UNIT(
      0x11,
      true,
      "NAME LANGUAGE LINES START_ADDRESS RANGES DIRECTORY PRODUCER PACKAGE_NAME ADDRESS_BASE"),
  UNIT_WITHOUT_CODE(0x11, true, "NAME LANGUAGE DIRECTORY PRODUCER PACKAGE_NAME"),
  FUNCTION(0x2e, true, "NAME START END FRAME_BASE FILE LINE EXTERNAL"),
  WRAPPER(0x2e, true, "NAME START END FRAME_BASE TRAMPOLINE"),
  ABSTRACT_FUNCTION(0x2e, true, "NAME INLINE LINE EXTERNAL"),
  CONCRETE_FUNCTION(0x2e, true, "ORIGIN START END FRAME_BASE"),
  CONCRETE_WRAPPER(0x2e, true, "ORIGIN START END FRAME_BASE TRAMPOLINE"),
  CONTIGUOUS_INLINED_CALL(0x1d, true, "ORIGIN START END CALL_FILE CALL_LINE"),
  INLINED_CALL(0x1d, true, "ORIGIN RANGES CALL_FILE CALL_LINE"),
  PACKAGE_VARIABLE(0x34, false, "NAME LOCATION TYPE EXTERNAL"),
  CONSTANT(0x27, false, "NAME TYPE VALUE"),
  SCOPE(0x0b, true, "RANGES"),
  CONTIGUOUS_SCOPE(0x0b, true, "START_ADDRESS END_ADDRESS"),
  FIELD(0x0d, false, "NAME OFFSET TYPE EMBEDDED"),
  PARAMETER_TYPE(0x05, false, "TYPE"),
  RESULT_TYPE(0x05, false, "IS_RESULT TYPE"),
  ELLIPSIS(0x18, false, ""),
  ARRAY_LENGTH(0x21, false, "TYPE COUNT"),
  UNSPECIFIED_TYPE(0x3b, false, "NAME"),
  BASIC_TYPE(0x24, false, "NAME ENCODING SMALL_SIZE KIND DESCRIPTOR"),
  ARRAY_TYPE(0x01, true, "NAME TYPE SIZE KIND DESCRIPTOR"),
  CHANNEL_TYPE(0x16, false, "NAME TYPE KIND DESCRIPTOR ELEMENT"),
  FUNCTION_TYPE(0x15, true, "NAME SIZE KIND DESCRIPTOR"),
  INTERFACE_TYPE(0x16, true, "NAME TYPE KIND DESCRIPTOR"),
  MAP_TYPE(0x16, false, "NAME TYPE KIND DESCRIPTOR KEY ELEMENT"),
  POINTER_TYPE(0x0f, false, "NAME TYPE KIND DESCRIPTOR"),
  UNSAFE_POINTER_TYPE(0x0f, false, "NAME DESCRIPTOR"),
  SLICE_TYPE(0x13, true, "NAME SIZE KIND DESCRIPTOR ELEMENT"),
  STRING_TYPE(0x13, true, "NAME SIZE KIND DESCRIPTOR"),
  STRUCT_TYPE(0x13, true, "NAME SIZE KIND DESCRIPTOR"),
  TYPE_NAME(0x16, false, "NAME TYPE"),
  TYPE_PARAMETER(0x16, false, "NAME TYPE DICTIONARY_INDEX"),
  ABSTRACT_VARIABLE(0x34, false, "NAME LINE TYPE"),
  ABSTRACT_PARAMETER(0x05, false, "NAME IS_RESULT TYPE"),
  MOVING_CONCRETE_VARIABLE(0x34, false, "ORIGIN LOCATION_LIST"),
  CONCRETE_VARIABLE(0x34, false, "ORIGIN LOCATION"),
  MOVING_CAPTURED_VARIABLE(0x34, false, "NAME LINE TYPE CLOSURE_OFFSET LOCATION_LIST"),
  CAPTURED_VARIABLE(0x34, false, "NAME LINE TYPE CLOSURE_OFFSET LOCATION"),
  MOVING_VARIABLE(0x34, false, "NAME LINE TYPE LOCATION_LIST"),
  VARIABLE(0x34, false, "NAME LINE TYPE LOCATION"),
  MOVING_CONCRETE_PARAMETER(0x05, false, "ORIGIN LOCATION_LIST"),
  CONCRETE_PARAMETER(0x05, false, "ORIGIN LOCATION"),
  MOVING_CAPTURED_PARAMETER(0x05, false, "NAME IS_RESULT LINE TYPE CLOSURE_OFFSET LOCATION_LIST"),
  CAPTURED_PARAMETER(0x05, false, "NAME IS_RESULT LINE TYPE CLOSURE_OFFSET LOCATION"),
  MOVING_PARAMETER(0x05, false, "NAME IS_RESULT LINE TYPE LOCATION_LIST"),
  PARAMETER(0x05, false, "NAME IS_RESULT LINE TYPE LOCATION");

  /** The byte that ends the children of an entry. */
  public static final int END_OF_CHILDREN = 0;

  private final int tag;
  private final boolean hasChildren;
  private final String attributes;

  Abbreviation(int tag, boolean hasChildren, String attributes) {
    this.tag = tag;
    this.hasChildren = hasChildren;
    this.attributes = attributes;
  }

  /** Starts an entry of this shape. */
  public ByteSink open(ByteSink out) {
    return out.putByte(ordinal() + 1);
  }

  /** Returns the contents of the section that declares the shapes. */
  public static ByteSink table(Dwarf dwarf) {
    ByteSink table = new ByteSink();
    for (Abbreviation shape : values()) {
      shape.open(table).putVarint(shape.tag).putByte(shape.hasChildren ? 1 : 0);
      for (String name : Splitter.on(' ').omitEmptyStrings().split(shape.attributes)) {
        Attribute.valueOf(name).declare(table, dwarf);
      }
      table.putShort(0);
    }
    return table.putByte(0);
  }
}
