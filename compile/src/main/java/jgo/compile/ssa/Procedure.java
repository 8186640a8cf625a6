package jgo.compile.ssa;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of one function. One thread at a time works on it. */
public final class Procedure {
  private static final int UNSEEN = 0;

  private final Callee callee;
  private final Environment environment;
  private final List<Block> blocks = new ArrayList<>();
  private final Map<Scalar, Long2ObjectOpenHashMap<Value.Literal>> literals =
      new EnumMap<>(Scalar.class);
  private final Map<Global, Value.Address> pointerAddresses = new HashMap<>();
  private final Map<Global, Value.Address> wordAddresses = new HashMap<>();
  private final List<SourceVariable> variables = new ArrayList<>(0);
  private @Nullable CallSignature signature;
  private @Nullable List<CallSignature.Part> captures;
  private int valueCount;
  private int blockCount;
  private Value.@Nullable SlotAddress openDefers;

  public Procedure(Callee callee, Environment environment) {
    this.callee = callee;
    this.environment = environment;
    newBlock();
  }

  /** Returns the function whose body this is. */
  public Callee callee() {
    return callee;
  }

  /** Returns the callee's signature, in the parts that this body counts. */
  public CallSignature signature() {
    return signature == null ? callee.signature() : signature;
  }

  /** Returns where the captured scalars are, in the parts that this body counts. */
  public List<CallSignature.Part> captures() {
    if (captures != null) {
      return captures;
    }
    return callee.captures() instanceof Callee.Captures declared ? declared.parts() : List.of();
  }

  /** Divides the same bytes into other parts. */
  public void setInterface(CallSignature signature, List<CallSignature.Part> captures) {
    this.signature = signature;
    this.captures = captures;
  }

  public Environment environment() {
    return environment;
  }

  /** Returns the integer type of a pointer's size. */
  public Scalar word() {
    return Scalar.integer(environment.wordSize());
  }

  public Block entry() {
    return blocks.getFirst();
  }

  /** Returns the blocks, the entry first and the rest in any order. Passes may change the list. */
  public List<Block> blocks() {
    return blocks;
  }

  /** Returns the variables that debuggers see, parameters first. A copy of the body has none. */
  public List<SourceVariable> variables() {
    return variables;
  }

  public int valueCount() {
    return valueCount;
  }

  public int blockCount() {
    return blockCount;
  }

  public Block newBlock() {
    Block block = new Block(blockCount++);
    blocks.add(block);
    return block;
  }

  /** Gives a new value its number. */
  public <V extends Value> V adopt(V value) {
    value.id = valueCount++;
    return value;
  }

  /** Returns the one constant of this type with these low bits. */
  public Value.Literal literal(Scalar type, long bits) {
    long canonical = type.signExtend(bits);
    var known = literals.computeIfAbsent(type, _ -> new Long2ObjectOpenHashMap<>());
    Value.Literal literal = known.get(canonical);
    if (literal == null) {
      literal = adopt(new Value.Literal(type, canonical));
      known.put(canonical, literal);
    }
    return literal;
  }

  /** Returns the one value of this type for a symbol's address. */
  public Value.Address address(Scalar type, Global global) {
    return (type == Scalar.POINTER ? pointerAddresses : wordAddresses)
        .computeIfAbsent(global, _ -> adopt(new Value.Address(type, global)));
  }

  public Value.SlotAddress newSlot(MemoryType contents, boolean pinned) {
    return adopt(new Value.SlotAddress(contents, pinned));
  }

  /**
   * Returns the pinned slot in which a panic finds the function's deferred calls, unless they are
   * on the runtime's list: a byte of pending bits, and from the second word on the func values.
   */
  public Value.@Nullable SlotAddress openDefers() {
    return openDefers;
  }

  public void setOpenDefers(Value.SlotAddress slot) {
    openDefers = slot;
  }

  /** Returns the reachable blocks, each before its successors except along the back edges. */
  public List<Block> reversePostorder() {
    // The search's path grows from the left of one array, and the result from its right.
    Block[] order = new Block[blockCount];
    int[] edgesLeft = new int[blockCount]; // plus one
    int depth = 0;
    int first = blockCount;
    for (Block block = entry(); block != null; ) {
      List<Block> successors = block.successors();
      int left = edgesLeft[block.id()] == UNSEEN ? successors.size() : edgesLeft[block.id()] - 1;
      edgesLeft[block.id()] = left + 1; // It may be its own successor.
      while (left > 0 && edgesLeft[successors.get(left - 1).id()] != UNSEEN) {
        left--;
      }
      edgesLeft[block.id()] = left + 1;
      if (left > 0) {
        order[depth++] = block;
        block = successors.get(left - 1);
      } else {
        order[--first] = block;
        block = depth == 0 ? null : order[--depth];
      }
    }
    return new ArrayList<>(Arrays.asList(order).subList(first, blockCount));
  }

  /** Drops the blocks that cannot run, and leaves the others in reverse postorder. */
  public void removeUnreachableBlocks() {
    List<Block> order = reversePostorder();
    if (order.size() < blocks.size()) {
      boolean[] reachable = new boolean[blockCount];
      order.forEach(block -> reachable[block.id()] = true);
      for (Block block : blocks) {
        while (!reachable[block.id()] && !block.successors().isEmpty()) {
          block.removeSuccessor(block.successors().getLast());
        }
      }
    }
    blocks.clear();
    blocks.addAll(order);
  }
}
