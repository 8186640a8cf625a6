package jgo.compile.ssa;

import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/**
 * A function that code can call: declared, instantiated or generated, here or in an import. Only
 * {@link #lower} and the summaries are confined to the thread that compiles the package.
 */
public interface Callee extends Global {
  /** Properties that directives or a function's role give it. */
  enum Trait {
    NO_SPLIT,
    NO_INLINE,
    /** Must run on the system stack. */
    SYSTEM_STACK,
    NO_WRITE_BARRIER,
    NO_WRITE_BARRIER_RECURSIVE,
    YES_WRITE_BARRIER_RECURSIVE,
    /** A generated forwarder, which recover and tracebacks skip. */
    WRAPPER,
    /** Forwards between the two calling conventions. */
    ABI_WRAPPER,
    /** Any package may define it, as it may an instance; every copy must have the same summary. */
    DUPLICATE_OK,
    /** Named by a linkname directive. */
    LINKNAME,
    /** Finds methods by reflection, so the linker must keep every exported one. */
    REFLECT_METHOD,
    /** Initialises a package. */
    PACKAGE_INIT,
    /**
     * Only gives a package variable its value, and is left out of a program with no use for that.
     */
    OPTIONAL_INIT,
    /** Belongs to the runtime, which is never preempted and allows no implicit allocation. */
    RUNTIME,
    /** The body of a loop over a function. */
    RANGE_BODY,
    /** Keeps each variable in memory and each statement as written, for a debugger. */
    DEBUGGABLE,
    /** Its parameters and results lie together in memory, for foreign code to reach. */
    UNSAFE_ARGUMENTS,
    /** Never returns. */
    NO_RETURN
  }

  /**
   * The fields of a closure object that follow the code address.
   *
   * @param layout the whole object
   * @param parts where each captured scalar is
   * @param byReference which parts are addresses of captured variables
   */
  record Captures(MemoryType layout, List<CallSignature.Part> parts, BitSet byReference) {}

  /** Returns the symbol; its ABI is the function's calling convention. */
  @Override
  SymbolName symbol();

  /** Returns the name for messages, such as {@code add} or {@code fmt.Println}. */
  String displayName();

  int position();

  CallSignature signature();

  boolean has(Trait trait);

  /** Returns what the function reads from its closure object, or null if it has none. */
  @Nullable Captures captures();

  /**
   * Returns what is already settled about a function whose code this compilation does not emit: an
   * import's, one in assembly, or a runtime call. Null means that it follows from the body.
   */
  @Nullable FunctionSummary knownSummary();

  /**
   * Returns the address that a call with the addresses of two symbols gives, if that is known. Only
   * the package's thread may ask.
   */
  default @Nullable Global resultFor(Global first, Global second) {
    return null;
  }

  /**
   * Returns a version of this function for calls that pass known func values, if one can be made.
   * It has the same signature, and ignores those inputs. Only the package's thread may ask.
   *
   * @param functions the func values of functions that capture nothing, by the input's number
   */
  default @Nullable Callee specializedOn(SortedMap<Integer, Global> functions) {
    return null;
  }

  /** Builds a new, unoptimized body. There is one unless the known summary rules out inlining. */
  Procedure lower();
}
