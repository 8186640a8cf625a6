package jgo.objfile.export;

import java.util.List;

/** What opens a type's element. The format fixes the order of all but the last. */
public enum TypeTag {
  BASIC,
  /** A defined type or an alias. */
  NAMED,
  POINTER,
  SLICE,
  ARRAY,
  CHANNEL,
  MAP,
  SIGNATURE,
  STRUCT,
  INTERFACE,
  UNION,
  PARAMETER,
  /** Occurs only in bodies. */
  TUPLE;

  public static final List<TypeTag> ALL = List.of(values());
}
