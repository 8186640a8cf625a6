package jgo.compile.export;

import java.util.List;

/** What opens a statement in a body. */
enum StatementTag {
  DECLARE,
  ASSIGN,
  UPDATE,
  EVALUATE,
  SEND,
  GO,
  DEFER,
  RETURN,
  LABEL,
  JUMP,
  IF,
  LOOP,
  RANGE,
  SWITCH,
  TYPE_SWITCH,
  SELECT;

  static final List<StatementTag> ALL = List.of(values());
}
