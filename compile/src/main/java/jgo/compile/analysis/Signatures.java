package jgo.compile.analysis;

import java.util.List;
import java.util.Objects;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Questions about how values pass to and from a function. */
public final class Signatures {
  public static final String STRING_TO_BYTES = "runtime.stringtoslicebyte";

  private Signatures() {}

  /** Returns the type of the item with a number if it is passed in memory. */
  public static @Nullable MemoryType inMemory(List<CallSignature.Item> items, int number) {
    int next = 0;
    for (CallSignature.Item item : items) {
      if (next == number && item.parts() == null) {
        return item.type();
      }
      next += item.width();
    }
    return null;
  }

  /** Returns the type of the result that a call writes through an operand, if it does. */
  public static @Nullable MemoryType writtenThrough(Value.Call call, int operand) {
    int next = call.firstArgument() + call.signature.inputCount();
    for (CallSignature.Item item : call.signature.results()) {
      if (item.parts() == null && next++ == operand) {
        return item.type();
      }
    }
    return null;
  }

  /** Returns the operand through which a call writes the result with a number, if it does. */
  public static @Nullable Value destination(Value.Call call, int result) {
    int operand = call.firstArgument() + call.signature.inputCount();
    int next = 0;
    for (CallSignature.Item item : call.signature.results()) {
      if (item.parts() == null) {
        if (next == result) {
          return call.operand(operand);
        }
        operand++;
      }
      next += item.width();
    }
    return null;
  }

  /** Tells whether a call with one signature may be taken for a call with the other. */
  public static boolean agree(CallSignature first, CallSignature second) {
    return agree(first.parameters(), second.parameters())
        && agree(first.results(), second.results());
  }

  private static boolean agree(List<CallSignature.Item> first, List<CallSignature.Item> second) {
    boolean same = first.size() == second.size();
    for (int i = 0; same && i < first.size(); i++) {
      same =
          first.get(i).type().size() == second.get(i).type().size()
              && Objects.equals(first.get(i).parts(), second.get(i).parts());
    }
    return same;
  }

  /** Tells whether a value is a direct call of the function with a symbol name. */
  public static boolean calls(Value value, String name) {
    return value instanceof Value.Call call
        && call.callee != null
        && call.callee.symbol().name().equals(name);
  }
}
