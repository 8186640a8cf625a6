package jgo.arch;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.x86.Amd64;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;

/** The registry of targets. */
final class Targets {
  private static final List<Target> ALL = List.of(Amd64.LINUX);

  private Targets() {}

  static Target find(Platform platform) {
    List<String> supported = new ArrayList<>();
    for (Target target : ALL) {
      String name = target.platform().toString();
      if (name.equals(platform.toString())) {
        return target;
      }
      supported.add(name);
    }
    throw new ToolException(
        "unsupported GOOS/GOARCH pair "
            + platform
            + "; jgo builds for "
            + String.join(", ", supported));
  }
}
