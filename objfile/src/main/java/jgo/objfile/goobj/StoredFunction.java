package jgo.objfile.goobj;

import static jgo.objfile.goobj.Bytes.getInt;

import org.jspecify.annotations.Nullable;

/** A view of the {@link FunctionInfo} that an object stores at a position. */
public record StoredFunction(byte[] bytes, int position) {
  private static final int FILES = 20;
  private static final int CALL_SIZE = 24;

  /** Returns the description of a defined symbol, or null if it has none. */
  public static @Nullable StoredFunction of(ObjectFile file, int symbol) {
    long info = file.auxiliary(symbol, Auxiliary.FUNCTION_INFO);
    return info == 0
        ? null
        : new StoredFunction(file.bytes(), file.dataPosition(file.symbolOf(info)));
  }

  public int args() {
    return getInt(bytes, position);
  }

  public int locals() {
    return getInt(bytes, position + 4);
  }

  public int funcId() {
    return bytes[position + 8];
  }

  public int flags() {
    return bytes[position + 9];
  }

  public int startLine() {
    return getInt(bytes, position + 12);
  }

  public int fileCount() {
    return getInt(bytes, position + FILES - 4);
  }

  /** Returns the object's number for one of the files that the function has code from. */
  public int file(int index) {
    return getInt(bytes, position + FILES + 4 * index);
  }

  public int inlinedCallCount() {
    return getInt(bytes, call(0) - 4);
  }

  /** Returns the reference to the function that a call inlined. */
  public long inlinedCallee(int index) {
    return Bytes.getLong(bytes, call(index) + 12);
  }

  public int inlinedParentPc(int index) {
    return getInt(bytes, call(index) + 20);
  }

  /** Tells whether the lists of files and of calls end within so many bytes. */
  boolean fits(int length) {
    if (length < FILES) {
      return false;
    }
    long calls = FILES + 4 * Integer.toUnsignedLong(fileCount()) + 4;
    return calls <= length
        && calls + CALL_SIZE * Integer.toUnsignedLong(inlinedCallCount()) <= length;
  }

  private int call(int index) {
    return position + FILES + 4 * fileCount() + 4 + CALL_SIZE * index;
  }
}
