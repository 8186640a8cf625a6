package jgo.compile.ssa;

import java.util.OptionalLong;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** A symbol that code refers to. There is one object for each symbol. */
public interface Global {
  SymbolRef symbol();

  /** Tells whether the contents never change, so that loads from it may be merged and moved. */
  default boolean isReadOnly() {
    return false;
  }

  /**
   * Returns the symbol whose address is always stored at an offset, if that is known: the type or a
   * method in an itab, or the code of a func value that captures nothing.
   */
  default @Nullable Global addressAt(long offset) {
    return null;
  }

  /** Returns the integer or float that is always stored at an offset, if that is known. */
  default OptionalLong bitsAt(long offset, int size) {
    return OptionalLong.empty();
  }

  /** Tells whether a different object of this kind always has a different address. */
  default boolean hasUniqueAddress() {
    return false;
  }
}
