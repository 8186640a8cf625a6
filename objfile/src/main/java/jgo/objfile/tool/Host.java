package jgo.objfile.tool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What the driver does for a tool. The defaults describe a tool that runs on its own. */
public interface Host {
  /** A host with no services. */
  Host NONE = new Host() {};

  /** Returns the hash that identifies this build of jgo in {@code -V=full}. */
  default String buildHash() {
    return "devel";
  }

  /** Tells whether a person reads the tool's messages as they are, rather than a program. */
  default boolean isTerminal() {
    return false;
  }

  /** Returns the root of Go's sources, if they are known without fetching them. */
  default Optional<Path> goRoot() {
    return Optional.empty();
  }

  /** Returns the archive of a standard package, building it if need be. */
  default Optional<Path> standardPackage(String importPath) {
    return Optional.empty();
  }

  /**
   * Returns what an opener makes of a file's bytes, or made of them for an earlier call. Nobody may
   * change it.
   */
  default <T> T readShared(Path file, Class<T> kind, Function<byte[], T> opener)
      throws IOException {
    return opener.apply(ToolFiles.read(file));
  }
}
