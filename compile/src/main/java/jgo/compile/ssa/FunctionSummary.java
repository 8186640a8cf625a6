package jgo.compile.ssa;

import java.util.ArrayList;
import java.util.List;

/**
 * What callers in other packages know of a function. It travels in export data.
 *
 * @param inlineCost the size of the body as the inliner counts it, or {@link #NOT_INLINABLE}
 * @param benefits the inliner's own notes on which arguments make inlining pay, as bits
 * @param flows where pointers that the function is given may end up; all else stays put
 */
public record FunctionSummary(int inlineCost, long benefits, List<Flow> flows) {
  public static final int NOT_INLINABLE = -1;

  /** Where a pointer goes. */
  public enum Sink {
    HEAP,
    /** The result with the target's number, counted as the operands of {@link Op#RETURN} are. */
    RESULT,
    /** The variable that the capture with the target's number refers to. */
    CAPTURED_VARIABLE,
    /** Nowhere, but memory that it leads to may be written. */
    WRITTEN
  }

  /**
   * One path that a pointer may take.
   *
   * @param input the number of a parameter; captures are numbered on from the last parameter
   * @param dereferences 0 for the input itself, 1 for pointers loaded through it, and so on. The
   *     input of a parameter in memory is its address, so its contents are at 1.
   */
  public record Flow(int input, int dereferences, Sink sink, int target) {}

  public static FunctionSummary opaque(List<Flow> flows) {
    return new FunctionSummary(NOT_INLINABLE, 0, flows);
  }

  /** Returns the summary of a function that may keep every pointer that it is given. */
  public static FunctionSummary leaking(CallSignature signature) {
    return sendingAll(signature, Sink.HEAP);
  }

  /** Returns the summary of a function that keeps no pointer, but may write through any. */
  public static FunctionSummary writing(CallSignature signature) {
    return sendingAll(signature, Sink.WRITTEN);
  }

  private static FunctionSummary sendingAll(CallSignature signature, Sink sink) {
    List<Flow> flows = new ArrayList<>();
    int input = 0;
    for (CallSignature.Item item : signature.parameters()) {
      if (item.parts() == null) {
        flows.add(new Flow(input++, 1, sink, 0));
        continue;
      }
      for (CallSignature.Part part : item.parts()) {
        if (part.type() == Scalar.POINTER) {
          flows.add(new Flow(input, 0, sink, 0));
        }
        input++;
      }
    }
    return opaque(flows);
  }

  public boolean isInlinable() {
    return inlineCost != NOT_INLINABLE;
  }
}
