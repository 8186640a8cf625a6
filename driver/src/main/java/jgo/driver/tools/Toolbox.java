package jgo.driver.tools;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import jgo.asm.Assembler;
import jgo.compile.Compiler;
import jgo.link.Linker;
import jgo.nm.Nm;
import jgo.objfile.tool.InternalFault;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolRunner;

/**
 * The tools of a toolchain, by name.
 *
 * @param buildHash identifies their behaviour; it is part of every key in the cache
 */
public record Toolbox(String buildHash, ImmutableSortedMap<String, Tool> tools) {
  /** The tools of the go command that jgo stands in for. */
  public static final List<String> BUILD_TOOLS = List.of("compile", "asm", "link");

  private static final int CRASH_EXIT_CODE = 2;

  /** Returns jgo's own tools, identified by the code on the class path. */
  public static Toolbox standard() {
    return standard(BuildHash.ofClassPath());
  }

  /** Returns jgo's own tools, for a caller that knows the hash of their code. */
  public static Toolbox standard(String buildHash) {
    Map<String, Tool> tools = new TreeMap<>();
    tools.put("buildid", new BuildIdTool());
    tools.put("asm", new Assembler());
    tools.put("compile", new Compiler());
    tools.put("link", new Linker());
    tools.put("nm", new Nm());
    tools.put("pack", new Pack());
    return new Toolbox(buildHash, ImmutableSortedMap.copyOf(tools));
  }

  /** Returns these tools with some replaced, under a hash that tells them apart in the cache. */
  public Toolbox with(String newBuildHash, Map<String, Tool> replacements) {
    SortedMap<String, Tool> merged = new TreeMap<>(tools);
    merged.putAll(replacements);
    return new Toolbox(newBuildHash, ImmutableSortedMap.copyOf(merged));
  }

  /** Runs a tool. However it fails, the result is a message and an exit code. */
  public int run(String name, Invocation invocation) {
    Tool tool = tools.get(name);
    if (tool == null) {
      throw new ToolException(
          "no such tool \"" + name + "\": this jgo has " + String.join(", ", tools.keySet()));
    }
    try {
      return ToolRunner.run(name, invocation, () -> tool.run(invocation));
    } catch (OutOfMemoryError _) {
      invocation.err().println(name + ": out of memory; raise JGO_HEAP or lower -p");
    } catch (StackOverflowError _) {
      invocation.err().println(name + ": the input is nested too deeply");
    } catch (RuntimeException | AssertionError e) {
      return InternalFault.report(name + ": internal error", e, invocation);
    }
    return CRASH_EXIT_CODE;
  }
}
