package jgo.compile.optimize.rules;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Op;

/** The rewrites that hold for every type and need no condition, in the notation of {@link Rule}. */
final class Identities {
  /** Constants move outward and merge, and a term that is added and taken away cancels. */
  private static final String SUMS =
      """
      add x 0 = x
      add (add x c) d = add x (add c d)
      add (subtract c x) d = subtract (add c d) x
      add (subtract x y) y = x
      add x (negate y) = subtract x y
      subtract x c = add x (negate c)
      subtract x x = 0
      subtract 0 x = negate x
      subtract x (negate y) = add x y
      subtract (add x y) x = y
      subtract (add y x) x = y
      subtract x (add x y) = negate y
      subtract x (subtract x y) = y
      subtract (subtract x y) x = negate y
      subtract (add x y) (add x z) = subtract y z
      subtract c (add x d) = subtract (subtract c d) x
      subtract c (subtract d x) = add x (subtract c d)
      negate (negate x) = x
      negate (subtract x y) = subtract y x
      pointer_add x 0 = x
      slice_offset 0 x = 0
      slice_offset x 0 = 0
      slice_offset x c = x
      capacity x x = x
      capacity c x = c
      capacity (capacity x y) y = capacity x y
      pointer_add (pointer_add x c) d = pointer_add x (add c d)
      """;

  private static final String PRODUCTS =
      """
      multiply x 0 = 0
      multiply x 1 = x
      multiply x -1 = negate x
      multiply (multiply x c) d = multiply x (multiply c d)
      divide_signed x 1 = x
      divide_signed x -1 = negate x
      divide_unsigned x 1 = x
      remainder_signed x 1 = 0
      remainder_signed x -1 = 0
      remainder_unsigned x 1 = 0
      float_negate (float_negate x) = x
      """;

  private static final String BITS =
      """
      and x x = x
      and x 0 = 0
      and x -1 = x
      and (and x c) d = and x (and c d)
      or x x = x
      or x 0 = x
      or x -1 = -1
      or (or x c) d = or x (or c d)
      xor x x = 0
      xor x 0 = x
      xor x -1 = complement x
      xor (xor x c) d = xor x (xor c d)
      xor (xor x y) y = x
      complement (complement x) = x
      byte_swap (byte_swap x) = x
      shift_left 0 x = 0
      shift_right_signed 0 x = 0
      shift_right_unsigned 0 x = 0
      """;

  private static final String COMPARISONS =
      """
      equal x x = 1
      not_equal x x = 0
      less x x = 0
      less_or_equal x x = 1
      below x x = 0
      below_or_equal x x = 1
      below x 0 = 0
      below x 1 = equal x 0
      below 0 x = not_equal x 0
      below_or_equal 0 x = 1
      below_or_equal x 0 = equal x 0
      below_or_equal 1 x = not_equal x 0
      equal (add x c) d = equal x (subtract d c)
      not_equal (add x c) d = not_equal x (subtract d c)
      equal (subtract x y) 0 = equal x y
      not_equal (subtract x y) 0 = not_equal x y
      equal (xor x y) 0 = equal x y
      not_equal (xor x y) 0 = not_equal x y
      """;

  private static final String CONDITIONS =
      """
      not (not p) = p
      not (equal x y) = not_equal x y
      not (not_equal x y) = equal x y
      not (less x y) = less_or_equal y x
      not (less_or_equal x y) = less y x
      not (below x y) = below_or_equal y x
      not (below_or_equal x y) = below y x
      not (float_equal x y) = float_not_equal x y
      not (float_not_equal x y) = float_equal x y
      select 1 x y = x
      select 0 x y = y
      select p x x = x
      select (not p) x y = select p y x
      """;

  private static final List<List<Rule>> BY_OPERATION =
      index(SUMS + PRODUCTS + BITS + COMPARISONS + CONDITIONS);

  private Identities() {}

  static List<Rule> of(Op op) {
    return BY_OPERATION.get(op.ordinal());
  }

  private static List<List<Rule>> index(String text) {
    List<List<Rule>> rules = new ArrayList<>();
    for (int i = Op.values().length; i > 0; i--) {
      rules.add(new ArrayList<>());
    }
    for (String line : text.split("\n")) {
      Rule rule = Rule.parse(line);
      rules.get(rule.pattern().op().ordinal()).add(rule);
    }
    return rules;
  }
}
