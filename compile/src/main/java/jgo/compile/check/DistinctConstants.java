package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.IntConstant;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** The constant keys of a map literal or cases of a switch, for finding repeats. */
final class DistinctConstants {
  private final Map<Constant, List<Operand>> seen = new HashMap<>();

  /** Adds the constant and returns an equal earlier one, if any. Types count if {@code boxed}. */
  @Nullable Operand add(Operand operand, boolean boxed) {
    IntConstant integer = Constants.toInt(operand.value);
    List<Operand> equal =
        seen.computeIfAbsent(integer != null ? integer : operand.value, _ -> new ArrayList<>(1));
    for (Operand earlier : equal) {
      if (!boxed || Types.identical(earlier.type, operand.type)) {
        return earlier;
      }
    }
    equal.add(operand);
    return null;
  }
}
