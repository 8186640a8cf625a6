package jgo.link.write;

import java.util.Map;
import java.util.Optional;
import jgo.objfile.tool.Platform;

/** A kind of executable file. It chooses the addresses, and has an {@link Image} filled in. */
@FunctionalInterface
public interface ExecutableFormat {
  /** Returns the format of a platform, if programs can be linked for it. */
  static Optional<ExecutableFormat> of(Platform platform) {
    Map<Platform, ExecutableFormat> formats =
        Map.of(
            Platform.LINUX_AMD64,
            (program, options) -> new ElfExecutable(ElfMachine.AMD64, program, options).write(),
            new Platform("linux", "arm64"),
            (program, options) -> new ElfExecutable(ElfMachine.ARM64, program, options).write());
    return Optional.ofNullable(formats.get(platform));
  }

  /** Returns the whole file. */
  byte[] write(Program program, OutputOptions options);
}
