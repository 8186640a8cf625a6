package jgo.arch;

import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;

/** What generated code must know of the Go release's runtime. */
public final class RuntimeLayout {
  public static final int PCDATA_UNSAFE_POINT = 0;
  public static final int PCDATA_STACK_MAP_INDEX = 1;
  public static final int PCDATA_ARGUMENT_LIVENESS = 3;
  public static final int PCDATA_PANIC_BOUNDS = 4;

  /** The value of every PCDATA table on entry; in the table of unsafe points it means "safe". */
  public static final int PCDATA_INITIAL = -1;

  public static final int UNSAFE_POINT = -2;

  /** This value, and the one below it, mark code that a preempted goroutine runs again. */
  public static final int RESTART_POINT = -3;

  public static final int FUNCDATA_ARGUMENT_POINTERS = 0;
  public static final int FUNCDATA_LOCAL_POINTERS = 1;
  public static final int FUNCDATA_STACK_OBJECTS = 2;
  public static final int FUNCDATA_OPEN_DEFERS = 4;
  public static final int FUNCDATA_ARGUMENT_INFO = 5;
  public static final int FUNCDATA_ARGUMENT_LIVENESS = 6;

  /** A frame up to this size fits in the room that the runtime leaves below the stack guard. */
  public static final int SMALL_FRAME = 128;

  /** Subtracting a frame up to this size from the stack pointer cannot wrap around. */
  public static final int BIG_FRAME = 4096;

  private static final int STACK_GUARD_WORD = 2;
  private static final int SYSTEM_STACK_GUARD_WORD = 3;

  private RuntimeLayout() {}

  /** Returns which word of g the function's stack check compares with. */
  public static int stackGuardWord(FunctionBody body) {
    return body.has(TextFlag.SYSTEMSTACK) ? SYSTEM_STACK_GUARD_WORD : STACK_GUARD_WORD;
  }

  /** Returns the routine that the function calls when its stack check fails. */
  public static SymbolName moreStack(FunctionBody body) {
    if (body.has(TextFlag.SYSTEMSTACK)) {
      return SymbolName.abi0("runtime.morestackc");
    }
    return SymbolName.abi0(
        body.has(TextFlag.NEEDCTXT) ? "runtime.morestack" : "runtime.morestack_noctxt");
  }

  /** Returns whether a function that only calls this one still counts as a leaf. */
  public static boolean isCheckFailure(SymbolRef callee) {
    return switch (callee.name()) {
      case "runtime.panicdivide",
          "runtime.panicwrap",
          "runtime.panicshift",
          "runtime.panicBounds",
          "runtime.panicExtend" ->
          true;
      default -> callee.name().startsWith("runtime.goPanic");
    };
  }
}
