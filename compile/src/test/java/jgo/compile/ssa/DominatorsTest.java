package jgo.compile.ssa;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;

class DominatorsTest {
  /**
   * Edges come from pairs of numbers, so there are loops of one block and loops with two ways in.
   */
  @Property(tries = 300, seed = "1")
  void agreeWithTheDefinition(@ForAll @Size(max = 40) List<@IntRange(max = 9) Integer> ends) {
    Procedure procedure = new Procedure(null, null);
    List<Block> blocks = procedure.blocks();
    while (blocks.size() < 10) {
      procedure.newBlock();
    }
    for (int i = 1; i < ends.size(); i += 2) {
      Block from = blocks.get(ends.get(i - 1));
      Block to = blocks.get(ends.get(i));
      if (to != procedure.entry() && !from.successors().contains(to)) {
        from.addSuccessor(to);
      }
    }
    Set<Block> reachable = reachedWithout(procedure, null);
    procedure.removeUnreachableBlocks();
    assertEquals(reachable.size(), blocks.size());
    assertEquals(reachable, Set.copyOf(blocks));
    Dominators dominators = new Dominators(procedure);
    for (Block first : blocks) {
      Set<Block> around = reachedWithout(procedure, first);
      for (Block second : blocks) {
        assertEquals(!around.contains(second), dominators.dominates(first, second));
      }
    }
  }

  private static Set<Block> reachedWithout(Procedure procedure, @Nullable Block avoided) {
    Traverser<Block> graph =
        Traverser.forGraph(block -> block == avoided ? List.of() : block.successors());
    Set<Block> reached = Sets.newHashSet(graph.breadthFirst(procedure.entry()));
    reached.remove(avoided);
    return reached;
  }
}
