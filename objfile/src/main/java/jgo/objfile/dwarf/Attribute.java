package jgo.objfile.dwarf;

import jgo.objfile.goobj.ByteSink;

/** The attributes that Go's entries have, each with its form in version 5 and in version 4. */
enum Attribute {
  LOCATION(0x02, Form.BLOCK),
  LOCATION_LIST(0x02, Form.SECTION_OFFSET),
  NAME(0x03, Form.STRING),
  SIZE(0x0b, Form.UNSIGNED),
  SMALL_SIZE(0x0b, Form.BYTE),
  LINES(0x10, Form.SECTION_OFFSET),
  START_ADDRESS(0x11, Form.ADDRESS),
  START(0x11, Form.ADDRESS_INDEX, Form.ADDRESS),
  END_ADDRESS(0x12, Form.ADDRESS),
  END(0x12, Form.UNSIGNED, Form.ADDRESS),
  LANGUAGE(0x13, Form.BYTE),
  DIRECTORY(0x1b, Form.STRING),
  VALUE(0x1c, Form.SIGNED),
  INLINE(0x20, Form.BYTE),
  PRODUCER(0x25, Form.STRING),
  ORIGIN(0x31, Form.REFERENCE),
  COUNT(0x37, Form.UNSIGNED),
  OFFSET(0x38, Form.UNSIGNED),
  FILE(0x3a, Form.FOUR_BYTES),
  LINE(0x3b, Form.UNSIGNED),
  ENCODING(0x3e, Form.BYTE),
  EXTERNAL(0x3f, Form.FLAG),
  FRAME_BASE(0x40, Form.BLOCK),
  TYPE(0x49, Form.REFERENCE),
  IS_RESULT(0x4b, Form.FLAG),
  RANGES(0x55, Form.SECTION_OFFSET),
  TRAMPOLINE(0x56, Form.FLAG),
  CALL_FILE(0x58, Form.FOUR_BYTES),
  CALL_LINE(0x59, Form.UNSIGNED, Form.FOUR_BYTES),
  ADDRESS_BASE(0x73, Form.SECTION_OFFSET, Form.ABSENT),
  KIND(0x2900, Form.BYTE),
  KEY(0x2901, Form.REFERENCE),
  ELEMENT(0x2902, Form.REFERENCE),
  EMBEDDED(0x2903, Form.FLAG),
  DESCRIPTOR(0x2904, Form.ADDRESS),
  PACKAGE_NAME(0x2905, Form.STRING),
  DICTIONARY_INDEX(0x2906, Form.UNSIGNED),
  CLOSURE_OFFSET(0x2907, Form.UNSIGNED);

  private enum Form {
    ABSENT(0),
    ADDRESS(0x01),
    FOUR_BYTES(0x06),
    STRING(0x08),
    BLOCK(0x0a),
    BYTE(0x0b),
    FLAG(0x0c),
    SIGNED(0x0d),
    UNSIGNED(0x0f),
    REFERENCE(0x10),
    SECTION_OFFSET(0x17),
    ADDRESS_INDEX(0x1b);

    final int code;

    Form(int code) {
      this.code = code;
    }
  }

  private final int code;
  private final Form compact;
  private final Form older;

  Attribute(int code, Form form) {
    this(code, form, form);
  }

  Attribute(int code, Form compact, Form older) {
    this.code = code;
    this.compact = compact;
    this.older = older;
  }

  void declare(ByteSink table, Dwarf dwarf) {
    Form form = dwarf.isCompact() ? compact : older;
    if (form != Form.ABSENT) {
      table.putVarint(code).putVarint(form.code);
    }
  }
}
