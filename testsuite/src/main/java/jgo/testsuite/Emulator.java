package jgo.testsuite;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jgo.objfile.tool.Platform;

/** Runs one platform's programs on this Linux machine: directly, under qemu or under Wine. */
public final class Emulator {
  private static final Duration LIMIT = Duration.ofMinutes(5);
  private static final int WINE_ATTEMPTS = 5;
  private static final int SEGMENTATION_FAULT = 139;

  /** Where Debian puts the dynamic loader that a position-independent arm64 program names. */
  public static final Path ARM64_LIBRARIES = Path.of("/usr/aarch64-linux-gnu");

  /** The words that precede a program. The kernel runs 386 itself. */
  private static final Map<String, List<String>> LAUNCHERS =
      Map.of(
          "linux/amd64", List.of(),
          "linux/386", List.of(),
          "linux/arm64", List.of("qemu-aarch64", "-L", ARM64_LIBRARIES.toString()),
          "linux/arm", List.of("qemu-arm"),
          "windows/amd64", List.of("wine"),
          "windows/386", List.of("wine"));

  private final Platform platform;
  private final List<String> launcher;

  private Emulator(Platform platform, List<String> launcher) {
    this.platform = platform;
    this.launcher = launcher;
  }

  /** Returns the way to run a platform's programs, unless there is none or it is not installed. */
  public static Optional<Emulator> find(Platform platform) {
    List<String> launcher = LAUNCHERS.get(platform.toString());
    boolean usable =
        launcher != null
            && launcher.stream().limit(1).allMatch(Emulator::isInstalled)
            && (!isWine(platform) || WinePrefix.canRun(platform));
    return usable ? Optional.of(new Emulator(platform, launcher)) : Optional.empty();
  }

  /** Tells whether a program is on the PATH. */
  public static boolean isInstalled(String program) {
    return Splitter.on(':')
        .splitToStream(System.getenv("PATH"))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  public Platform platform() {
    return platform;
  }

  /** Returns the command that starts a program, which needs the {@link #environment}. */
  public List<String> command(Path program, List<String> arguments) {
    List<String> command = new ArrayList<>(launcher);
    command.add(program.toString());
    command.addAll(arguments);
    return command;
  }

  public Map<String, String> environment() {
    return isWine(platform) ? WinePrefix.VARIABLES : Map.of();
  }

  /** Runs a program in its own folder. */
  public Outcome run(Path program, String... arguments) {
    Outcome outcome;
    int attempts = 0;
    do {
      outcome =
          Outcome.ofProcess(
              program.getParent(), environment(), LIMIT, command(program, List.of(arguments)));
    } while (shouldRepeat(++attempts, outcome.exitCode(), outcome.output()));
    return outcome;
  }

  /**
   * Now and then Wine crashes or complains as a program's threads end, whichever toolchain built
   * it.
   */
  public boolean shouldRepeat(int attempts, int exitCode, String output) {
    return isWine(platform)
        && attempts < WINE_ATTEMPTS
        && (exitCode == SEGMENTATION_FAULT || output.contains("wine client error"));
  }

  private static boolean isWine(Platform platform) {
    return platform.os().equals("windows");
  }
}
