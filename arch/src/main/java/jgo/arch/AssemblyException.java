package jgo.arch;

import java.io.Serial;
import java.util.List;
import java.util.stream.Collectors;
import jgo.objfile.tool.ToolException;

/** Code that cannot be assembled. The message has one {@code file:line: reason} line a fault. */
public final class AssemblyException extends ToolException {
  @Serial private static final long serialVersionUID = 1;

  public AssemblyException(Position position, String reason) {
    super(position + ": " + reason);
  }

  /** Gathers several faults into one. */
  public AssemblyException(List<AssemblyException> faults) {
    super(faults.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")));
  }
}
