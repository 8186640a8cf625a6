package jgo.compile.backend.debug;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import jgo.arch.AssembledFunction;
import jgo.arch.FunctionBody;
import jgo.arch.Operand.Register;
import jgo.arch.Target;
import jgo.compile.backend.SourceLines;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.frame.Frame;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.SourceVariable;
import jgo.objfile.dwarf.DebugVariable;
import jgo.objfile.dwarf.FunctionDescription;
import jgo.objfile.dwarf.LocationBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Describes a function's variables. One in memory is shown from there. A split one is shown while
 * it is in the frame, provided that it only ever has one value, and a parameter also while it is
 * still in the registers that it came in.
 */
public final class VariableLocations {
  private static final byte[] NOWHERE = {};

  /** Where a variable is; null stretches mean everywhere. */
  private record Plan(
      SourceVariable variable,
      @Nullable Home[] homes,
      @Nullable List<Landmarks.Stretch> inFrame,
      ArgumentLayout.@Nullable Placement arrival,
      List<Landmarks.Stretch> inRegisters) {}

  public final Landmarks landmarks;
  private final MachineFunction function;
  private final Target target;
  private final List<Plan> plans = new ArrayList<>();

  /** The offset of the top of the locals from where the stack pointer was before the call. */
  private long localsTop;

  /** Plans the description. Call it once the frame is laid out, before transfers are ordered. */
  public VariableLocations(
      MachineFunction function, Frame frame, ArgumentLayout arguments, Target target) {
    this.function = function;
    this.target = target;
    this.landmarks = new Landmarks(function);
    Presence presence = new Presence(function, frame, landmarks);
    for (SourceVariable variable : function.procedure.variables()) {
      @Nullable Home[] homes = Home.of(variable, function, frame);
      List<Landmarks.Stretch> inFrame =
          homes.length > 0 && homes[0] != null ? presence.inFrame(homes) : List.of();
      boolean arrives = variable.role() == DebugVariable.Role.PARAMETER;
      ArgumentLayout.Placement arrival = arrives ? arguments.parameters.get(plans.size()) : null;
      boolean follows = arrives && arrival.registers() != null && isConstant(variable);
      plans.add(
          new Plan(
              variable,
              homes,
              inFrame,
              arrival,
              follows ? presence.inRegisters(arrival.registers()) : List.of()));
    }
  }

  /** Returns the description, now that the code has its offsets. */
  public FunctionDescription describe(
      AssembledFunction assembled, FunctionBody body, SourceLines lines) {
    int callSize = target.convention().link() == null ? target.wordSize() : 0;
    int depth = 0;
    IntArrayList depths = assembled.framed().stackDepths();
    for (int i = 0; i < depths.size(); i++) {
      depth = Math.max(depth, depths.getInt(i));
    }
    localsTop = target.minimumFrameSize() + body.frameSize() - depth - callSize;
    Scopes scopes = new Scopes(function.procedure, lines);
    List<DebugVariable> variables = new ArrayList<>(plans.size());
    for (Plan plan : plans) {
      variables.add(describe(plan, scopes.of(plan.variable), lines));
    }
    variables.sort(Comparator.comparingInt(DebugVariable::scope));
    return new FunctionDescription(
        target.dwarf(),
        target.instructionAlignment(),
        landmarks.prologueEnd(),
        scopes.list,
        variables);
  }

  private static boolean isConstant(SourceVariable variable) {
    return variable.storage() == SourceVariable.Storage.PARTS
        && !Arrays.asList(variable.values()).contains(null);
  }

