package jgo.compile.export;

import java.util.List;

/** What opens an expression in a body. */
enum ExpressionTag {
  ABSENT,
  LITERAL,
  ZERO,
  LOCAL_VARIABLE,
  DEFINE,
  BLANK,
  PACKAGE_VARIABLE,
  FUNCTION_NAME,
  METHOD_NAME,
  METHOD,
  FUNCTION_LITERAL,
  CALL,
  BUILTIN_CALL,
  RUNTIME_CALL,
  UNARY,
  BINARY,
  ADDRESS_OF,
  DEREFERENCE,
  FIELD,
  INDEX,
  RESLICE,
  ASSERTION,
  RECEIVE,
  COMMA_OK,
  CONVERT,
  COMPOSITE,
  MAP_LITERAL,
  SEQUENCE;

  static final List<ExpressionTag> ALL = List.of(values());
}
