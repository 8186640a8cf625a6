package jgo.compile.ssa.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** The operands that each operation takes. */
final class Typing {
  private Typing() {}

  static boolean holds(Procedure procedure, Value value) {
    Scalar type = value.type();
    Scalar word = procedure.word();
    Scalar first = value.operandCount() > 0 ? value.operand(0).type() : Scalar.VOID;
    Scalar second = value.operandCount() > 1 ? value.operand(1).type() : Scalar.VOID;
    boolean address = first == word || first == Scalar.POINTER;
    return switch (value.op()) {
      case PHI -> Arrays.stream(value.operands()).allMatch(each -> each.type() == type);
      case ADD, SUBTRACT, MULTIPLY, MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED, AND, OR, XOR ->
          type.isInteger() && takes(value, type, type);
      case DIVIDE_SIGNED, DIVIDE_UNSIGNED, REMAINDER_SIGNED, REMAINDER_UNSIGNED ->
          type.isInteger() && takes(value, type, type);
      case SLICE_OFFSET, CAPACITY -> type == word && takes(value, word, word);
      case NEGATE, COMPLEMENT, NOT -> type.isInteger() && takes(value, type);
      case TRAILING_ZEROS, BIT_LENGTH, BYTE_SWAP, REVERSE_BITS, POPULATION_COUNT ->
          (type == Scalar.I32 || type == Scalar.I64) && takes(value, type);
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT ->
          type.isInteger() && first == type && second.isInteger();
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, BELOW, BELOW_OR_EQUAL ->
          type == Scalar.I8 && !first.isFloat() && takes(value, first, first);
      case FLOAT_EQUAL, FLOAT_NOT_EQUAL, FLOAT_LESS, FLOAT_LESS_OR_EQUAL ->
          type == Scalar.I8 && first.isFloat() && takes(value, first, first);
      case FLOAT_ADD, FLOAT_SUBTRACT, FLOAT_MULTIPLY, FLOAT_DIVIDE, FLOAT_MINIMUM, FLOAT_MAXIMUM ->
          type.isFloat() && takes(value, type, type);
      case SELECT -> !type.isFloat() && takes(value, Scalar.I8, type, type);
      case SIGN_EXTEND, ZERO_EXTEND -> first.isInteger() && first.bits() < type.bits();
      case TRUNCATE -> first.isInteger() && type.isInteger() && first.bits() > type.bits();
      case BIT_CAST -> first.bits() == type.bits() && first.isFloat() != type.isFloat();
      case POINTER_ADD -> address && takes(value, type, word);
      case POINTER_TO_INTEGER -> type == word && takes(value, Scalar.POINTER);
      case INTEGER_TO_POINTER -> type == Scalar.POINTER && first == word;
      case LOAD, NIL_CHECK, ZERO -> address && value.operandCount() == 1;
      case STORE, MOVE -> address && value.operandCount() == 2 && second != Scalar.VOID;
      case BOUNDS_CHECK, MAKE_SLICE -> takes(value, word, word);
      case BRANCH -> takes(value, Scalar.I8);
      case JUMP_TABLE -> takes(value, word);
      case SLOT_BEGIN -> value.operand(0) instanceof Value.SlotAddress;
      case CALL, CALL_CLOSURE, CALL_INDIRECT -> suitsSignature((Value.Call) value, word);
      case RETURN -> matches(value, 0, types(procedure.signature().results()), word);
      default -> true;
    };
  }

  private static boolean takes(Value value, Scalar... types) {
    return Arrays.stream(value.operands()).map(Value::type).toList().equals(List.of(types));
  }

  private static boolean suitsSignature(Value.Call call, Scalar word) {
    List<Scalar> wanted = types(call.signature.parameters());
    for (CallSignature.Item result : call.signature.results()) {
      if (result.parts() == null) {
        wanted.add(Scalar.POINTER);
      }
    }
    return (call.callee != null) == (call.op() == Op.CALL)
        && matches(call, call.firstArgument(), wanted, word);
  }

  private static boolean matches(Value value, int from, List<Scalar> wanted, Scalar word) {
    boolean same = value.operandCount() - from == wanted.size();
    for (int i = 0; same && i < wanted.size(); i++) {
      Scalar given = value.operand(from + i).type();
      Scalar asked = wanted.get(i);
      same = (given == Scalar.POINTER ? word : given) == (asked == Scalar.POINTER ? word : asked);
    }
    return same;
  }

  private static List<Scalar> types(List<CallSignature.Item> items) {
    List<Scalar> types = new ArrayList<>();
    for (CallSignature.Item item : items) {
      if (item.parts() == null) {
        types.add(Scalar.POINTER);
      } else {
        item.parts().forEach(part -> types.add(part.type()));
      }
    }
    return types;
  }
}
