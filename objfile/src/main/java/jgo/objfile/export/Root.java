package jgo.objfile.export;

/** The elements of {@link Section#META}, in order. */
public enum Root {
  /** The package, and its own package-level declarations sorted by name. */
  PUBLIC,
  /** Says that jgo wrote the data, and in which version of its format. */
  SIGNATURE,
  /** The symbols of the instances of generic code that the package's object holds. */
  INSTANCES
}
