package jgo.testsuite.targets;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.ReferenceToolchain;

/** Builds one program, which touches what each port does in its own way, for any platform. */
record Tour(Platform platform, Path folder) {
  static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());
  static final Path RESOURCES = Path.of("src/test/resources/targets").toAbsolutePath();
  static final String SOURCE = RESOURCES.resolve("tour.go").toString();

  Tour(String pair, Path folder) {
    this(Platform.parse(pair), folder);
  }

  /** Returns the program under the name that it gets by default. */
  Path build(String... flags) {
    List<String> command = Lists.newArrayList("build");
    command.addAll(List.of(flags));
    command.add(SOURCE);
    JGO.targeting(platform).run(folder, command.toArray(String[]::new)).succeeded();
    return folder.resolve("tour" + platform.executableSuffix());
  }

  Path buildWithGc() {
    ReferenceToolchain.tryGo(folder, platform.variables(), "build", "-o", "by-gc", SOURCE)
        .succeeded();
    return folder.resolve("by-gc");
  }
}
