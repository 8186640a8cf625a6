package jgo.compile.inspect;

import com.google.common.base.Strings;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jgo.arch.AssembledFunction;
import jgo.arch.Instruction;
import jgo.arch.Position;
import jgo.arch.Pseudo;
import jgo.compile.backend.CodeObserver;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.text.IrPrinter;
import jgo.compile.syntax.SourceFile;
import jgo.compile.syntax.SourceMap;
import jgo.objfile.goobj.FunctionInfo;
import org.jspecify.annotations.Nullable;

/** The page that {@code GOSSAFUNC} asks for: one function after each pass, side by side. */
public final class SsaPage implements CodeObserver {
  private static final String TEMPLATE = "ssa.html";

  private final String wanted;
  private final SourceMap sources;

  /** An inlinable function, or one with a debuggable twin, is lowered more often than emitted. */
  private final Map<Procedure, List<Column>> candidates = new IdentityHashMap<>();

  private String function = "";
  private @Nullable String html;

  /** Takes a name such as {@code F}, {@code (*T).M}, {@code pkg.F} or {@code path/pkg.F}. */
  public SsaPage(String wanted, SourceMap sources) {
    this.wanted = wanted;
    this.sources = sources;
  }

  /** Returns the page, or null if the package has no such function. */
  public synchronized @Nullable String html() {
    return html;
  }

  /** Returns the symbol of the function that the page shows. */
  public synchronized String function() {
    return function;
  }

  @Override
  public synchronized void after(String pass, Procedure procedure) {
    if (matches(procedure.callee())) {
      Column column = add(pass, procedure);
      IrPrinter.printWithIds(
          procedure,
          (text, value) ->
              column.addCode(text, value == null ? 0 : line(value.position(), value.site())));
    }
  }

  @Override
  public synchronized void after(String pass, MachineFunction machine) {
    if (matches(machine.procedure.callee())) {
      Column column = add(pass, machine.procedure);
      MachinePrinter.print(
          machine,
          (text, step) -> column.addCode(text, step == null ? 0 : line(step.position, step.site)));
    }
  }

  /** Of several instances of a generic function, the page shows the one whose name sorts first. */
  @Override
  public synchronized void assembled(Procedure procedure, AssembledFunction assembled) {
    String name = procedure.callee().symbol().name();
    if (!matches(procedure.callee()) || html != null && name.compareTo(function) > 0) {
      return;
    }
    int lastLine = addAssembly(add("assembly", procedure), assembled);
    Column graph = new Column("final control flow");
    graph.addMarkup(FlowDrawing.of(procedure));
    StringBuilder columns =
        new StringBuilder(source(procedure.callee(), lastLine).html(true) + graph.html(true));
    Column previous = graph;
    for (Column column : candidates.get(procedure)) {
      columns.append(column.html(!column.hasSameBody(previous)));
      previous = column;
    }
    Map<String, String> fields =
        Map.of("title", Column.escape(name), "columns", columns.toString());
    function = name;
    html =
        Pattern.compile("\\{\\{(\\w+)}}")
            .matcher(template())
            .replaceAll(field -> Matcher.quoteReplacement(fields.get(field.group(1))));
  }

  private boolean matches(Callee callee) {
    String symbol = callee.symbol().name();
    return callee.knownSummary() == null
        && !callee.has(Callee.Trait.ABI_WRAPPER)
        && Stream.of(symbol, callee.displayName())
            .flatMap(name -> Stream.of(name, name.replaceAll("\\[.*]", "")))
            .anyMatch(name -> name.equals(wanted) || name.endsWith("/" + wanted));
  }

  private Column add(String title, Procedure procedure) {
    Column column = new Column(title);
    candidates.computeIfAbsent(procedure, _ -> new ArrayList<>()).add(column);
    return column;
  }

  /** Inlined code counts as the line of the call. */
  private int line(int position, @Nullable InlineSite site) {
    return sources.resolve(site == null ? position : site.outermostPosition()).line();
  }

  /** Returns the last line of source that has code. */
  private static int addAssembly(Column column, AssembledFunction assembled) {
    int lastLine = 0;
    List<Instruction> instructions = assembled.framed().instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      int line = instruction.position().line();
      for (int index = instruction.position().inlineIndex(); index != Position.NOT_INLINED; ) {
        FunctionInfo.InlinedCall call = assembled.info().inlineTree().get(index);
        line = call.line();
        index = call.parent();
      }
      if (instruction.opcode() != Pseudo.LABEL) {
        String offset = Strings.padStart(Integer.toString(assembled.code().offsets()[i]), 5, '0');
        column.addText(offset + " " + instruction.toString().replace('\t', ' '), line);
        lastLine = Math.max(lastLine, line);
      }
    }
    return lastLine;
  }

  private Column source(Callee callee, int lastWithCode) {
    Column column = new Column("source");
    if (!(sources.file(callee.position()) instanceof SourceFile file)) {
      column.addText("The source is in another package.", 0);
      return column;
    }
    int first = sources.physical(callee.position()).line();
    int shift = sources.resolve(callee.position()).line() - first;
    for (int line = first; line <= file.lineCount(); line++) {
      String text = new String(file.line(line), StandardCharsets.UTF_8).stripTrailing();
      if (line + shift > lastWithCode && !text.strip().startsWith("}")) {
        break;
      }
      column.addText(text, line + shift);
    }
    return column;
  }

  private static String template() {
    try {
      return Resources.toString(
          Resources.getResource(SsaPage.class, TEMPLATE), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
