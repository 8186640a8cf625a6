package jgo.compile.backend;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jgo.arch.AssembledFunction;
import jgo.arch.FunctionAssembler;
import jgo.arch.Target;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.abi.PointerMaps;
import jgo.compile.backend.abi.TracebackArguments;
import jgo.compile.backend.allocate.RegisterAllocator;
import jgo.compile.backend.debug.VariableLocations;
import jgo.compile.backend.emit.CodeWriter;
import jgo.compile.backend.flow.FlowGraph;
import jgo.compile.backend.frame.Frame;
import jgo.compile.backend.frame.StackMaps;
import jgo.compile.backend.frame.TransferOrder;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.select.FlagReuse;
import jgo.compile.backend.select.NilChecks;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.verify.AllocationChecker;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Passes;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolRef;

/** Turns procedures into machine code. Threads may share one. */
public final class CodeGenerator {
  private static final int MEGABYTE_BITS = 20;
  private static final long FRAME_LIMIT = 1L << 30;

  private final Target target;
  private final SourceLines lines;
  private final CodeOptions options;
  private final Architecture architecture;
  private final FunctionAssembler assembler;

  public CodeGenerator(Target target, SourceLines lines, CodeOptions options) {
    this.target = target;
    this.lines = lines;
    this.options = options;
    this.architecture = Architecture.of(target, options.level());
    this.assembler = new FunctionAssembler(target, options.shared());
  }

  /** Compiles a procedure. If that reports an error to its environment, the symbol is empty. */
  public Symbol generate(Procedure procedure) {
    Callee callee = procedure.callee();
    MachineFunction function = new MachineFunction(procedure, architecture.registers());
    Passes.run("select", callee, () -> select(function));
    options.observer().after("select", function);

    Passes.run("regalloc", callee, () -> RegisterAllocator.allocate(function));
    options.observer().after("regalloc", function);

    ArgumentLayout arguments = argumentsOf(callee);
    Frame frame = Passes.call("frame", callee, () -> new Frame(function));
    if (!fits(function, frame, arguments)) {
      return new Symbol(callee.symbol(), SymbolKind.TEXT);
    }
    StackMaps maps = Passes.call("stack maps", callee, () -> frame.stackMaps(arguments));
    VariableLocations variables = new VariableLocations(function, frame, arguments, target);
    TransferOrder.settle(function);
    if (options.verify()) {
      Passes.run("regalloc", callee, () -> AllocationChecker.check(function, frame, maps));
    }
    options.observer().after("frame", function);

    CodeWriter writer =
        new CodeWriter(function, architecture.idioms(), maps, variables.landmarks, lines);
    AssembledFunction assembled = writer.write(assembler, frame, arguments);
    assembled
        .symbol()
        .setDebugging(
            options.describe() ? variables.describe(assembled, writer.body(), lines) : null);
    if (callee.has(Callee.Trait.PACKAGE_INIT)) {
      weakenOptionalCalls(procedure, assembled.symbol());
    }
    if (callee.has(Callee.Trait.LINKNAME)) {
      assembled.symbol().set(SymbolFlag.LINKNAME);
    }
    options.observer().assembled(procedure, assembled);
    return assembled.symbol();
  }

  /** Returns the pointer maps and traceback layout of a bodyless ABI0 function's arguments. */
  public List<Symbol> argumentMaps(Callee callee) {
    int word = target.wordSize();
    ArgumentLayout layout = new ArgumentLayout(callee.signature(), Abi.ABI0, target);
    BitSet parameters = ArgumentLayout.pointerWords(layout.parameters, word);
    BitSet all = ArgumentLayout.pointerWords(layout.results, word);
    all.or(parameters);
    List<BitSet> maps = layout.results.isEmpty() ? List.of(all) : List.of(parameters, all);
    byte[] pointers = PointerMaps.encode(maps, (int) (layout.size() / word));
    return List.of(
        funcData(callee, ".args_stackmap", pointers).setAlignment(Integer.BYTES),
        funcData(callee, ".arginfo0", new TracebackArguments(layout, word).program()));
  }

  private void select(MachineFunction function) {
    FlowGraph.build(function);
    Selector.select(function, target, architecture.patterns());
    NilChecks.fold(function, lines);
    FlagReuse.apply(function);
  }

  private ArgumentLayout argumentsOf(Callee callee) {
    return new ArgumentLayout(callee.signature(), callee.symbol().abi(), target);
  }

  private static Symbol funcData(Callee callee, String suffix, byte[] data) {
    Symbol symbol = new Symbol(callee.symbol().name() + suffix, Abi.ABI0, SymbolKind.RODATA);
    return symbol.setData(data).set(SymbolFlag.DUPOK).set(SymbolFlag.LINKNAME);
  }

  private static boolean fits(MachineFunction function, Frame frame, ArgumentLayout arguments) {
    long outgoing = function.outgoingSize;
    if (frame.localSize() + outgoing < FRAME_LIMIT && arguments.size() < FRAME_LIMIT) {
      return true;
    }
    String message =
        "stack frame too large (>1GB): "
            + (frame.localSize() >> MEGABYTE_BITS)
            + " MB locals + "
            + (arguments.size() >> MEGABYTE_BITS)
            + " MB args"
            + (outgoing == 0 ? "" : " + " + (outgoing >> MEGABYTE_BITS) + " MB callee");
    function.procedure.environment().error(function.procedure.callee().position(), message);
    return false;
  }

  private static void weakenOptionalCalls(Procedure procedure, Symbol text) {
    Set<SymbolRef> optional = new HashSet<>();
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (value instanceof Value.Call call
            && call.callee != null
            && call.callee.has(Callee.Trait.OPTIONAL_INIT)) {
          optional.add(call.callee.symbol());
        }
      }
    }
    text.relocations()
        .replaceAll(
            each ->
                optional.contains(each.target())
                    ? new Relocation(
                        each.offset(),
                        each.size(),
                        each.type().weak(),
                        each.target(),
                        each.addend())
                    : each);
  }
}
