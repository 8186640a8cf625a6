package jgo.compile.backend.machine;

import java.util.List;

/** The transfers on an edge, which all read before any writes. */
public final class ParallelTransfer extends MachineInstruction {
  public final List<Transfer> transfers;

  /** Takes the registers that hold something at the edge's end. */
  public ParallelTransfer(List<Transfer> transfers, long occupied) {
    this.transfers = transfers;
    this.occupied = occupied;
  }
}
