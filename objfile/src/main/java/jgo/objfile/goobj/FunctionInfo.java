package jgo.objfile.goobj;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the runtime needs to know of a function. Tables are encoded as by {@link PcTable}. */
public final class FunctionInfo {
  /** Tracebacks stop at this function. */
  public static final int TOP_FRAME = 1;

  /** The function changes SP in a way that pcsp does not describe. */
  public static final int SP_WRITE = 2;

  /** The function is written in assembly. */
  public static final int ASSEMBLY = 4;

  /** The argument size of an assembly function that declares none. */
  public static final int UNKNOWN_ARGS = Integer.MIN_VALUE;

  private static final byte[] NO_TABLE = {};

  /**
   * A call that was inlined.
   *
   * @param parent the position in the tree of the inlined call that contains this one, or -1
   * @param file the file of the call
   * @param line the line of the call
   * @param callee a function that some object defines, or {@link Symbol#inlinedOnly}
   * @param parentPc the offset of an instruction that has the call's position
   */
  public record InlinedCall(int parent, String file, int line, SymbolRef callee, int parentPc) {}

  private final List<String> files = new ArrayList<>();
  private final List<InlinedCall> inlineTree = new ArrayList<>();
  private final List<byte[]> pcdata = new ArrayList<>();
  private final List<@Nullable SymbolRef> funcdata = new ArrayList<>();
  private int args;
  private int locals;
  private int funcId;
  private int flags;
  private int startLine;
  private byte[] pcsp = NO_TABLE;
  private byte[] pcfile = NO_TABLE;
  private byte[] pcline = NO_TABLE;
  private byte[] pcinline = NO_TABLE;

  /** Returns the size of the arguments and results, spill slots included. */
  public int args() {
    return args;
  }

  public FunctionInfo setArgs(int args) {
    this.args = args;
    return this;
  }

  /** Returns the size of the frame. */
  public int locals() {
    return locals;
  }

  public FunctionInfo setLocals(int locals) {
    this.locals = locals;
    return this;
  }

  public int funcId() {
    return funcId;
  }

  public FunctionInfo setFuncId(int funcId) {
    this.funcId = funcId;
    return this;
  }

  /** Returns a union of {@link #TOP_FRAME}, {@link #SP_WRITE} and {@link #ASSEMBLY}. */
  public int flags() {
    return flags;
  }

  public FunctionInfo setFlags(int flags) {
    this.flags = flags;
    return this;
  }

  public int startLine() {
    return startLine;
  }

  public FunctionInfo setStartLine(int startLine) {
    this.startLine = startLine;
    return this;
  }

  public byte[] pcsp() {
    return pcsp;
  }

  public FunctionInfo setPcsp(byte[] pcsp) {
    this.pcsp = pcsp;
    return this;
  }

  /** Returns the table whose values are results of {@link #fileIndex}. */
  public byte[] pcfile() {
    return pcfile;
  }

  public FunctionInfo setPcfile(byte[] pcfile) {
    this.pcfile = pcfile;
    return this;
  }

  public byte[] pcline() {
    return pcline;
  }

  public FunctionInfo setPcline(byte[] pcline) {
    this.pcline = pcline;
    return this;
  }

  /** Returns the table whose values are positions in {@link #inlineTree}. */
  public byte[] pcinline() {
    return pcinline;
  }

  public FunctionInfo setPcinline(byte[] pcinline) {
    this.pcinline = pcinline;
    return this;
  }

  /** Returns this function's own number for a file; the writer renumbers them for the object. */
  public int fileIndex(String file) {
    int index = files.indexOf(file);
    if (index < 0) {
      files.add(file);
      return files.size() - 1;
    }
    return index;
  }

  public List<String> files() {
    return files;
  }

  /** Returns the inlined calls, parents first, as a list to add to. */
  public List<InlinedCall> inlineTree() {
    return inlineTree;
  }

  /** Returns the PCDATA tables by position; an absent one is empty. */
  public List<byte[]> pcdata() {
    return pcdata;
  }

  public FunctionInfo setPcdata(int position, byte[] table) {
    while (pcdata.size() <= position) {
      pcdata.add(NO_TABLE);
    }
    pcdata.set(position, table);
    return this;
  }

  /** Returns the FUNCDATA symbols by position; an absent one is null. */
  public List<@Nullable SymbolRef> funcdata() {
    return funcdata;
  }

  public FunctionInfo setFuncdata(int position, SymbolRef symbol) {
    while (funcdata.size() <= position) {
      funcdata.add(null);
    }
    funcdata.set(position, symbol);
    return this;
  }
}
