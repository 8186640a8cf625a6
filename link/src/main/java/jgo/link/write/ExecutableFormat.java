package jgo.link.write;

import java.util.List;
import java.util.Optional;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.Platform;

/** A kind of executable file. It chooses the addresses, and has an {@link Image} filled in. */
public interface ExecutableFormat {
  /** Returns the format of a platform, if programs can be linked for it. */
  static Optional<ExecutableFormat> of(Platform platform) {
    return Optional.ofNullable(
        switch (platform.toString()) {
          case "linux/amd64" -> ElfMachine.AMD64;
          case "linux/arm64" -> ElfMachine.ARM64;
          case "linux/386" -> ElfMachine.I386;
          case "linux/arm" -> ElfMachine.ARM;
          case "windows/amd64" -> PeMachine.AMD64;
          case "windows/arm64" -> PeMachine.ARM64;
          case "windows/386" -> PeMachine.I386;
          case "darwin/amd64" -> MachOMachine.AMD64;
          case "darwin/arm64" -> MachOMachine.ARM64;
          default -> null;
        });
  }

  /** Tells whether {@code -buildmode=pie} can be had. */
  default boolean canMove() {
    return true;
  }

  /** Tells whether the constants that hold addresses must lie apart, for the loader to adjust. */
  boolean separatesAddresses(OutputOptions options);

  /** Tells whether programs can import from shared libraries. */
  default boolean imports() {
    return true;
  }

  /** Returns what the system's libraries call a function that Go's sources ask for. */
  default String importedName(String name) {
    return name;
  }

  /** Tells whether Go's build id has a place of its own. If not, it starts the code. */
  default boolean recordsBuildId() {
    return false;
  }

  /** Returns the functions that only the format's own tables refer to. */
  default List<SymbolName> roots() {
    return List.of();
  }

  /** Returns the whole file. */
  byte[] write(Program program, OutputOptions options);
}
