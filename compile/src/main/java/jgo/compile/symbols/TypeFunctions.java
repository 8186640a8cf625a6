package jgo.compile.symbols;

import jgo.compile.ssa.Callee;
import jgo.compile.types.GoPackage;
import org.jspecify.annotations.Nullable;

/** The code that descriptors and itabs point to. */
public interface TypeFunctions {
  /** Returns the function for a method in the type's method set, taking that very receiver. */
  Callee method(Shape receiver, @Nullable GoPackage pkg, String name);

  /** Returns the function that compares two structs or arrays, given their addresses. */
  Callee equality(Shape shape);

  /** Returns the function that hashes a struct or array, given its address and a seed. */
  Callee hash(Shape shape);
}
