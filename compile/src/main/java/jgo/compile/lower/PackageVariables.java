package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jgo.compile.coverage.Coverage;
import jgo.compile.ssa.Callee;
import jgo.compile.symbols.Symbols;
import jgo.compile.tree.PackageCode;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** Defines a package's variables, and the task by which the runtime initialises the package. */
public final class PackageVariables {
  private static final String TASK = ".inittask";

  private PackageVariables() {}

  /** Emits the data and returns its symbols. It must come before any function is lowered. */
  public static Map<Variable, Symbol> define(
      Functions functions, PackageCode code, Embeds.Source embedded, @Nullable Coverage coverage) {
    StaticData data = new StaticData(functions);
    String taskName = Symbols.qualified(code.pkg(), TASK);
    for (PackageCode.VariableCode each : code.variables()) {
      if (taskName.equals(each.linkname())) {
        functions.symbols().declare(each.variable(), taskName);
      } else {
        data.declare(each.variable(), each.linkname());
      }
    }
    for (PackageCode.VariableCode each : code.variables()) {
      if (!each.embeds().isEmpty()) {
        new Embeds(functions, data, embedded).fill(each.variable(), each.embeds());
      }
    }
    Routine all = code.initializer();
    List<Statement> remaining = new ArrayList<>();
    OptionalInitializers optional = new OptionalInitializers(functions, data);
    for (Statement statement : all.body()) {
      remaining.addAll(optional.outline(statement, data.absorb(statement)));
    }
    data.emit(variable -> coverage != null && coverage.isCounter(variable));

    List<Callee> steps = new ArrayList<>();
    if (!remaining.isEmpty()) {
      steps.add(functions.initializer(all.withBody(remaining)));
    }
    for (PackageCode.FunctionCode each : code.functions()) {
      Function function = each.function();
      if (function.name().equals("init")
          && function.receiverBase() == null
          && !each.body().body().isEmpty()) {
        steps.add(functions.declared(function));
      }
    }
    functions.symbols().definitions().emit(task(code.pkg(), steps, functions.wordSize()));
    return data.defined();
  }

  /** A task is its state, a count and code addresses; relocations name the tasks before it. */
  private static Symbol task(GoPackage pkg, List<Callee> steps, int word) {
    Symbol task = new Symbol(Symbols.qualified(pkg, TASK), Abi.ABI0, SymbolKind.NOPTR_DATA);
    task.setAlignment(word).putInteger(Integer.BYTES, Integer.BYTES, steps.size());
    for (int i = 0; i < steps.size(); i++) {
      task.putAddress(2 * Integer.BYTES + i * word, word, steps.get(i).symbol(), 0);
    }
    for (GoPackage imported : pkg.imports()) {
      if (imported != Universe.UNSAFE) {
        task.addMarker(
            RelocationType.INITORDER, SymbolName.abi0(Symbols.qualified(imported, TASK)), 0);
      }
    }
    return task;
  }
}
