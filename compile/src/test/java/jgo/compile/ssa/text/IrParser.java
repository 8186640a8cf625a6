package jgo.compile.ssa.text;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.BoundsKind;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.RelocationType;

/** Reads the body of one function of a {@link TestProgram}. */
final class IrParser {
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();
  private static final Splitter ITEMS = Splitter.on(';').omitEmptyStrings();

  private final TestProgram program;
  private final TestFunction function;
  private final Procedure procedure;
  private final Builder builder;
  private final Map<String, Block> blocks = new HashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private final List<Runnable> atEnd = new ArrayList<>();
  private Deque<String> words = new ArrayDeque<>();

  IrParser(TestProgram program, TestFunction function) {
    this.program = program;
    this.function = function;
    this.procedure = new Procedure(function, program);
    this.builder = new Builder(procedure);
  }

  static CallSignature signature(String text) {
    int middle = text.indexOf(")(");
    return new CallSignature(
        items(text.substring(1, middle)), items(text.substring(middle + 2, text.length() - 1)));
  }

  static Callee.Captures captures(String text) {
    List<Scalar> fields = new ArrayList<>(List.of(Scalar.I64));
    BitSet byReference = new BitSet();
    for (String field : ITEMS.split(text)) {
      byReference.set(fields.size() - 1, field.endsWith("&"));
      fields.add(scalar(field.replace("&", "")));
    }
    List<CallSignature.Part> parts = new ArrayList<>();
    TestType layout = TestType.of(fields, parts);
    return new Callee.Captures(layout, parts.subList(1, parts.size()), byReference);
  }

  private static List<CallSignature.Item> items(String text) {
    List<CallSignature.Item> items = new ArrayList<>();
    for (String item : ITEMS.split(text)) {
      if (item.startsWith("[")) {
        items.add(new CallSignature.Item(TestType.parse(item), null));
      } else {
        List<Scalar> fields = Lists.transform(Splitter.on('+').splitToList(item), IrParser::scalar);
        List<CallSignature.Part> parts = new ArrayList<>();
        items.add(new CallSignature.Item(TestType.of(fields, parts), parts));
      }
    }
    return items;
  }

  private static Scalar scalar(String word) {
    return word.equals("ptr") ? Scalar.POINTER : constant(Scalar.class, word);
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String word) {
    return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
  }

  Procedure parse() {
    for (String line : function.body) {
      if (line.matches("\\w+:.*")) {
        String name = line.substring(0, line.indexOf(':'));
        blocks.put(name, blocks.isEmpty() ? procedure.entry() : procedure.newBlock());
      }
    }
    int position = function.position();
    for (String line : function.body) {
      builder.at(++position);
      words = new ArrayDeque<>(WORDS.splitToList(line));
      if (line.matches("\\w+:.*")) {
        label();
      } else if (!words.isEmpty()) {
        statement(line.contains(" = "));
      }
    }
    atEnd.forEach(Runnable::run);
    return procedure;
  }

  private void label() {
    Block block = blocks.get(words.pop().replace(":", ""));
    builder.enter(block);
    block.setCold(accept("cold"));
    if (accept("<-")) {
      List<Block> order = words.stream().map(blocks::get).toList();
      atEnd.add(() -> block.predecessors().sort(Comparator.comparingInt(order::indexOf)));
    }
  }

  private void statement(boolean named) {
    String name = named ? words.pop() : "";
    accept("=");
    if (accept("slot")) {
      values.put(name, procedure.newSlot(TestType.parse(words.pop()), accept("pinned")));
      return;
    }
    Op op = constant(Op.class, words.pop());
    boolean typed = !words.isEmpty() && words.peek().matches("[if]\\d+|ptr");
    Value value = operation(op, typed ? scalar(words.pop()) : Scalar.VOID, name);
    values.put(name, value);
    List<String> operands = new ArrayList<>();
    while (!words.isEmpty() && !accept("->")) {
      operands.add(words.pop());
    }
    atEnd.add(() -> value.setOperands(operands.stream().map(this::operand).toArray(Value[]::new)));
    if (op.effect() == Op.Effect.TERMINATOR) {
      builder.terminate(value, words.stream().map(blocks::get).toArray(Block[]::new));
    } else {
      builder.add(value);
    }
  }

  private Value operation(Op op, Scalar type, String name) {
    return switch (op) {
      case PARAMETER, CAPTURE, RESULT ->
          new Value.Indexed(op, type, Integer.parseInt(words.pop().substring(1)));
      case LOAD, STORE -> {
        Value.Access access = new Value.Access(op, type, Long.parseLong(words.pop()));
        access.immutable = accept("immutable");
        access.needsBarrier = accept("barrier");
        yield access;
      }
      case MOVE, ZERO -> new Value.Bulk(op, TestType.parse(words.pop()));
      case BOUNDS_CHECK ->
          new Value.BoundsCheck(constant(BoundsKind.class, words.pop()), !accept("unsigned"));
      case CALL -> {
        Callee callee = program.function(words.pop());
        yield new Value.Call(op, callee.signature(), callee);
      }
      case CALL_CLOSURE, CALL_INDIRECT -> new Value.Call(op, signature(words.pop()), null);
      case ALLOCATE, MAKE_SLICE ->
          new Value.Allocation(
              op,
              TestType.parse(words.pop()),
              constant(Value.Allocation.Purpose.class, words.pop()),
              () -> name);
      case BOX -> new Value.Box(program.function(words.pop()), () -> name);
      case MAKE_CLOSURE -> new Value.Closure(program.function(words.pop()));
      case LINKER_MARK ->
          new Value.Mark(
              constant(RelocationType.class, words.pop()),
              program.global(words.pop()),
              Long.parseLong(words.pop()));
      case JUMP_TABLE ->
          new Value.JumpTable(
              Arrays.stream(words.pop().split(",")).mapToInt(Integer::parseInt).toArray());
      default -> new Value(op, type);
    };
  }

  private Value operand(String word) {
    if (word.startsWith("@") || word.startsWith("$")) {
      Scalar type = word.startsWith("@") ? Scalar.POINTER : Scalar.I64;
      return procedure.address(type, program.global(word.substring(1)));
    }
    int colon = word.indexOf(':');
    return colon < 0
        ? Objects.requireNonNull(values.get(word), word)
        : procedure.literal(
            scalar(word.substring(0, colon)), Long.parseLong(word.substring(colon + 1)));
  }

  private boolean accept(String word) {
    return word.equals(words.peek()) && words.remove(word);
  }
}
