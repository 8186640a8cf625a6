package jgo.compile.inline;

import java.util.function.BiConsumer;
import java.util.function.Function;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Procedure;

/** Says why calls of functions that could be inlined were left as calls. */
public final class Refusals {
  private Refusals() {}

  /** Gives the position and text of a remark on each such call that a finished body has. */
  public static void describe(
      Procedure body,
      Function<Callee, FunctionSummary> summaries,
      BiConsumer<Integer, String> remarks) {
    for (CallSite site : CallSite.in(body)) {
      if (site.call().site() == null && summaries.apply(site.callee()).isInlinable()) {
        String reason = reason(site, body, summaries.apply(site.callee()));
        remarks.accept(
            site.call().position(),
            "not inlining call to " + site.callee().displayName() + ": " + reason);
      }
    }
  }

  private static String reason(CallSite site, Procedure body, FunctionSummary callee) {
    int allowance = site.allowanceFor(callee.benefits());
    if (site.isRecursive(body)) {
      return "it is recursive";
    } else if (callee.inlineCost() > allowance) {
      return "cost " + callee.inlineCost() + " exceeds this call's budget " + allowance;
    } else if (site.callee().has(Callee.Trait.NO_RETURN)) {
      return "it never returns";
    } else if (site.call().declined) {
      return "the caller would be too large to be inlined itself";
    }
    return body.callee().has(Callee.Trait.NO_SPLIT)
        ? "the caller's stack cannot grow"
        : "the caller is too large, or both are in a cycle of calls";
  }
}
