package jgo.objfile.goobj;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A definition under construction. It belongs to no table, so threads can build symbols
 * independently. Integers are little-endian, and bytes between the data and the size are zero.
 */
public final class Symbol implements SymbolRef {
  private static final byte[] NO_DATA = {};

  private final String name;
  private final Abi abi;
  private final List<Relocation> relocations = new ArrayList<>();
  private SymbolKind kind;
  private int flags;
  private long size;
  private int alignment;
  private byte[] data = NO_DATA;
  private int dataLength;
  private @Nullable SymbolRef goType;
  private @Nullable FunctionInfo function;
  private @Nullable DebugInformation debugging;

  public Symbol(String name, Abi abi, SymbolKind kind) {
    this.name = name;
    this.abi = abi;
    this.kind = kind;
  }

  public Symbol(SymbolName name, SymbolKind kind) {
    this(name.name(), name.abi(), kind);
  }

  /** Returns read-only bytes that the linker merges with all others of this name and contents. */
  public static Symbol contentAddressed(String name, byte[] data, int alignment) {
    return new Symbol(name, Abi.ABI0, SymbolKind.RODATA)
        .set(SymbolFlag.CONTENT_ADDRESSED)
        .setAlignment(alignment)
        .setData(data);
  }

  /** Returns a stand-in for an inlined callee that perhaps no object defines. */
  public static Symbol inlinedOnly(String name, int funcId, int startLine) {
    FunctionInfo info = new FunctionInfo().setFuncId(funcId).setStartLine(startLine);
    return new Symbol(name, Abi.STATIC, SymbolKind.TEXT).set(SymbolFlag.DUPOK).setFunction(info);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Abi abi() {
    return abi;
  }

  public SymbolName symbolName() {
    return new SymbolName(name, abi);
  }

  public SymbolKind kind() {
    return kind;
  }

  public Symbol setKind(SymbolKind kind) {
    this.kind = kind;
    return this;
  }

  public boolean has(SymbolFlag flag) {
    return (flags & flag.mask()) != 0;
  }

  public Symbol set(SymbolFlag flag) {
    flags |= flag.mask();
    return this;
  }

  int flags() {
    return flags;
  }

  /** Returns the size that was set or the end of the data, whichever is greater. */
  public long size() {
    return Math.max(size, dataLength);
  }

  public Symbol setSize(long size) {
    this.size = size;
    return this;
  }

  /** Returns the alignment; 0 lets the linker choose one from the size. */
  public int alignment() {
    return alignment;
  }

  public Symbol setAlignment(int alignment) {
    this.alignment = alignment;
    return this;
  }

  /** Returns the bytes written so far, which the caller must not change. */
  public byte[] data() {
    return data.length == dataLength ? data : Arrays.copyOf(data, dataLength);
  }

  /** Replaces the data, taking over the array. */
  public Symbol setData(byte[] bytes) {
    data = bytes;
    dataLength = bytes.length;
    return this;
  }

  public Symbol putBytes(int offset, byte[] bytes) {
    extendTo(offset + bytes.length);
    System.arraycopy(bytes, 0, data, offset, bytes.length);
    return this;
  }

  /** Stores the low {@code width} bytes of a value. */
  public Symbol putInteger(int offset, int width, long value) {
    extendTo(offset + width);
    for (int i = 0; i < width; i++) {
      data[offset + i] = (byte) (value >> (8 * i));
    }
    return this;
  }

  /** Stores the address of a target, plus an addend, in {@code width} bytes. */
  public Symbol putAddress(int offset, int width, SymbolRef target, long addend) {
    return add(new Relocation(offset, width, RelocationType.ADDR, target, addend));
  }

  /** Stores a four-byte offset: {@code ADDROFF}, {@code WEAKADDROFF} or {@code METHODOFF}. */
  public Symbol putOffset(int offset, RelocationType type, SymbolRef target) {
    return add(new Relocation(offset, 4, type, target, 0));
  }

  /** Records a fact that takes no room, such as {@code USEIFACE} or {@code INITORDER}. */
  public Symbol addMarker(RelocationType type, SymbolRef target, long addend) {
    return add(new Relocation(0, 0, type, target, addend));
  }

  /** Adds a relocation, extending the data to cover it. */
  public Symbol add(Relocation relocation) {
    extendTo(relocation.offset() + relocation.size());
    relocations.add(relocation);
    return this;
  }

  /** Returns the relocations, in the order in which they were added. */
  public List<Relocation> relocations() {
    return relocations;
  }

  /** Returns the type descriptor of a variable, from which the linker takes its pointer map. */
  public @Nullable SymbolRef goType() {
    return goType;
  }

  public Symbol setGoType(SymbolRef goType) {
    this.goType = goType;
    return this;
  }

  public @Nullable FunctionInfo function() {
    return function;
  }

  public Symbol setFunction(FunctionInfo function) {
    this.function = function;
    return this;
  }

  @Nullable DebugInformation debugging() {
    return debugging;
  }

  public Symbol setDebugging(@Nullable DebugInformation debugging) {
    this.debugging = debugging;
    return this;
  }

  @Override
  public String toString() {
    return name;
  }

  private void extendTo(int end) {
    if (end > data.length) {
      data = Arrays.copyOf(data, Math.max(end, 2 * data.length));
    }
    dataLength = Math.max(dataLength, end);
  }
}
