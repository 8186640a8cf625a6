package jgo.compile;

import java.util.Optional;
import jgo.compile.command.Compilation;
import jgo.objfile.tool.InternalFault;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolRunner;

/** The {@code compile} tool: the Go files of one package to an archive. */
public final class Compiler implements Tool {

  @Override
  public int run(Invocation invocation) {
    try {
      return ToolRunner.run("compile", invocation, () -> Compilation.of(invocation).run());
    } catch (RuntimeException | AssertionError e) {
      return InternalFault.report("compile: internal compiler error", e, invocation);
    }
  }

  @Override
  public Optional<Object> flags() {
    return Optional.of(Compilation.flags());
  }
}
