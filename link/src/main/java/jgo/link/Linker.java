package jgo.link;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import jgo.objfile.tool.GoFlags;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;

/** Links a main package and its imports into an executable, as {@code go tool link} does. */
public final class Linker implements Tool {
  private static final String EXAMPLE =
"""
# Link main.a and its imports, and say what keeps fmt.Fprintln in the program.
jgo tool link -importcfg importcfg -why fmt.Fprintln -o app main.a
""";

  /** Creates the tool. */
  public Linker() {}

  @Override
  public Optional<Object> flags() {
    return Optional.of(new LinkFlags());
  }

  @Override
  public int run(Invocation invocation) {
    return ToolRunner.run("link", invocation, () -> link(invocation));
  }

  private static int link(Invocation invocation) throws IOException {
    LinkFlags flags = new LinkFlags();
    GoFlags parser = new GoFlags("link", "[options] main.o", EXAMPLE, flags, invocation);
    List<String> operands = parser.parse();
    if (operands.size() != 1) {
      throw parser.usage();
    }
    byte[] executable = new Link(invocation, flags).run(operands.getFirst());
    ToolFiles.writeExecutable(invocation.resolve(flags.output), executable);
    return 0;
  }
}
