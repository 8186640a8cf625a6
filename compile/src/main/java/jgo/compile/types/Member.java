package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/**
 * A field or method as found from some type. Exactly one of {@code field} and {@code method} is
 * set.
 *
 * @param path the indices of the embedded fields that lead to the member's owner, dereferencing
 *     pointers on the way; empty if the member is not promoted
 * @param index the member's place in its owner's {@code fields()} or {@code methods()}
 * @param owner the struct, defined type, interface or type parameter that has the member itself
 * @param indirect whether a pointer is followed on the way, counting one at the start
 */
public record Member(
    int[] path,
    int index,
    Type owner,
    @Nullable Field field,
    @Nullable Function method,
    boolean indirect) {
  /** The field's type, or the method's signature. */
  public Type type() {
    return field != null ? field.type() : method.type();
  }

  /** Whether this is a method that only an addressable operand can select. */
  public boolean needsAddress() {
    return method != null && method.hasPointerReceiver() && !indirect;
  }
}
