package jgo.compile.backend.allocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.ParallelTransfer;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Adds to each edge the transfers that turn what its start leaves into what its end expects. */
final class EdgeResolver {
  private final MachineFunction function;
  private final Liveness liveness;
  private final Snapshot[] entries;
  private final Snapshot[] exits;
  private final @Nullable MachineBlock[] liveInto;

  EdgeResolver(MachineFunction function, Liveness liveness, Snapshot[] entries, Snapshot[] exits) {
    this.function = function;
    this.liveness = liveness;
    this.entries = entries;
    this.exits = exits;
    this.liveInto = new MachineBlock[function.virtuals.size()];
  }

  void resolve() {
    for (MachineBlock block : function.order) {
      if (block.predecessors.size() < 2 && block.phis.length == 0) {
        continue;
      }
      for (int id : liveness.values(block)) {
        liveInto[id] = block;
      }
      for (Edge edge : block.predecessors) {
        List<Transfer> transfers = new ArrayList<>();
        addStores(edge, transfers);
        addLoads(edge, transfers);
        if (!transfers.isEmpty()) {
          insert(edge, new ParallelTransfer(transfers, entries[block.id].occupied()));
        }
      }
    }
  }

  private void addStores(Edge edge, List<Transfer> transfers) {
    Snapshot exit = exits[edge.from.id];
    Snapshot entry = entries[edge.to.id];
    for (long rest = exit.occupied() & ~exit.saved(); rest != 0; rest &= rest - 1) {
      int register = RegisterFile.first(rest);
      Virtual value = exit.holders()[register];
      if (liveInto[value.id] == edge.to
          && value.phiOf != edge.to
          && entry.isSaved(value)
          && exit.locate(value) == register) {
        transfers.add(new Transfer(value, register, Binding.IN_SLOT));
      }
    }
    for (Virtual phi : edge.to.phis) {
      if (liveInto[phi.id] != edge.to || entry.locate(phi) >= 0) {
        continue;
      }
      Virtual argument = edge.arguments[phi.phiIndex];
      Transfer transfer = new Transfer(argument, exit.locate(argument), phi, Binding.IN_SLOT);
      // From slot to slot costs nothing if the two can be made one.
      if (transfer.source >= 0 && !argument.isConstant && exit.isSaved(argument)) {
        transfer.shortcut = transfer.source;
        transfer.source = Binding.IN_SLOT;
      }
      transfers.add(transfer);
    }
  }

  private void addLoads(Edge edge, List<Transfer> transfers) {
    Snapshot exit = exits[edge.from.id];
    Snapshot entry = entries[edge.to.id];
    for (long rest = entry.occupied(); rest != 0; rest &= rest - 1) {
      int register = RegisterFile.first(rest);
      Virtual value = entry.holders()[register];
      Virtual source = value.phiOf == edge.to ? edge.arguments[value.phiIndex] : value;
      if (exit.holders()[register] != source) {
        transfers.add(new Transfer(source, exit.locate(source), value, register));
      }
    }
  }

  private void insert(Edge edge, ParallelTransfer transfers) {
    MachineBlock from = edge.from;
    MachineInstruction terminator = from.instructions.getLast();
    transfers.takePosition(terminator);
    if (from.successors.length == 1 && terminator.kind == MachineInstruction.Kind.JUMP) {
      from.instructions.add(from.instructions.size() - 1, transfers);
      return;
    }
    MachineInstruction jump = new MachineInstruction(null, out -> out.jumpTo(0));
    jump.kind = MachineInstruction.Kind.JUMP;
    jump.takePosition(terminator);
    MachineBlock middle = function.newBlock(null);
    middle.instructions = new ArrayList<>(List.of(transfers, jump));
    middle.isCold = from.isCold || edge.to.isCold;
    middle.frequency = edge.frequency;
    middle.loop = from.loop;
    while (middle.loop != null && !middle.loop.contains(edge.to)) {
      middle.loop = middle.loop.parent;
    }
    Edge firstHalf = new Edge(from, middle);
    firstHalf.frequency = edge.frequency;
    from.successors[Arrays.asList(from.successors).indexOf(edge)] = firstHalf;
    edge.from = middle;
    middle.successors = new Edge[] {edge};
  }
}
