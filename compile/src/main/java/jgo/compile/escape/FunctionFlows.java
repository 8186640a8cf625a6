package jgo.compile.escape;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Location;
import jgo.compile.analysis.Loops;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * The escape analysis of one function, given those of its callees.
 *
 * <p>An allocation escapes if its address flows to something that outlives it: the heap, a result,
 * a captured variable, or a later round of a loop that holds it. What is stored through a pointer
 * of unknown origin counts as stored in the heap.
 */
final class FunctionFlows {
  private final Procedure procedure;
  private final Function<Callee, List<FunctionSummary.Flow>> flowsOf;
  private final CallSignature signature;
  private final Callee.@Nullable Captures captures;
  private final @Nullable Loops loops;
  private final FlowGraph graph;
  private final @Nullable EscapePaths paths;
  private final @Nullable Value[] values;
  private final BitSet escaping = new BitSet();

  /** The closures that are used other than by calling them. */
  private final BitSet handedOut = new BitSet();

  // The sinks are numbered on from the values.
  private final int heap;
  private final int written;
  private final int firstResult;
  private final int firstCapture;
  private final int firstLoop;

  private final List<FunctionSummary.Flow> flows = new ArrayList<>();

  /** Where in its block the value being connected is. */
  private int index;

  FunctionFlows(
      Procedure procedure,
      Function<Callee, List<FunctionSummary.Flow>> flowsOf,
      @Nullable EscapePaths paths) {
    this.paths = paths;
    this.procedure = procedure;
    this.flowsOf = flowsOf;
    this.signature = procedure.callee().signature();
    this.captures = procedure.callee().captures();
    this.values = new Value[procedure.valueCount()];
    this.loops = survey() ? new Loops(procedure) : null;
    heap = values.length;
    written = heap + 1;
    firstResult = written + 1;
    int results = 0;
    for (CallSignature.Item item : signature.results()) {
      results += item.width();
    }
    firstCapture = firstResult + results;
    firstLoop = firstCapture + (captures == null ? 0 : captures.parts().size());
    graph = new FlowGraph(firstLoop + (loops == null ? 0 : loops.all().size()), paths != null);
    for (Block block : procedure.blocks()) {
      for (index = 0; index < block.values().size(); index++) {
        connect(block.values().get(index));
      }
      connect(block.terminator());
    }
    solve();
  }

  /** Returns what {@link EscapeAnalysis#escaping} does. */
  BitSet escaping() {
    return escaping;
  }

  /** Returns the flows in a fixed order, without those that others imply. */
  List<FunctionSummary.Flow> flows() {
    return flows;
  }

  private static boolean isAllocation(Value value) {
    return value instanceof Value.Allocation
        || value.op() == Op.BOX
        || value.op() == Op.MAKE_CLOSURE;
  }

