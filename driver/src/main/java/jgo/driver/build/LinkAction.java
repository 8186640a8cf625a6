package jgo.driver.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import jgo.driver.cache.Key;
import jgo.driver.load.GoPackage;
import jgo.driver.tools.BuildIdTool;

/** Makes a program. It is up to date if it carries this action's key as its build id. */
final class LinkAction implements Action {
  private static final long COST = 500_000;
  private static final String PROGRAM = "a.out";

  private final BuildContext context;
  private final CompileAction main;
  private final List<CompileAction> packages;
  private final List<String> flags = new ArrayList<>();
  private final String moduleInfo;
  private final Key key;
  private final Path output;

  /**
   * Plans a link.
   *
   * @param packages all that goes into the program, main included
   * @param place says where the program with a given key goes
   */
  LinkAction(
      BuildContext context,
      CompileAction main,
      List<CompileAction> packages,
      List<String> userFlags,
      Function<Key, Path> place)
      throws IOException {
    this.context = context;
    this.main = main;
    this.packages = packages;
    String debugDefaults = DebugDefaults.of(main.target(), context.workspace(), context.goRoot());
    this.moduleInfo = BuildInfo.literal(context, main.target(), debugDefaults);
    if (!debugDefaults.isEmpty()) {
      flags.add("-X=runtime.godebugDefault=" + debugDefaults);
    }
    flags.add("-buildmode=" + context.options().buildMode(context.port()));
    flags.addAll(userFlags);
    Key.Builder builder = context.newKey("link").add(flags).add(moduleInfo);
    packages.forEach(action -> builder.add(action.key().hash()));
    this.key = builder.build();
    this.output = place.apply(key);
  }

  @Override
  public GoPackage target() {
    return main.target();
  }

  @Override
  public Key key() {
    return key;
  }

  @Override
  public Path output() {
    return output;
  }

  @Override
  public List<CompileAction> prerequisites() {
    return packages;
  }

  @Override
  public long cost() {
    return COST;
  }

  @Override
  public boolean isUpToDate() throws IOException {
    return context.cache().holds(output)
        ? context.toolchain().checksums().isSound(output)
        : Files.isRegularFile(output) && BuildIdTool.read(output).equals(buildId());
  }

  @Override
  public void run(Script script) throws IOException {
    StringBuilder configuration = new StringBuilder();
    packages.forEach(action -> configuration.append(action.packageFileLine()));
    configuration.append("modinfo " + moduleInfo + "\n");

    List<String> arguments = new ArrayList<>(List.of("-o", script.path(PROGRAM)));
    Collections.addAll(
        arguments, "-importcfg", script.write("importcfg.link", configuration.toString()));
    arguments.add("-buildid=" + buildId());
    arguments.addAll(flags);
    arguments.add(main.output().toString());
    // The linker records GOROOT in the program.
    script.setVariable(
        "GOROOT",
        context.options().trimPath || context.isBare() ? "" : context.goRoot().path().toString());
    script.tool("link", arguments);
    script.install(PROGRAM, output);
  }

  private String buildId() {
    return key.buildId() + "/" + main.key().buildId();
  }
}
