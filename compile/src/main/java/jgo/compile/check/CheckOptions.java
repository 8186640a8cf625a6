package jgo.compile.check;

import jgo.compile.types.Sizes;

/**
 * What the compiler's flags tell the checker.
 *
 * @param languageVersion the N of -lang=go1.N
 * @param complete whether the package has no assembly, so that every function needs a body
 * @param standard whether the package is part of the standard library
 * @param runtime whether the package may use the runtime's directives
 */
public record CheckOptions(
    String packagePath,
    int languageVersion,
    Sizes sizes,
    boolean complete,
    boolean standard,
    boolean runtime) {
  /** The newest language version that the checker knows. */
  public static final int LATEST_VERSION = 26;
}
