package jgo.compile.check;

import jgo.compile.types.GoPackage;

/** Finds the packages that a package imports. The checker itself supplies unsafe. */
public interface Importer {
  /** The same object for the same package every time. */
  GoPackage importPackage(String path) throws NotFound;

  /** Why a package cannot be imported: the text in parentheses after "could not import PATH". */
  final class NotFound extends Exception {
    private static final long serialVersionUID = 1;

    public NotFound(String reason) {
      super(reason);
    }
  }
}