  /** Notes the values and how closures are used. Returns whether anything is allocated. */
  private boolean survey() {
    boolean allocates = false;
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        values[value.id()] = value;
        allocates |= isAllocation(value);
        noteClosures(value);
      }
      noteClosures(block.terminator());
    }
    return allocates;
  }

  private void noteClosures(Value user) {
    for (int i = user.op() == Op.CALL_CLOSURE ? 1 : 0; i < user.operandCount(); i++) {
      if (user.operand(i).op() == Op.MAKE_CLOSURE) {
        handedOut.set(user.operand(i).id());
      }
    }
  }

  /** Notes a write that may reach other memory than a variable of this function. */
  private void noteWrite(Value value) {
    boolean writes =
        switch (value.op()) {
          // Whoever has an address as a number may write there unseen.
          case STORE, MOVE, ZERO, POINTER_TO_INTEGER -> true;
          case ATOMIC_STORE,
              ATOMIC_AND,
              ATOMIC_OR,
              ATOMIC_EXCHANGE,
              ATOMIC_ADD,
              ATOMIC_COMPARE_AND_SWAP ->
              true;
          default -> false;
        };
    if (writes
        && (value.op() == Op.POINTER_TO_INTEGER
            || Location.objectOf(value.operand(0)).op() != Op.ALLOCATE)) {
      flow(written, value.operand(0), 0);
    }
  }

  private void connect(Value value) {
    noteWrite(value);
    switch (value.op()) {
      case PHI -> connectPhi(value);
      case SELECT, POINTER_ADD, INTEGER_TO_POINTER -> {
        for (int i = 0; i < value.operandCount(); i++) {
          flow(value.id(), value.operand(i), 0);
        }
      }
      case LOAD, ATOMIC_LOAD -> flow(value.id(), value.operand(0), 1);
      case STORE -> connectStore(value);
      case ATOMIC_STORE, ATOMIC_EXCHANGE, ATOMIC_COMPARE_AND_SWAP -> {
        flow(value.id(), value.operand(0), 1);
        store(value, value.operand(0), value.operand(value.operandCount() - 1), 0);
      }
      case MOVE -> {
        if (((Value.Bulk) value).contents.hasPointers()
            && Location.objectOf(value.operand(0)) != Location.objectOf(value.operand(1))) {
          store(value, value.operand(0), value.operand(1), 1);
        }
      }
      case ESCAPE -> flow(heap, value.operand(0), 0);
      case ALLOCATE, MAKE_SLICE -> {
        graph.markObject(value.id());
        if (!StackLimits.fits((Value.Allocation) value, procedure.environment().wordSize())) {
          flow(heap, value, 0);
        }
      }
      case BOX, MAKE_CLOSURE -> connectContainer(value);
      case CALL, CALL_CLOSURE, CALL_INDIRECT -> connectCall((Value.Call) value);
      case RETURN -> connectReturn(value);
      default -> {}
    }
    if (paths != null) {
      paths.blame(value, graph.edgeCount());
    }
  }

  private void flow(int to, Value from, int dereferences) {
    if (from.type() == Scalar.POINTER && from.op() != Op.CONSTANT && from.op() != Op.ADDRESS) {
      graph.add(to, from.id(), dereferences);
    }
  }

  private void connectPhi(Value phi) {
    if (phi.type() != Scalar.POINTER) {
      return;
    }
    Loops.Loop loop = loops == null ? null : loops.of(phi.block());
    for (int i = 0; i < phi.operandCount(); i++) {
      flow(phi.id(), phi.operand(i), 0);
      if (loop != null && loop.header() == phi.block()) {
        flow(firstLoop + loop.index(), phi.operand(i), 0);
      }
    }
  }

  private void connectStore(Value store) {
    // Moving a pointer within one object, as b.buf = b.buf[n:] does, lets nothing new reach it.
    Value origin = Location.objectOf(store.operand(1));
    if (origin.op() != Op.LOAD
        || Location.objectOf(origin.operand(0)) != Location.objectOf(store.operand(0))) {
      store(store, store.operand(0), store.operand(1), 0);
    }
  }

  private void store(Value place, Value address, Value from, int dereferences) {
    if (from.type() != Scalar.POINTER) {
      return;
    }
    Value object = Location.objectOf(address);
    if (object instanceof Value.Indexed capture
        && capture.op() == Op.CAPTURE
        && captures != null
        && captures.byReference().get(capture.index)) {
      flow(firstCapture + capture.index, from, dereferences);
      return;
    }
    // A slice of unknown capacity may be on the heap even though it does not escape.
    boolean direct =
        object.op() == Op.ALLOCATE
            || object.op() == Op.MAKE_SLICE && object.operand(1).op() == Op.CONSTANT
            || Aliases.isInFrame(procedure, object);
    if (!direct) {
      flow(heap, from, dereferences);
      return;
    }
    graph.markObject(object.id());
    flow(object.id(), from, dereferences);
    if (loops != null) {
      Loops.Loop outlived = null;
      Loops.Loop loop = loops.of(place.block());
      for (; loop != null && !loops.contains(loop, object.block()); loop = loop.parent()) {
        outlived = loop;
      }
      if (outlived != null) {
        flow(firstLoop + outlived.index(), from, dereferences);
      }
    }
  }

  private void connectContainer(Value container) {
    graph.markObject(container.id());
    for (int i = 0; i < container.operandCount(); i++) {
      flow(container.id(), container.operand(i), 0);
    }
    if (!(container instanceof Value.Closure closure)) {
      return;
    }
    // Whoever calls the closure, this is what happens to its captures.
    int parameters = closure.code.signature().inputCount();
    for (FunctionSummary.Flow flow : flowsOf.apply(closure.code)) {
      if (flow.input() < parameters) {
        continue;
      }
      Value captured = closure.operand(flow.input() - parameters);
      if (flow.sink() == FunctionSummary.Sink.CAPTURED_VARIABLE) {
        store(closure, closure.operand(flow.target()), captured, flow.dereferences());
      } else if (flow.sink() == FunctionSummary.Sink.WRITTEN) {
        flow(written, captured, flow.dereferences());
      } else if (flow.sink() == FunctionSummary.Sink.HEAP || handedOut.get(closure.id())) {
        flow(heap, captured, flow.dereferences());
      }
    }
  }

  private void connectCall(Value.Call call) {
    if (!EscapeAnalysis.passesPointers(call)) {
      return;
    }
    Value.Closure closure =
        call.op() == Op.CALL_CLOSURE && call.operand(0) instanceof Value.Closure made ? made : null;
    Callee callee = closure == null ? call.callee : closure.code;
    int parameters = call.signature.inputCount();
    for (int i = call.firstArgument() + parameters; i < call.operandCount(); i++) {
      if (call.operand(i).op() != Op.ALLOCATE) {
        flow(written, call.operand(i), 0);
      }
    }
    if (callee == null || callee.signature().inputCount() != parameters) {
      leakArguments(call);
      return;
    }
    for (FunctionSummary.Flow flow : flowsOf.apply(callee)) {
      int captured = flow.input() - parameters;
      if (captured >= 0 && closure == null) {
        continue;
      }
      Value from =
          captured >= 0
              ? closure.operand(captured)
              : call.operand(call.firstArgument() + flow.input());
      if (flow.sink() == FunctionSummary.Sink.RESULT) {
        connectResult(call, flow.target(), from, flow.dereferences());
      } else if (flow.sink() == FunctionSummary.Sink.CAPTURED_VARIABLE && closure != null) {
        store(call, closure.operand(flow.target()), from, flow.dereferences());
      } else {
        flow(
            flow.sink() == FunctionSummary.Sink.WRITTEN ? written : heap,
            from,
            flow.dereferences());
      }
    }
  }

  private void leakArguments(Value.Call call) {
    for (FunctionSummary.Flow flow : FunctionSummary.leaking(call.signature).flows()) {
      flow(heap, call.operand(call.firstArgument() + flow.input()), flow.dereferences());
    }
  }

  private void connectResult(Value.Call call, int result, Value from, int dereferences) {
    if (Signatures.destination(call, result) instanceof Value destination) {
      store(call, destination, from, dereferences);
      return;
    }
    List<Value> neighbours = Objects.requireNonNull(call.block()).values();
    for (int i = index + 1; i < neighbours.size(); i++) {
      if (neighbours.get(i).op() != Op.RESULT) {
        break;
      }
      if (((Value.Indexed) neighbours.get(i)).index == result) {
        flow(neighbours.get(i).id(), from, dereferences);
      }
    }
  }

  private void connectReturn(Value exit) {
    for (int i = 0; i < exit.operandCount(); i++) {
      MemoryType inMemory = Signatures.inMemory(signature.results(), i);
      if (inMemory == null || inMemory.hasPointers()) {
        flow(firstResult + i, exit.operand(i), inMemory == null ? 0 : 1);
      }
    }
  }

  private void solve() {
    for (Loops.Loop loop : loops == null ? List.<Loops.Loop>of() : loops.all()) {
      graph.search(
          firstLoop + loop.index(),
          (node, dereferences) -> {
            boolean inside = values[node] != null && loops.contains(loop, values[node].block());
            if (inside && dereferences == 0) {
              explain(node, firstLoop + loop.index());
              sendToHeap(node);
            }
            return inside;
          });
    }
    for (int sink = firstResult; sink < firstCapture; sink++) {
      search(sink, FunctionSummary.Sink.RESULT, sink - firstResult);
    }
    for (int sink = firstCapture; sink < firstLoop; sink++) {
      search(sink, FunctionSummary.Sink.CAPTURED_VARIABLE, sink - firstCapture);
    }
    search(heap, FunctionSummary.Sink.HEAP, 0);
    search(written, FunctionSummary.Sink.WRITTEN, 0);
    dropImpliedFlows();
  }

  private void search(int node, FunctionSummary.Sink sink, int target) {
    graph.search(
        node,
        (reached, dereferences) -> {
          Value value = values[reached];
          if (value != null && value.op() == Op.RESULT) {
            Value call = value.operand(0);
            if (dereferences == 0
                && (node != written || Signatures.calls(call, Signatures.STRING_TO_BYTES))) {
              escaping.set(call.id());
            }
          } else if (value != null && isAllocation(value) && dereferences == 0 && node != written) {
            explain(reached, node);
            if (node == heap) {
              escaping.set(reached);
            } else {
              sendToHeap(reached);
            }
          } else if (value instanceof Value.Indexed input) {
            int number = input.index + (input.op() == Op.CAPTURE ? signature.inputCount() : 0);
            int least = Aliases.isInFrame(procedure, input) ? 1 : 0;
            flows.add(
                new FunctionSummary.Flow(number, Math.max(least, dereferences), sink, target));
          }
          return true;
        });
  }

  private void explain(int node, int sink) {
    if (paths != null && isAllocation(values[node])) {
      EscapePaths.Destination end =
          sink >= firstLoop
              ? EscapePaths.Destination.LOOP
              : sink >= firstCapture
                  ? EscapePaths.Destination.CAPTURED_VARIABLE
                  : sink == heap ? EscapePaths.Destination.HEAP : EscapePaths.Destination.RESULT;
      paths.record(values[node], graph.path(node, sink), values, end);
    }
  }

  private void sendToHeap(int node) {
    if (isAllocation(values[node])) {
      graph.add(heap, node, 0);
    }
  }

  private void dropImpliedFlows() {
    List<FunctionSummary.Flow> all = new ArrayList<>(flows);
    all.sort(
        Comparator.comparingInt(FunctionSummary.Flow::input)
            .thenComparing(FunctionSummary.Flow::sink)
            .thenComparingInt(FunctionSummary.Flow::target)
            .thenComparingInt(FunctionSummary.Flow::dereferences));
    flows.clear();
    FunctionSummary.Flow leak = null;
    for (FunctionSummary.Flow flow : all) {
      FunctionSummary.Flow last = flows.isEmpty() ? null : flows.getLast();
      boolean repeated =
          last != null
              && last.input() == flow.input()
              && last.sink() == flow.sink()
              && last.target() == flow.target();
      boolean leaked =
          leak != null
              && leak.input() == flow.input()
              && leak.dereferences() <= flow.dereferences();
      if (!repeated && !leaked) {
        flows.add(flow);
        leak = flow.sink() == FunctionSummary.Sink.HEAP ? flow : leak;
      }
    }
  }
}
