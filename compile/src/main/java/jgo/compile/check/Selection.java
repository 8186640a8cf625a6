package jgo.compile.check;

import jgo.compile.types.Member;
import jgo.compile.types.Type;

/**
 * What a selector that is not a qualified identifier selects. Where {@code receiver} mentions type
 * parameters, look a method up again after substitution.
 *
 * @param receiver the type of the operand or, in a method expression, the type that it denotes
 */
public record Selection(Kind kind, Type receiver, Member member) {
  /** The three meanings of {@code x.f}. */
  public enum Kind {
    FIELD,
    /** A method of a value, whether or not it is called at once. */
    METHOD_VALUE,
    METHOD_EXPRESSION
  }
}
