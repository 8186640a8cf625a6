package jgo.compile.optimize.ranges;

import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** The relations between integers that hold, during a walk down the dominator tree. */
final class Facts {
  /** How a value stands to another. */
  enum Kind {
    AT_MOST,
    AT_MOST_UNSIGNED,
    AT_LEAST,
    DIFFERENT
  }

  /** One of a list of facts about a value. The two are at least {@code gap} apart. */
  record Fact(Kind kind, Value other, long gap, Block from, @Nullable Fact next) {}

  private final Dominators dominators;
  private final @Nullable Fact[] latest;
  private Block block;

  Facts(Procedure procedure, Dominators dominators) {
    this.dominators = dominators;
    this.latest = new Fact[procedure.valueCount()];
    this.block = procedure.entry();
  }

  void enter(Block next) {
    block = next;
  }

  /** Returns the facts about a value that hold here, the latest first. */
  @Nullable Fact about(Value value) {
    if (value.id() >= latest.length) {
      return null;
    }
    // The walk never returns to a part of the tree that it has left.
    Fact fact = latest[value.id()];
    while (fact != null && !dominators.dominates(fact.from, block)) {
      fact = fact.next;
    }
    latest[value.id()] = fact;
    return fact;
  }

  /** Notes what holds from here on. */
  void add(Value value, Kind kind, Value other, long gap) {
    if (value.block() == null) {
      return;
    }
    Fact first = about(value);
    if (first == null || first.kind != kind || first.other != other || first.gap != gap) {
      latest[value.id()] = new Fact(kind, other, gap, block, first);
    }
  }
}
