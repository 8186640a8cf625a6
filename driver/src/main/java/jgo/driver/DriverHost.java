package jgo.driver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import jgo.driver.build.Build;
import jgo.driver.build.BuildContext;
import jgo.driver.build.BuildOptions;
import jgo.driver.build.Toolchain;
import jgo.driver.load.GoPackage;
import jgo.driver.module.Workspace;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.runtimego.sources.GoSources;
import org.jspecify.annotations.Nullable;

/** Serves one command. It touches Go's sources only if a tool asks. */
final class DriverHost implements Host {
  private final Invocation invocation;
  private final Toolchain toolchain;
  private final boolean terminal;
  private @Nullable Build build;

  DriverHost(Invocation invocation, Toolchain toolchain, boolean terminal) {
    this.invocation = invocation;
    this.toolchain = toolchain;
    this.terminal = terminal;
  }

  @Override
  public String buildHash() {
    return toolchain.toolbox().buildHash();
  }

  @Override
  public boolean isTerminal() {
    return terminal;
  }

  @Override
  public <T> T readShared(Path file, Class<T> kind, Function<byte[], T> opener) throws IOException {
    return toolchain.files().read(file, kind, opener);
  }

  @Override
  public Optional<Path> goRoot() {
    try {
      return new GoSources(invocation.environment()).find();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized Optional<Path> standardPackage(String importPath) {
    try {
      if (build == null) {
        build =
            new Build(
                BuildContext.of(
                    invocation.withHost(this),
                    toolchain,
                    new BuildOptions(),
                    Workspace.NONE,
                    Optional.empty()));
      }
      Optional<Path> archive =
          build.loadStandard(importPath).filter(GoPackage::hasCode).map(build::archive);
      build.run(terminal);
      return archive;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
