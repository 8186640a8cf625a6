package jgo.compile.inline;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Replaces calls by copies of bodies. */
final class Splicer extends Builder {
  private Splicer(Procedure procedure) {
    super(procedure);
  }

  /** Replaces each call for which there is a body at its id. */
  static void splice(Procedure procedure, @Nullable Procedure[] bodies) {
    Splicer splicer = new Splicer(procedure);
    for (Block block : List.copyOf(procedure.blocks())) {
      for (Value value : block.values()) {
        if (bodies[value.id()] != null) {
          splicer.rewrite(block, bodies);
          break;
        }
      }
    }
    procedure.removeUnreachableBlocks();
  }

  private void rewrite(Block block, @Nullable Procedure[] bodies) {
    Block exit = Edges.detachExit(procedure(), block);
    enter(block);
    Value[] results = {};
    for (Value value : block.takeValues()) {
      if (bodies[value.id()] instanceof Procedure body) {
        results = expand((Value.Call) value, body);
      } else if (value.op() == Op.RESULT && bodies[value.operand(0).id()] != null) {
        value.replaceWith(as(value.type(), results[((Value.Indexed) value).index]));
      } else {
        block().add(value);
      }
    }
    Edges.moveExit(exit, block());
  }

  /** Returns the scalar results by number. */
  private Value[] expand(Value.Call call, Procedure body) {
    at(call);
    InlineSite site = new InlineSite(call.site(), body.callee(), call.position());
    BodyCopier copier = new BodyCopier(body, procedure(), site);
    for (Value value : body.entry().values()) {
      if (value.op() == Op.PARAMETER) {
        copier.substitute(value, argument(call, (Value.Indexed) value));
      } else if (value.op() == Op.CAPTURE) {
        copier.substitute(value, call.operand(0).operand(((Value.Indexed) value).index));
      }
    }
    List<Block> returning = copier.copyFrom(block());
    List<Value[]> returned = new ArrayList<>();
    for (Block block : returning) {
      enter(block);
      returned.add(deliver(call, block.terminator().operands()));
    }
    return returning.size() == 1 ? returned.getFirst() : join(call, returning, returned);
  }

  private Value argument(Value.Call call, Value.Indexed parameter) {
    Value given = call.operand(call.firstArgument() + parameter.index);
    MemoryType type = Signatures.inMemory(call.signature.parameters(), parameter.index);
    return type == null ? as(parameter.type(), given) : snapshot(type, given);
  }

  /** Copies the results in memory to where the call wants them. */
  private Value[] deliver(Value.Call call, Value[] results) {
    List<CallSignature.Item> items = call.signature.results();
    int destinations = call.operandCount() - call.firstArgument() - call.signature.inputCount();
    // One result's destination may be another's source.
    for (int i = 0; destinations > 1 && i < results.length; i++) {
      if (Signatures.inMemory(items, i) instanceof MemoryType type) {
        results[i] = snapshot(type, results[i]);
      }
    }
    for (int i = 0; destinations > 0 && i < results.length; i++) {
      if (Signatures.inMemory(items, i) instanceof MemoryType type) {
        move(type, Objects.requireNonNull(Signatures.destination(call, i)), results[i]);
      }
    }
    return results;
  }

  private Value[] join(Value.Call call, List<Block> returning, List<Value[]> returned) {
    Block join = procedure().newBlock();
    join.setCold(true);
    for (Block block : returning) {
      join.setCold(join.isCold() && block.isCold());
      enter(block);
      at(block.terminator());
      jump(join);
    }
    enter(join);
    at(call);
    Value[] phis = new Value[returned.getFirst().length];
    for (int i = 0; i < phis.length; i++) {
      if (Signatures.inMemory(call.signature.results(), i) == null) {
        Value[] operands = new Value[returned.size()];
        for (int edge = 0; edge < operands.length; edge++) {
          operands[edge] = returned.get(edge)[i];
        }
        phis[i] = apply(Op.PHI, operands);
      }
    }
    return phis;
  }

  private Value snapshot(MemoryType type, Value source) {
    Value copy =
        add(
            new Value.Allocation(
                Op.ALLOCATE, type, Value.Allocation.Purpose.TEMPORARY, type::toString));
    move(type, copy, source);
    return copy;
  }

  /** Pointers and words may stand for each other in a call, but not within a body. */
  private Value as(Scalar type, Value value) {
    Op conversion = type == Scalar.POINTER ? Op.INTEGER_TO_POINTER : Op.POINTER_TO_INTEGER;
    return value.type() == type ? value : emit(conversion, type, value);
  }
}
