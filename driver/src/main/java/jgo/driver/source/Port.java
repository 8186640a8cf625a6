package jgo.driver.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import jgo.arch.Target;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;

/**
 * The system, architecture and instruction-set level of a build, and Go 1.26's defaults for them.
 */
public record Port(String os, Architecture architecture, String level) {
  /** Returns the port that the environment selects. */
  public static Port of(Invocation invocation) {
    if (!invocation.variable("GOEXPERIMENT", "").isEmpty()) {
      throw new ToolException("GOEXPERIMENT is not supported: unset it");
    }
    Platform platform = Target.of(Platform.of(invocation)).platform();
    Architecture architecture = Architecture.named(platform.architecture());
    String variable = architecture.levelVariable();
    // Hardware floats are arm's default, which GOARM may spell out.
    String level =
        invocation.variable(variable, architecture.defaultLevel()).replace(",hardfloat", "");
    if (!architecture.levels().contains(level)) {
      throw new ToolException(
          "unsupported %s=%s: want one of %s"
              .formatted(variable, level, String.join(", ", architecture.levels())));
    }
    return new Port(platform.os(), architecture, level);
  }

  /** Returns the environment variables that select this port. */
  public SortedMap<String, String> variables() {
    return new TreeMap<>(
        Map.of("GOOS", os, "GOARCH", architecture.name(), architecture.levelVariable(), level));
  }

  /** Returns the macros that every assembly file sees. */
  public List<String> assemblerMacros() {
    List<String> macros = new ArrayList<>(List.of("GOOS_" + os, "GOARCH_" + architecture.name()));
    switch (architecture.name()) {
      case "arm" -> impliedLevels().forEach(implied -> macros.add("GOARM_" + implied));
      case "amd64", "386" -> macros.add(architecture.levelVariable() + "_" + level);
      default -> {}
    }
    return macros;
  }

  public String executableSuffix() {
    return new Platform(os, architecture.name()).executableSuffix();
  }

  public String buildMode() {
    return os.equals("linux") ? "exe" : "pie";
  }

  /** Returns the build tags that this port satisfies. */
  List<String> tags() {
    List<String> tags = new ArrayList<>(List.of(os, architecture.name()));
    for (String experiment : GoRelease.experiments(new Platform(os, architecture.name()))) {
      tags.add("goexperiment." + experiment);
    }
    if (!os.equals("windows")) {
      tags.add("unix");
    }
    impliedLevels().forEach(implied -> tags.add(architecture.name() + "." + implied));
    return tags;
  }

  private List<String> impliedLevels() {
    return architecture.levels().subList(0, architecture.levels().indexOf(level) + 1);
  }
}
