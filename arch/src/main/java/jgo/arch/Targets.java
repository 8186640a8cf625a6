package jgo.arch;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import jgo.arch.arm.Arm;
import jgo.arch.arm64.Arm64;
import jgo.arch.x86.X86;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;

/** The registry of targets. */
final class Targets {
  private static final List<Target> ALL =
      ImmutableList.<Target>builder()
          .addAll(X86.ALL)
          .add(
              new Arm(new Platform("linux", "arm")),
              new Arm64(new Platform("linux", "arm64")),
              new Arm64(new Platform("darwin", "arm64")),
              new Arm64(new Platform("windows", "arm64")))
          .build();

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
