package jgo.asm;

import java.util.List;
import java.util.Optional;
import jgo.objfile.tool.GoFlags;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolRunner;

/** The {@code asm} tool: Go's assembly language to a Go object. */
public final class Assembler implements Tool {
  private static final String EXAMPLE =
"""
# Assemble sum_amd64.s as part of package calc, and print the machine code.
jgo tool asm -p calc -S -o sum.o sum_amd64.s
""";

  @Override
  public Optional<Object> flags() {
    return Optional.of(new Options());
  }

  @Override
  public int run(Invocation invocation) {
    return ToolRunner.run(
        "asm",
        invocation,
        () -> {
          Options options = new Options();
          GoFlags flags = new GoFlags("asm", "[options] file.s ...", EXAMPLE, options, invocation);
          List<String> files = flags.parse();
          if (files.isEmpty() || (files.size() > 1 && options.output.isEmpty())) {
            throw flags.usage();
          } else if (options.sharedLibraries) {
            throw new ToolException("-dynlink and -linkshared are not supported");
          } else if (!options.spectre.isEmpty() && !options.spectre.equals("index")) {
            throw new ToolException("-spectre=" + options.spectre + " is not supported");
          }
          new Job(invocation, options, files).run();
          return 0;
        });
  }
}
