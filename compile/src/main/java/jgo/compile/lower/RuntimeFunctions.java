package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jgo.compile.check.CheckOptions;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Checker;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Scalar;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.Alias;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.Signature;
import jgo.compile.types.Sizes;
import jgo.compile.types.Type;
import jgo.compile.types.Universe;
import jgo.objfile.goobj.SymbolName;
import jgo.runtimego.calls.RuntimeCalls;

/** The runtime calls that runtime-go declares, as callees of one compilation. */
final class RuntimeFunctions {
  /** The checked declarations. They never change, so all compilations share them. */
  private static final CheckedPackage DECLARED = load();

  private final Functions functions;
  private final Map<String, Callee> known = new ConcurrentHashMap<>();

  RuntimeFunctions(Functions functions) {
    this.functions = functions;
  }

  Callee get(String name) {
    return known.computeIfAbsent(name, this::declare);
  }

  private static CheckedPackage load() {
    SourceMap sources = new SourceMap();
    Problems problems = new Problems(sources);
    SyntaxFile file =
        Parser.parse(sources.addFile(RuntimeCalls.FILE_NAME, RuntimeCalls.source()), problems);
    CheckOptions options = new CheckOptions("runtime", 26, new Sizes(8), false, true, true);
    CheckedPackage checked = Checker.check(List.of(file), options, _ -> Universe.UNSAFE, problems);
    return Objects.requireNonNull(checked, () -> problems.sorted().toString());
  }

  private Callee declare(String name) {
    String declared = DECLARED.pkg().lookup(name) == null ? name.replaceFirst("\\d+$", "N") : name;
    if (!(DECLARED.pkg().lookup(declared) instanceof Function declaration)) {
      throw new IllegalArgumentException(name + " is not in " + RuntimeCalls.FILE_NAME);
    }
    Signature signature = declaration.signature();
    CallSignature call = functions.symbols().shapes().signature(null, signature);
    List<FunctionSummary.Flow> flows = new ArrayList<>();
    int input = 0;
    for (int i = 0; i < call.parameters().size(); i++) {
      List<CallSignature.Part> parts = call.parameters().get(i).parts();
      if (parts == null) {
        input++; // No call takes pointers in memory.
        continue;
      }
      for (CallSignature.Part part : parts) {
        if (part.type() == Scalar.POINTER
            && signature.parameters().get(i).type() instanceof Alias alias) {
          addFlows(alias.declaration().name(), input, flows);
        }
        if (part.type() == Scalar.POINTER && !isOnlyRead(signature.parameters().get(i).type())) {
          flows.add(new FunctionSummary.Flow(input, 0, FunctionSummary.Sink.WRITTEN, 0));
        }
        input++;
      }
    }
    String symbol =
        DECLARED.linknames().getOrDefault(declaration, "runtime." + name.split("__")[0]);
    GoFunction function =
        new GoFunction(functions, SymbolName.internal(symbol), symbol, SourceMap.NONE, () -> call);
    if (name.startsWith("panic") || name.startsWith("goPanic") || name.equals("gopanic")) {
      function.with(Callee.Trait.NO_RETURN);
    }
    return function.withSummary(() -> FunctionSummary.opaque(flows));
  }

  /** Reads what the name of a parameter's type says of its pointers. */
  private static void addFlows(String alias, int input, List<FunctionSummary.Flow> flows) {
    boolean grown = alias.equals("grown");
    if (alias.startsWith("kept") || alias.startsWith("contentsKept") || grown) {
      int dereferences = alias.startsWith("kept") ? 0 : 1;
      flows.add(new FunctionSummary.Flow(input, dereferences, FunctionSummary.Sink.HEAP, 0));
    }
    if (alias.equals("returned") || grown) {
      flows.add(new FunctionSummary.Flow(input, 0, FunctionSummary.Sink.RESULT, 0));
    }
  }

  private static boolean isOnlyRead(Type parameter) {
    return parameter == Basic.STRING
        || parameter instanceof Alias alias && alias.declaration().name().equals("read");
  }
}
