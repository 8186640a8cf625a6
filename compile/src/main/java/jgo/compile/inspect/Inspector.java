package jgo.compile.inspect;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import jgo.arch.AssembledFunction;
import jgo.arch.Listing;
import jgo.compile.backend.CodeObserver;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.text.IrPrinter;
import jgo.compile.syntax.SourceFile;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.syntax.TokenDump;
import jgo.compile.tree.PackageCode;
import jgo.compile.tree.Routine;
import jgo.compile.types.Named;
import jgo.objfile.goobj.Symbol;
import org.jspecify.annotations.Nullable;

/** Gathers what the user asked to see of one compilation. It costs nothing if that is nothing. */
public final class Inspector implements CodeObserver {
  private final SourceMap sources;
  private final UnaryOperator<String> recordedName;
  private final Set<Stage> stages;
  private final int listingLevel;
  private final @Nullable SsaPage page;
  private final PrintStream out;

  /** By the text symbol; functions are finished in any order, and printed in the object's. */
  private final Map<Symbol, String> listings = new ConcurrentHashMap<>();

  private final Map<String, SourceFile> files = new HashMap<>();

  /**
   * Prepares to watch a compilation.
   *
   * @param recordedName gives the name that the object has for a source file
   * @param listingLevel 1 for the assembly, 2 for the source lines too
   */
  public Inspector(
      SourceMap sources,
      UnaryOperator<String> recordedName,
      Set<Stage> stages,
      int listingLevel,
      @Nullable SsaPage page,
      PrintStream out) {
    this.sources = sources;
    this.recordedName = recordedName;
    this.stages = stages;
    this.listingLevel = listingLevel;
    this.page = page;
    this.out = out;
  }

  /** Takes a file and its tree, which is null if the file is too broken to have one. */
  public void parsed(SourceFile file, @Nullable SyntaxFile syntax) {
    if (listingLevel > 1) {
      files.put(recordedName.apply(file.name()), file);
    }
    if (stages.contains(Stage.TOKENS)) {
      out.print(TokenDump.of(file.name(), file.content()));
    }
    if (stages.contains(Stage.SYNTAX) && syntax != null) {
      out.print(TreeDump.of(file.name(), syntax, sources));
    }
  }

  public void elaborated(PackageCode code) {
    if (!stages.contains(Stage.TYPED)) {
      return;
    }
    for (PackageCode.FunctionCode each : code.functions()) {
      if (each.body() instanceof Routine body) {
        String receiver =
            each.function().receiverBase() instanceof Named base ? base.name() + "." : "";
        out.print(TreeDump.of("func " + receiver + each.function().name(), body, sources));
      }
    }
    if (!code.initializer().body().isEmpty()) {
      out.print(TreeDump.of("package variables", code.initializer(), sources));
    }
  }

  @Override
  public void after(String pass, Procedure procedure) {
    if (page != null) {
      page.after(pass, procedure);
    }
  }

  @Override
  public void after(String pass, MachineFunction function) {
    if (page != null) {
      page.after(pass, function);
    }
  }

  @Override
  public void assembled(Procedure procedure, AssembledFunction function) {
    if (page != null) {
      page.assembled(procedure, function);
    }
    String ssa = stages.contains(Stage.SSA) ? IrPrinter.print(procedure) : "";
    if (listingLevel > 0 || !ssa.isEmpty()) {
      listings.put(
          function.symbol(),
          ssa + (listingLevel > 0 ? Listing.of(function, this::sourceLine) : ""));
    }
  }

  /** Prints the listings of an object's symbols: the functions, and then the data. */
  public void emitted(List<Symbol> symbols) {
    if (!listings.isEmpty()) {
      symbols.forEach(symbol -> out.print(listings.getOrDefault(symbol, "")));
    }
    if (listingLevel > 0) {
      symbols.stream()
          .filter(symbol -> !symbol.kind().isText())
          .map(Listing::of)
          .forEach(out::print);
    }
  }

  private @Nullable String sourceLine(jgo.arch.Position position) {
    return files.get(position.file()) instanceof SourceFile file
            && position.line() <= file.lineCount()
        ? new String(file.line(position.line()), StandardCharsets.UTF_8).strip()
        : null;
  }
}
