package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.analysis.Location;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.SsaVariables;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a local object by one variable for each part that is loaded, if its address serves only
 * for accesses at fixed places. An object that is never read thereby goes away.
 */
final class Promotion extends Builder {
  /** An object of more parts is better off in memory. */
  private static final int MOST_FIELDS = 24;

  private record Field(long offset, Scalar type, int variable) {}

  private static final class Candidate {
    final long size;
    final List<Field> fields = new ArrayList<>(2);
    final List<Value> writes = new ArrayList<>();
    boolean rejected;

    Candidate(long size) {
      this.size = size;
    }
  }

  private final @Nullable Candidate[] candidates;
  private final List<Candidate> all = new ArrayList<>();
  private final SsaVariables variables;
  private final int wordSize;

  private Promotion(Procedure procedure) {
    super(procedure);
    this.candidates = new Candidate[procedure.valueCount()];
    this.variables = new SsaVariables(procedure);
    this.wordSize = procedure.environment().wordSize();
  }

  static boolean run(Procedure procedure) {
    if (procedure.callee().has(Callee.Trait.DEBUGGABLE)) {
      return false;
    }
    Promotion promotion = new Promotion(procedure);
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        promotion.examine(value);
      }
      promotion.examine(block.terminator());
    }
    if (!promotion.anyAccepted()) {
      return false;
    }
    procedure.blocks().forEach(promotion::rewrite);
    promotion.variables.finish();
    return true;
  }

  private void examine(Value user) {
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (operand.type() == Scalar.POINTER
          && candidate(Location.objectOf(operand)) instanceof Candidate candidate
          && !candidate.rejected) {
        candidate.rejected = i > 0 || !accept(candidate, user);
      }
    }
  }

  private @Nullable Candidate candidate(Value object) {
    if (candidates[object.id()] == null) {
      MemoryType type = null;
      if (object instanceof Value.SlotAddress slot && !slot.pinned) {
        type = slot.contents;
      } else if (object.op() == Op.ALLOCATE) {
        Value.Allocation memory = (Value.Allocation) object;
        type = memory.purpose == Value.Allocation.Purpose.BUFFER ? null : memory.contents;
      }
      if (type != null) {
        candidates[object.id()] = new Candidate(type.size());
        all.add(candidates[object.id()]);
      }
    }
    return candidates[object.id()];
  }

  private boolean accept(Candidate candidate, Value user) {
    return switch (user.op()) {
      case POINTER_ADD, NIL_CHECK, SLOT_BEGIN -> true;
      case STORE, MOVE, ZERO -> candidate.writes.add(user);
      case LOAD -> addField(candidate, user.type(), Location.accessedBy(user, wordSize));
      default -> false;
    };
  }

  private boolean addField(Candidate candidate, Scalar type, Location location) {
    if (!location.isExact() || location.offset() < 0 || location.end() > candidate.size) {
      return false;
    }
    for (Field field : candidate.fields) {
      if (overlaps(field, location)) {
        return field.offset == location.offset() && field.type == type;
      }
    }
    candidate.fields.add(new Field(location.offset(), type, variables.declare(type)));
    return candidate.fields.size() <= MOST_FIELDS;
  }

  private boolean anyAccepted() {
    boolean any = false;
    for (Candidate candidate : all) {
      for (int i = 0; !candidate.rejected && i < candidate.writes.size(); i++) {
        candidate.rejected = !writesWholeFields(candidate, candidate.writes.get(i));
      }
      any |= !candidate.rejected;
    }
    return any;
  }

  private boolean writesWholeFields(Candidate candidate, Value write) {
    Location location = Location.accessedBy(write, wordSize);
    if (!location.isExact()) {
      return candidate.fields.isEmpty();
    }
    for (Field field : candidate.fields) {
      boolean whole =
          field.offset >= location.offset()
              && field.offset + field.type.size(wordSize) <= location.end()
              && (write.op() != Op.STORE || write.operand(1).type() == field.type);
      if (!whole && overlaps(field, location)) {
        return false;
      }
    }
    // Nothing may be written beyond the object, which only unsafe code attempts.
    return location.offset() >= 0 && location.end() <= candidate.size;
  }

  private boolean overlaps(Field field, Location location) {
    return field.offset < location.end()
        && location.offset() < field.offset + field.type.size(wordSize);
  }

  /** The object and the arithmetic on its address are left for the removal of dead code. */
  private void rewrite(Block block) {
    enter(block);
    for (Value value : block.takeValues()) {
      Value object = value.operandCount() == 0 ? value : Location.objectOf(value.operand(0));
      Candidate candidate = object.id() < candidates.length ? candidates[object.id()] : null;
      if (candidate == null || candidate.rejected || value.op() == Op.POINTER_ADD) {
        block.add(value);
      } else if (value.op() == Op.ALLOCATE || value.op() == Op.SLOT_BEGIN) {
        for (Field field : candidate.fields) {
          variables.assign(block, field.variable, literal(field.type, 0));
        }
        if (value.op() == Op.ALLOCATE) {
          block.add(value);
        }
      } else if (value.op() != Op.NIL_CHECK) {
        access(candidate, value);
      }
    }
  }

  private void access(Candidate candidate, Value value) {
    Location location = Location.accessedBy(value, wordSize);
    at(value);
    for (Field field : candidate.fields) {
      if (!overlaps(field, location)) {
        continue;
      }
      if (value.op() == Op.LOAD) {
        value.replaceWith(variables.read(block(), field.variable));
        return;
      }
      Value contents =
          switch (value.op()) {
            case STORE -> value.operand(1);
            case MOVE -> load(field.type, value.operand(1), field.offset - location.offset());
            default -> literal(field.type, 0);
          };
      variables.assign(block(), field.variable, contents);
    }
  }
}
