package jgo.compile.ssa;

import java.util.function.Supplier;
import jgo.objfile.goobj.RelocationType;
import org.jspecify.annotations.Nullable;

/**
 * An operation and its result. Operations that need more than operands have a subclass.
 *
 * <p>There are no use lists. {@link #replaceWith} leaves a forwarding pointer that {@link #operand}
 * follows, so replacing takes constant time; whoever replaces a value also drops it from its block.
 */
public sealed class Value {
  static final Value[] NONE = {};

  private Op op;
  private final Scalar type;
  private Value[] operands;
  private @Nullable Value replacement;
  int id = -1;
  private @Nullable Block block;
  private int position;
  private @Nullable InlineSite site;

  public Value(Op op, Scalar type, Value... operands) {
    this.op = op;
    this.type = type;
    this.operands = operands;
  }

  /** Returns a number below {@link Procedure#valueCount()}, for side tables. */
  public final int id() {
    return id;
  }

  public final Op op() {
    return op;
  }

  public final Scalar type() {
    return type;
  }

  /** Returns the block that holds this value, or null if it floats. */
  public final @Nullable Block block() {
    return block;
  }

  public final void setBlock(Block block) {
    this.block = block;
  }

  /** Returns the source position, as the source map numbers them. */
  public final int position() {
    return position;
  }

  /** Returns the inlined call that this value came from, or null if it is the function's own. */
  public final @Nullable InlineSite site() {
    return site;
  }

  public final void setPosition(int position, @Nullable InlineSite site) {
    this.position = position;
    this.site = site;
  }

  public final int operandCount() {
    return operands.length;
  }

  public final Value operand(int index) {
    Value operand = operands[index];
    if (operand.replacement != null) {
      operand = operand.resolve();
      operands[index] = operand;
    }
    return operand;
  }

  /** Returns a copy of the operands. */
  public final Value[] operands() {
    Value[] copy = new Value[operands.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = operand(i);
    }
    return copy;
  }

  public final void setOperand(int index, Value operand) {
    operands[index] = operand;
  }

  public final void setOperands(Value... operands) {
    this.operands = operands;
  }

  /** Turns this into another operation of the same class and type. */
  public final void reset(Op op, Value... operands) {
    this.op = op;
    this.operands = operands;
  }

  /** Makes every use of this value a use of another. */
  public final void replaceWith(Value other) {
    replacement = other.resolve();
  }

  public final boolean isReplaced() {
    return replacement != null;
  }

  /** Returns the value that now stands for this one. */
  public final Value resolve() {
    Value last = this;
    while (last.replacement != null) {
      last = last.replacement;
    }
    for (Value step = this; step.replacement != null; ) {
      Value next = step.replacement;
      step.replacement = last;
      step = next;
    }
    return last;
  }

  /** Returns the same operation on other operands, not yet part of any procedure. */
  public Value copy(Value... others) {
    return new Value(op, type, others);
  }

  /** Tells whether this is the constant with the given bits. */
  public final boolean isLiteral(long bits) {
    return this instanceof Literal literal && literal.bits == bits;
  }

  @Override
  public final String toString() {
    return "v" + id;
  }

  /** A constant: an integer, nil, or the IEEE bits of a float, sign-extended from its width. */
  public static final class Literal extends Value {
    public final long bits;

    Literal(Scalar type, long bits) {
      super(Op.CONSTANT, type, NONE);
      this.bits = bits;
    }
  }

  /** The address of a symbol. It is never nil. */
  public static final class Address extends Value {
    public final Global global;

    Address(Scalar type, Global global) {
      super(Op.ADDRESS, type, NONE);
      this.global = global;
    }
  }

  /** The address of a part of the frame. There is one such value for each slot. */
  public static final class SlotAddress extends Value {
    public final MemoryType contents;

    /** Whether the slot is zeroed on entry, stays in memory and is live throughout. */
    public final boolean pinned;

    SlotAddress(MemoryType contents, boolean pinned) {
      super(Op.SLOT_ADDRESS, Scalar.POINTER, NONE);
      this.contents = contents;
      this.pinned = pinned;
    }
  }

  /** A parameter, capture or result, by number. */
  public static final class Indexed extends Value {
    public final int index;

    public Indexed(Op op, Scalar type, int index, Value... operands) {
      super(op, type, operands);
      this.index = index;
    }

    @Override
    public Value copy(Value... others) {
      return new Indexed(op(), type(), index, others);
    }
  }

  /** An {@link Op#POINTER_ADD} that gives the address of an element, which is never nil. */
  public static final class Element extends Value {
    public Element(Scalar type, Value... operands) {
      super(Op.POINTER_ADD, type, operands);
    }

    @Override
    public Value copy(Value... others) {
      return new Element(type(), others);
    }
  }

  /** A load or store of one scalar at a distance from its address operand. */
  public static final class Access extends Value {
    public long offset;

    /** For a load: whether this memory never changes, as in an itab or a type descriptor. */
    public boolean immutable;

    /** For a store: whether it needs a write barrier. Decided just before the back end. */
    public boolean needsBarrier;

    public Access(Op op, Scalar type, long offset, Value... operands) {
      super(op, type, operands);
      this.offset = offset;
    }

    @Override
    public Value copy(Value... others) {
      Access copy = new Access(op(), type(), offset, others);
      copy.immutable = immutable;
      copy.needsBarrier = needsBarrier;
      return copy;
    }
  }

