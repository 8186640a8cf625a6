package jgo.compile.backend.select;

import static jgo.compile.backend.machine.Binding.defineEarly;
import static jgo.compile.backend.machine.Binding.use;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jgo.arch.Operand.Register;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Output;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * The outline of a vector loop. The whole loop is one instruction to the register allocator, which
 * gives each step a float register, so no vector is ever spilled or moved.
 */
public abstract class KernelWriter {
  protected final Scalar lane;
  protected final List<Kernel.Step> steps;

  /** The loop's operands, of which the first is the count of bytes. */
  protected final Binding[] operands;

  /** How many bytes of each array are done. */
  protected final Binding index;

  protected final @Nullable Binding result;

  /** For each step but a store, its register. */
  private final @Nullable Binding[] vectors;

  protected KernelWriter(Selector selector, Value.VectorLoop loop) {
    lane = loop.kernel.lane();
    steps = loop.kernel.steps();
    operands = new Binding[loop.operandCount()];
    Arrays.setAll(operands, i -> use(selector.virtual(loop.operand(i))));
    vectors = new Binding[steps.size()];
    Arrays.setAll(
        vectors,
        i ->
            steps.get(i) instanceof Kernel.Store
                ? null
                : defineEarly(selector.temporary(Scalar.F64)));
    index = defineEarly(selector.temporary(Scalar.I64));
    result = loop.type() == Scalar.VOID ? null : Binding.define(selector.virtual(loop));
  }

  /** Adds the loop to the selector's code. */
  public final void select(Selector selector) {
    List<Argument> arguments = new ArrayList<>(List.of(operands));
    Collections.addAll(arguments, vectors);
    Collections.addAll(arguments, index, result);
    arguments.removeIf(Objects::isNull);
    selector.expand(this::write, arguments.toArray(new Argument[0]));
  }

  protected abstract void splat(Output out, Register scalar, Register vector);

  protected abstract void clear(Output out, Register vector);

  protected abstract void loop(Output out);

  /** Combines the lanes of a total into the result. It may overwrite the reduced step's vector. */
  protected abstract void fold(Output out, Kernel.Reduce reduce, Register total);

  protected final Register vector(Output out, int step) {
    return out.register(vectors[step]);
  }

  private void write(Output out) {
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Kernel.Splat(int operand)) {
        splat(out, out.register(operands[operand]), vector(out, i));
      } else if (steps.get(i) instanceof Kernel.Reduce) {
        clear(out, vector(out, i));
      }
    }
    loop(out);
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Kernel.Reduce reduce) {
        fold(out, reduce, vector(out, i));
      }
    }
  }
}
