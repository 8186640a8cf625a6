package jgo.driver.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import jgo.driver.cache.Key;
import jgo.driver.load.GoPackage;

/** A node of the build graph: the making of one file. */
interface Action {
  GoPackage target();

  /** Returns a hash of all the inputs, which is known before anything runs. */
  Key key();

  Path output();

  Collection<? extends Action> prerequisites();

  /** Estimates the time that the action takes, in bytes of source. */
  long cost();

  boolean isUpToDate() throws IOException;

  /** Makes the output. A tool that fails ends this with a ToolExit. */
  void run(Script script) throws IOException;
}
