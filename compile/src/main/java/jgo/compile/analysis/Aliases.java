package jgo.compile.analysis;

import java.util.BitSet;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Which memory an operation may touch. A local object is private if its address serves only to read
 * and write it, so that nothing else can.
 */
public final class Aliases {
  private final Procedure procedure;
  private final int wordSize;
  private final int valuesSeen;
  private @Nullable BitSet exposed;

  /** Looks at the procedure as it is now. Later changes must not expose a private object. */
  public Aliases(Procedure procedure) {
    this.procedure = procedure;
    this.wordSize = procedure.environment().wordSize();
    this.valuesSeen = procedure.valueCount();
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        noteUses(value);
      }
      noteUses(block.terminator());
    }
  }

  /** Tells whether an object is part of the function's frame. */
  public static boolean isInFrame(Procedure procedure, Value object) {
    if (object.op() != Op.PARAMETER) {
      return object.op() == Op.SLOT_ADDRESS;
    }
    List<CallSignature.Item> parameters = procedure.callee().signature().parameters();
    return Signatures.inMemory(parameters, ((Value.Indexed) object).index) != null;
  }

  public boolean isPrivate(Value object) {
    return isLocal(object)
        && object.id() < valuesSeen
        && (exposed == null || !exposed.get(object.id()))
        && !(object instanceof Value.SlotAddress slot && slot.pinned);
  }

  public boolean mayOverlap(Location first, Location second) {
    if (first.base() == second.base()) {
      return first.offset() < second.end() && second.offset() < first.end();
    }
    return mayBeSame(first.object(), second.object());
  }

  public boolean mayWrite(Value value, Location location) {
    return switch (value.op()) {
      case STORE, MOVE, ZERO -> mayOverlap(Location.accessedBy(value, wordSize), location);
      case SLOT_BEGIN -> mayBeSame(value.operand(0), location.object());
      case ALLOCATE, MAKE_SLICE -> value == location.object();
      default -> value.op().effect() == Op.Effect.WRITES && reaches(value, location.object());
    };
  }

  /** Tells whether code that runs at a call, a panic or a return may look at an object. */
  public boolean reaches(Value value, Value object) {
    if (!isPrivate(object)) {
      return true;
    }
    for (int i = 0; i < value.operandCount(); i++) {
      if (Location.objectOf(value.operand(i)) == object) {
        return true;
      }
    }
    return false;
  }

  private boolean mayBeSame(Value first, Value second) {
    if (first == second) {
      return true;
    }
    if (first instanceof Value.Address one && second instanceof Value.Address other) {
      return one.global == other.global;
    }
    return !isApart(first, second) && !isApart(second, first);
  }

  private boolean isApart(Value local, Value other) {
    if (!isLocal(local)) {
      return false;
    }
    Op op = other.op();
    boolean older = op == Op.PARAMETER || op == Op.CAPTURE || op == Op.ADDRESS;
    return older || isLocal(other) || isPrivate(local);
  }

  private boolean isLocal(Value object) {
    return object instanceof Value.Allocation || isInFrame(procedure, object);
  }

  private void noteUses(Value user) {
    if (user.op() == Op.LOAD || user.op() == Op.POINTER_ADD || user.op() == Op.NIL_CHECK) {
      return;
    }
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (operand.type() != Scalar.POINTER) {
        continue;
      }
      Value object = Location.objectOf(operand);
      if (isLocal(object) && !onlyAccesses(user, i)) {
        exposed = exposed == null ? new BitSet(valuesSeen) : exposed;
        exposed.set(object.id());
      }
    }
  }

  private boolean onlyAccesses(Value user, int operand) {
    return switch (user.op()) {
      case MOVE, ZERO, SLOT_BEGIN -> true;
      case STORE -> operand == 0;
      case RETURN -> Signatures.inMemory(procedure.callee().signature().results(), operand) != null;
      case CALL, CALL_CLOSURE, CALL_INDIRECT -> {
        Value.Call call = (Value.Call) user;
        int input = operand - call.firstArgument();
        yield input >= call.signature.inputCount()
            || Signatures.inMemory(call.signature.parameters(), input) != null;
      }
      default -> false;
    };
  }
}
