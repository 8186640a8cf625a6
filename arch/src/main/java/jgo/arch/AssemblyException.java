package jgo.arch;

import java.io.Serial;
import java.util.List;
import java.util.stream.Collectors;
import jgo.objfile.tool.Diagnostic;
import jgo.objfile.tool.ToolException;

/** Code that cannot be assembled. The message has one {@code file:line: reason} line a fault. */
public final class AssemblyException extends ToolException {
  @Serial private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> faults;

  public AssemblyException(Position position, String reason) {
    this(List.of(new Diagnostic(position.file(), position.line(), 0, reason)));
  }

  public AssemblyException(List<Diagnostic> faults) {
    super(faults.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.faults = List.copyOf(faults);
  }

  public List<Diagnostic> faults() {
    return faults;
  }
}
