package jgo.compile.inline;

import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** What rules out inlining a function, whatever its size. */
final class Obstacles {
  private Obstacles() {}

  /** Returns the reason that the declaration gives, if any. */
  static @Nullable String of(Callee callee) {
    if (callee.has(Callee.Trait.NO_INLINE)) {
      return "marked go:noinline";
    }
    if (callee.has(Callee.Trait.YES_WRITE_BARRIER_RECURSIVE)) {
      return "marked go:yeswritebarrierrec";
    }
    if (callee.has(Callee.Trait.REFLECT_METHOD)) {
      return "finds methods by reflection";
    }
    boolean special = callee.has(Callee.Trait.ABI_WRAPPER) || callee.has(Callee.Trait.PACKAGE_INIT);
    return special ? "generated for the linker" : null;
  }

  /** Returns the reason that the body gives, if any. */
  static @Nullable String of(Procedure body) {
    if (body.entry().terminator().op() == Op.RECOVERY_FORK) {
      return "unhandled op DEFER";
    }
    boolean returns = false;
    for (Block block : body.blocks()) {
      returns |= block.terminator().op() == Op.RETURN;
      for (Value value : block.values()) {
        if (value instanceof Value.Call call && call.callee == body.callee()) {
          return "calls itself";
        }
        if (of(value) instanceof String reason) {
          return reason;
        }
      }
    }
    return returns ? null : "never returns";
  }

  private static @Nullable String of(Value value) {
    for (int i = 0; i < value.operandCount(); i++) {
      if (value.operand(i) instanceof Value.SlotAddress slot && slot.pinned) {
        return "keeps a variable for the whole call";
      }
    }
    return switch (value.op()) {
      case CALLER_PC -> "call to GetCallerPC";
      case CALLER_SP -> "call to GetCallerSP";
      case CLOSURE_POINTER -> "call to GetClosurePtr";
      case CALL ->
          Signatures.calls(value, "runtime.gorecover")
              ? "call to recover"
              : Signatures.calls(value, "runtime.newproc") ? "unhandled op GO" : null;
      default -> null;
    };
  }
}
