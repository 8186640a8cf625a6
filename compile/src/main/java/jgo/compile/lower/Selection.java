package jgo.compile.lower;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Layout;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Statement;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import org.jspecify.annotations.Nullable;

/** Lowers one select statement. */
final class Selection {
  /**
   * A clause that communicates, with its operands evaluated.
   *
   * @param data the address of the value to send or the place to receive it; nil if it is dropped
   */
  private record Arm(Statement.Communication clause, Operand channel, Value data, Block body) {
    boolean sends() {
      return clause.sent() != null;
    }
  }

  private final Lowering lowering;
  private final Emitter emitter;
  private final Statement.Select select;
  private final List<Arm> arms = new ArrayList<>();

  Selection(Lowering lowering, Statement.Select select) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
    this.select = select;
  }

  void lower() {
    Block done = lowering.label(select.breakLabel());
    Statement.Communication fallback = null;
    for (Statement.Communication clause : select.cases()) {
      if (clause.channel() == null) {
        fallback = clause;
      } else {
        arms.add(evaluate(clause));
      }
    }
    emitter.at(arms.size() == 1 ? arms.getFirst().clause.position() : select.position());
    Block notReady = fallback == null ? null : emitter.newBlock();
    Value open = arms.size() > 1 ? chooseAmongMany(notReady) : chooseAmongFew(notReady);
    for (Arm arm : arms) {
      emitter.enter(arm.body);
      emitter.at(arm.clause.position());
      List<Expression> targets = arm.clause.targets();
      if (!targets.isEmpty()) {
        Operand value = Channels.received(emitter, arm.channel.shape().element(), arm.data);
        Operand ok = Operand.of(emitter.shape(Basic.BOOL), open);
        lowering.statements.assign(targets, List.of(value, ok));
      }
      lowering.statements.clause(emitter.block(), arm.clause.body(), done);
    }
    if (fallback != null) {
      lowering.statements.clause(notReady, fallback.body(), done);
    }
    emitter.enter(done);
  }

  private Arm evaluate(Statement.Communication clause) {
    Operand channel = lowering.expressions.evaluate(clause.channel());
    Shape element = channel.shape().element();
    Value data;
    if (clause.sent() != null) {
      lowering.expressions.advance(clause.sent());
      Operand sent = emitter.snapshot(lowering.expressions.value(clause.sent(), element));
      Channels.leak(emitter, sent);
      data = emitter.readable(sent);
    } else {
      data = clause.targets().isEmpty() ? emitter.nil() : emitter.temporary(element);
    }
    return new Arm(clause, channel, data, emitter.newBlock());
  }

  /** Goes to the chosen clause, and returns whether a receive found its channel open. */
  private Value chooseAmongFew(@Nullable Block notReady) {
    Value unused = emitter.bool(false);
    if (arms.isEmpty()) {
      if (notReady == null) {
        emitter.panic("block");
      } else {
        emitter.jump(notReady);
      }
      return unused;
    }
    Arm arm = arms.getFirst();
    Value channel = arm.channel.scalar();
    if (notReady == null) {
      Value[] open =
          emitter.callRuntime(arm.sends() ? "chansend1" : "chanrecv2", channel, arm.data);
      emitter.jump(arm.body);
      return arm.sends() ? unused : open[0];
    }
    Value[] outcome =
        arm.sends()
            ? emitter.callRuntime("selectnbsend", channel, arm.data)
            : emitter.callRuntime("selectnbrecv", arm.data, channel);
    emitter.branch(outcome[0], arm.body, notReady);
    return outcome[outcome.length - 1];
  }

  private Value chooseAmongMany(@Nullable Block notReady) {
    // The runtime wants the sends first.
    List<Arm> ordered = new ArrayList<>(arms);
    ordered.sort(Comparator.comparing(arm -> !arm.sends()));
    Layout each = emitter.layouts.selectCase();
    Value cases = emitter.temporary(each.arrayOf(arms.size()));
    Map<Long, Block> targets = new HashMap<>();
    for (Arm arm : ordered) {
      long offset = targets.size() * each.size();
      emitter.store(cases, offset, arm.channel.scalar());
      emitter.store(cases, offset + emitter.wordSize(), arm.data);
      targets.put((long) targets.size(), arm.body);
    }
    long sends = arms.stream().filter(Arm::sends).count();
    Value[] outcome =
        emitter.callRuntime(
            "selectgo",
            cases,
            emitter.temporary(emitter.shape(new Array(2L * arms.size(), Basic.UINT16))),
            emitter.nil(),
            emitter.word(sends),
            emitter.word(arms.size() - sends),
            emitter.bool(notReady == null));
    Block otherwise = notReady != null ? notReady : targets.remove(arms.size() - 1L);
    Dispatch.onInteger(emitter, outcome[0], true, targets, otherwise);
    return outcome[1];
  }
}
