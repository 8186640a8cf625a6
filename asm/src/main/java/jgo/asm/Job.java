package jgo.asm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jgo.arch.AssembledFunction;
import jgo.arch.AssemblyException;
import jgo.arch.FunctionAssembler;
import jgo.arch.Listing;
import jgo.arch.Target;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.ObjectWriter;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.tool.Diagnostic;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.TerminalStyle;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/** One run of the assembler, from its files to its output. */
final class Job {
  private static final int USUAL_ERROR_LIMIT = 10;

  private final Invocation invocation;
  private final Options options;
  private final List<String> inputs;
  private final Target target;
  private final PackageScope scope;
  private final SourceFiles files;
  private int errorCount;

  Job(Invocation invocation, Options options, List<String> inputs) {
    this.invocation = invocation;
    this.options = options;
    this.inputs = inputs;
    this.target = Target.of(Platform.of(invocation));
    this.scope = new PackageScope(options.packagePath);
    this.files = new SourceFiles(invocation, options);
  }

  void run() throws IOException {
    byte[] output = options.symbolAbis ? symbolAbis() : object();
    ToolFiles.write(invocation.resolve(outputName()), output);
  }

  private String outputName() {
    if (!options.output.isEmpty()) {
      return options.output;
    }
    String name = Path.of(inputs.getFirst()).getFileName().toString();
    return (name.endsWith(".s") ? name.substring(0, name.length() - 2) : name) + ".o";
  }

  private byte[] symbolAbis() throws IOException {
    SymbolAbis abis = new SymbolAbis(scope);
    for (String input : inputs) {
      read(input, abis::add);
    }
    return abis.bytes();
  }

  private byte[] object() throws IOException {
    Unit unit = new Unit(new FunctionAssembler(target, options.shared), scope, files);
    for (String input : inputs) {
      read(input, unit::add);
      unit.endFile();
    }
    List<AssembledFunction> functions = unit.assembleFunctions(this::report);
    stopOnErrors("assembly failed");
    List<Symbol> variables = unit.variables();
    if (options.listing) {
      functions.forEach(function -> invocation.out().print(function.listing()));
      variables.forEach(variable -> invocation.out().print(Listing.of(variable)));
    }
    List<Symbol> symbols = new ArrayList<>();
    functions.forEach(function -> symbols.add(function.symbol()));
    symbols.addAll(variables);
    return ObjectWriter.write(header(), symbols);
  }

  private ObjectHeader header() {
    Set<ObjectHeader.Trait> traits = EnumSet.of(ObjectHeader.Trait.ASSEMBLY);
    if (options.shared) {
      traits.add(ObjectHeader.Trait.SHARED);
    }
    if (options.standard) {
      traits.add(ObjectHeader.Trait.STANDARD);
    }
    return new ObjectHeader(
        target.platform(), options.packagePath, "", traits, 0, List.of(), List.of());
  }

  private void read(String input, Consumer<Statement> action) throws IOException {
    List<String> definitions = new ArrayList<>(options.definitions);
    if (scope.maySelectAbi()) {
      GoRelease.experiments(target.platform())
          .forEach(name -> definitions.add("GOEXPERIMENT_" + name));
    }
    try {
      new StatementReader(new Preprocessor(files, input, definitions), this::report)
          .forEach(action);
    } catch (AssemblyException e) {
      report(e);
    }
    stopOnErrors("assembly of " + input + " failed");
  }

  private void report(AssemblyException failure) {
    for (Diagnostic fault : failure.faults()) {
      if (errorCount++ == USUAL_ERROR_LIMIT && !options.allErrors) {
        throw new ToolException("too many errors");
      }
      Diagnostic error =
          new Diagnostic(files.written(fault.file()), fault.line(), 0, fault.message());
      invocation
          .err()
          .println(
              TerminalStyle.of(invocation) instanceof TerminalStyle style
                  ? style.render(error, files.line(error.file(), error.line()), 0, "")
                  : error);
    }
  }

  private void stopOnErrors(String message) {
    if (errorCount > 0) {
      throw new ToolException(message);
    }
  }
}