  /** A copy or clearing of a whole variable. Those that reach the back end need no barrier. */
  public static final class Bulk extends Value {
    public final MemoryType contents;

    public Bulk(Op op, MemoryType contents, Value... operands) {
      super(op, Scalar.VOID, operands);
      this.contents = contents;
    }

    @Override
    public Value copy(Value... others) {
      return new Bulk(op(), contents, others);
    }
  }

  /** Panics unless its first operand is below (or, for some kinds, equal to) its second. */
  public static final class BoundsCheck extends Value {
    public final BoundsKind kind;

    /** Whether the message shows the first operand as signed. The comparison never is. */
    public final boolean signed;

    public BoundsCheck(BoundsKind kind, boolean signed, Value... operands) {
      super(Op.BOUNDS_CHECK, Scalar.VOID, operands);
      this.kind = kind;
      this.signed = signed;
    }

    @Override
    public Value copy(Value... others) {
      return new BoundsCheck(kind, signed, others);
    }
  }

  /** A call. Its scalar results are separate {@link Op#RESULT} values. */
  public static final class Call extends Value {
    public final CallSignature signature;

    /** The function called, if the operation is {@link Op#CALL}. */
    public @Nullable Callee callee;

    /** The inliner's note that it left this call alone to keep the caller small. */
    public boolean declined;

    /** If the call grows a slice for elements that an append lists: their type. */
    public @Nullable MemoryType appended;

    public Call(Op op, CallSignature signature, @Nullable Callee callee, Value... operands) {
      super(op, Scalar.VOID, operands);
      this.signature = signature;
      this.callee = callee;
    }

    /** Returns the index of the operand that holds the first argument. */
    public int firstArgument() {
      return op() == Op.CALL ? 0 : 1;
    }

    @Override
    public Value copy(Value... others) {
      Call copy = new Call(op(), signature, callee, others);
      copy.declined = declined;
      copy.appended = appended;
      return copy;
    }
  }

  /** Memory whose place, on the stack or on the heap, is still to be chosen. */
  public static final class Allocation extends Value {
    /** Why the memory is needed. */
    public enum Purpose {
      /** A declared variable, which may be larger on the stack than the others. */
      VARIABLE,
      /** What new, make, a literal or a conversion asks for. */
      OBJECT,
      /** The compiler's own copy of a value. It is not reported. */
      TEMPORARY,
      /** Space offered to a runtime call. If it escapes, the call gets nil instead. */
      BUFFER
    }

    public final MemoryType contents;
    public final Purpose purpose;

    /** The variable's name or the expression's text, for messages. */
    public final Supplier<String> subject;

    public Allocation(
        Op op, MemoryType contents, Purpose purpose, Supplier<String> subject, Value... operands) {
      super(op, Scalar.POINTER, operands);
      this.contents = contents;
      this.purpose = purpose;
      this.subject = subject;
    }

    @Override
    public Value copy(Value... others) {
      return new Allocation(op(), contents, purpose, subject, others);
    }
  }

  /** The data word of an interface, for which the runtime may avoid an allocation. */
  public static final class Box extends Value {
    /** Takes the same operands and boxes them on the heap. Its one parameter is their layout. */
    public final Callee onHeap;

    public final Supplier<String> subject;

    public Box(Callee onHeap, Supplier<String> subject, Value... operands) {
      super(Op.BOX, Scalar.POINTER, operands);
      this.onHeap = onHeap;
      this.subject = subject;
    }

    @Override
    public Value copy(Value... others) {
      return new Box(onHeap, subject, others);
    }
  }

  /** A closure object: the address of the code, then {@link Callee#captures()}. */
  public static final class Closure extends Value {
    public final Callee code;

    public Closure(Callee code, Value... captures) {
      super(Op.MAKE_CLOSURE, Scalar.POINTER, captures);
      this.code = code;
    }

    @Override
    public Value copy(Value... others) {
      return new Closure(code, others);
    }
  }

  /** A relocation of size zero that tells the linker what this code uses. It costs nothing. */
  public static final class Mark extends Value {
    public final RelocationType relocation;
    public final Global target;
    public final long addend;

    public Mark(RelocationType relocation, Global target, long addend) {
      super(Op.LINKER_MARK, Scalar.VOID, NONE);
      this.relocation = relocation;
      this.target = target;
      this.addend = addend;
    }

    @Override
    public Value copy(Value... others) {
      return new Mark(relocation, target, addend);
    }
  }

  /** Runs a kernel along some arrays. */
  public static final class VectorLoop extends Value {
    public final Kernel kernel;

    public VectorLoop(Kernel kernel, Scalar type, Value... operands) {
      super(Op.VECTOR_LOOP, type, operands);
      this.kernel = kernel;
    }

    @Override
    public Value copy(Value... others) {
      return new VectorLoop(kernel, type(), others);
    }
  }

  /** A computed jump. */
  public static final class JumpTable extends Value {
    /** For each value of the operand, the index of a successor. Never changed. */
    public final int[] targets;

    public JumpTable(int[] targets, Value... index) {
      super(Op.JUMP_TABLE, Scalar.VOID, index);
      this.targets = targets;
    }

    @Override
    public Value copy(Value... others) {
      return new JumpTable(targets, others);
    }
  }
}