  private DebugVariable describe(Plan plan, int scope, SourceLines lines) {
    SourceVariable variable = plan.variable;
    List<DebugVariable.Span> spans = new ArrayList<>(0);
    byte[] location = NOWHERE;
    if (variable.item().type().size() == 0) {
      location = new LocationBuilder().inFrame(0).build();
    } else if (plan.arrival != null && plan.arrival.registers() == null && isConstant(variable)) {
      location = onArrival(plan.arrival);
    } else if (plan.inFrame == null && plan.arrival == null) {
      location = inFrame(plan);
    } else {
      // Debuggable code has stored its parameters by the end of the prologue; other code has yet
      // to.
      int settled =
          Math.max(
              1,
              landmarks.prologueEnd()
                  + (function.procedure.callee().has(Callee.Trait.DEBUGGABLE) ? 0 : 1));
      if (plan.arrival != null) {
        spans.add(new DebugVariable.Span(0, settled, onArrival(plan.arrival)));
        addSpans(plan.inRegisters, spans.getFirst().location(), spans);
      }
      if (plan.inFrame == null) {
        spans.add(new DebugVariable.Span(settled, landmarks.bodyEnd(), inFrame(plan)));
      } else if (!plan.inFrame.isEmpty()) {
        addSpans(plan.inFrame, inFrame(plan), spans);
      }
    }
    int line = variable.position() == 0 ? 0 : lines.line(variable.position());
    return new DebugVariable(
        variable.name(),
        variable.role(),
        line,
        variable.descriptor().symbol(),
        scope,
        location,
        spans);
  }

  /** Adds stretches in the order of their addresses, and joins those that meet. */
  private static void addSpans(
      List<Landmarks.Stretch> stretches, byte[] location, List<DebugVariable.Span> spans) {
    LongArrayList sorted = new LongArrayList(stretches.size());
    for (Landmarks.Stretch stretch : stretches) {
      if (stretch.start().isPlaced() && stretch.start().offset() < stretch.end().offset()) {
        sorted.add((long) stretch.start().offset() << Integer.SIZE | stretch.end().offset());
      }
    }
    Arrays.sort(sorted.elements(), 0, sorted.size());
    for (int i = 0; i < sorted.size(); i++) {
      int start = (int) (sorted.getLong(i) >> Integer.SIZE);
      int end = (int) sorted.getLong(i);
      if (!spans.isEmpty()
          && spans.getLast().location() == location
          && spans.getLast().end() >= start) {
        DebugVariable.Span last = spans.removeLast();
        start = last.start();
        end = Math.max(end, last.end());
      }
      spans.add(new DebugVariable.Span(start, end, location));
    }
  }

  private byte[] onArrival(ArgumentLayout.Placement arrival) {
    Register[] registers = arrival.registers();
    return registers == null
        ? new LocationBuilder().inFrame(target.minimumFrameSize() + arrival.offset()).build()
        : inPieces(
            arrival.item(), (out, part) -> out.inRegister(target.dwarfRegister(registers[part])));
  }

  private byte[] inFrame(Plan plan) {
    if (plan.variable.storage() == SourceVariable.Storage.PARTS) {
      return inPieces(plan.variable.item(), (out, part) -> locate(plan.homes[part], out));
    }
    return locate(plan.homes[0], new LocationBuilder()).build();
  }

  private byte[] inPieces(CallSignature.Item item, ObjIntConsumer<LocationBuilder> locatePart) {
    LocationBuilder out = new LocationBuilder();
    List<CallSignature.Part> parts = Objects.requireNonNull(item.parts());
    long size = item.type().size();
    long end = 0;
    for (int i = 0; i < parts.size(); i++) {
      CallSignature.Part part = parts.get(i);
      int partSize = part.type().size(target.wordSize());
      if (part.offset() > end) {
        out.endPiece(part.offset() - end);
      }
      locatePart.accept(out, i);
      if (partSize < size) {
        out.endPiece(partSize);
      }
      end = part.offset() + partSize;
    }
    return (end < size ? out.endPiece(size - end) : out).build();
  }

  private LocationBuilder locate(@Nullable Home home, LocationBuilder out) {
    return switch (home) {
      case null -> out;
      case Home.Stored(FrameSlot slot, long offset) -> out.inFrame(offsetOf(slot) + offset);
      case Home.Address(FrameSlot slot, long offset) ->
          out.inFrame(offsetOf(slot) + offset).asValue();
      case Home.Indirect(FrameSlot slot) -> out.inFrame(offsetOf(slot)).dereference();
      case Home.Constant(long bits) -> out.constant(bits);
    };
  }

  private long offsetOf(FrameSlot slot) {
    return slot.offset + (slot.isArgument ? target.minimumFrameSize() : localsTop);
  }
}
