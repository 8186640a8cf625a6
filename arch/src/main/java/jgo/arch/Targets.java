package jgo.arch;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.arm64.Arm64;
import jgo.arch.x86.Amd64;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;

/** The registry of targets. */
final class Targets {
  private static final List<Target> ALL =
      List.of(
          Amd64.LINUX,
          new Arm64(new Platform("linux", "arm64")),
          new Arm64(new Platform("darwin", "arm64")),
          new Arm64(new Platform("windows", "arm64")));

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
