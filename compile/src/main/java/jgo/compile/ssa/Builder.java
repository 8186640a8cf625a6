package jgo.compile.ssa;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends values to a block, all at the current source position. It folds nothing. */
public class Builder {
  private final Procedure procedure;
  private final Scalar word;
  private Block block;
  private int position;
  private @Nullable InlineSite site;

  public Builder(Procedure procedure) {
    this.procedure = procedure;
    this.word = procedure.word();
    this.block = procedure.entry();
  }

  public final Procedure procedure() {
    return procedure;
  }

  /** Returns the integer type of a pointer's size. */
  public final Scalar word() {
    return word;
  }

  public final Block block() {
    return block;
  }

  public final void enter(Block block) {
    this.block = block;
  }

  public final int position() {
    return position;
  }

  public final void at(int position) {
    this.position = position;
  }

  /** Continues at the position of an existing value. */
  public final void at(Value value) {
    position = value.position();
    site = value.site();
  }

  public final <V extends Value> V add(V value) {
    procedure.adopt(value).setPosition(position, site);
    block.add(value);
    return value;
  }

  public final Value emit(Op op, Scalar type, Value... operands) {
    return add(new Value(op, type, operands));
  }

  /** Emits an operation whose type is that of its first operand. */
  public final Value apply(Op op, Value... operands) {
    return emit(op, operands[0].type(), operands);
  }

  public final Value compare(Op op, Value left, Value right) {
    return emit(op, Scalar.I8, left, right);
  }

  public final Value select(Value condition, Value ifTrue, Value ifFalse) {
    return emit(Op.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
  }

  public final Value literal(Scalar type, long bits) {
    return procedure.literal(type, bits);
  }

  public final Value word(long bits) {
    return procedure.literal(word, bits);
  }

  public final Value pointerTo(Global global) {
    return procedure.address(Scalar.POINTER, global);
  }

  /** Returns a symbol's address as an integer, which the collector does not see. */
  public final Value addressOf(Global global) {
    return procedure.address(word, global);
  }

  /** Changes the width of an integer. */
  public final Value resize(Value value, Scalar type, boolean signed) {
    if (value.type() == type) {
      return value;
    }
    if (value instanceof Value.Literal literal) {
      return literal(type, signed ? literal.bits : value.type().zeroExtend(literal.bits));
    }
    Op extend = signed ? Op.SIGN_EXTEND : Op.ZERO_EXTEND;
    return emit(type.bits() < value.type().bits() ? Op.TRUNCATE : extend, type, value);
  }

  public final Value offset(Value address, long offset) {
    return offset == 0 ? address : apply(Op.POINTER_ADD, address, word(offset));
  }

  public final Value.Access load(Scalar type, Value address, long offset) {
    return add(new Value.Access(Op.LOAD, type, offset, address));
  }

  public final Value loadImmutable(Scalar type, Value address, long offset) {
    Value.Access load = load(type, address, offset);
    load.immutable = true;
    return load;
  }

  public final Value.Access store(Value address, long offset, Value value) {
    return add(new Value.Access(Op.STORE, Scalar.VOID, offset, address, value));
  }

  public final void move(MemoryType type, Value destination, Value source) {
    add(new Value.Bulk(Op.MOVE, type, destination, source));
  }

  public final void zero(MemoryType type, Value destination) {
    add(new Value.Bulk(Op.ZERO, type, destination));
  }

  public final Value result(Value of, int index, Scalar type) {
    return add(new Value.Indexed(Op.RESULT, type, index, of));
  }

  /** Emits a call and returns its scalar results. */
  public final Value[] call(Value.Call call) {
    add(call);
    List<Value> results = new ArrayList<>();
    int index = 0;
    for (CallSignature.Item item : call.signature.results()) {
      if (item.parts() == null) {
        index++;
        continue;
      }
      for (CallSignature.Part part : item.parts()) {
        results.add(result(call, index++, part.type()));
      }
    }
    return results.toArray(Value.NONE);
  }

  public final Value[] call(Callee callee, Value... operands) {
    return call(new Value.Call(Op.CALL, callee.signature(), callee, operands));
  }

  /** Calls the runtime. Pointers and words may stand for each other among the arguments. */
  public final Value[] callRuntime(String name, Value... operands) {
    return call(procedure.environment().runtimeFunction(name), operands);
  }

  public final void terminate(Value terminator, Block... successors) {
    procedure.adopt(terminator).setPosition(position, site);
    block.setTerminator(terminator);
    for (Block successor : successors) {
      block.addSuccessor(successor);
    }
  }

  public final void jump(Block target) {
    terminate(new Value(Op.JUMP, Scalar.VOID, Value.NONE), target);
  }

  public final void branch(Value condition, Block ifTrue, Block ifFalse) {
    if (ifTrue == ifFalse || condition instanceof Value.Literal) {
      jump(condition.isLiteral(0) ? ifFalse : ifTrue);
    } else {
      terminate(new Value(Op.BRANCH, Scalar.VOID, condition), ifTrue, ifFalse);
    }
  }
}
