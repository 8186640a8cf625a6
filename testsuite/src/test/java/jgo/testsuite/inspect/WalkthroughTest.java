package jgo.testsuite.inspect;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows {@code docs/walkthrough.md}: saves its files, runs its commands, checks what it shows.
 */
class WalkthroughTest {
  private static final Pattern BLOCK = Pattern.compile("```(\\w+)\n(.*?)```", Pattern.DOTALL);

  @TempDir Path folder;

  @Test
  void commandsPrintWhatTheTextShows() throws IOException {
    Assumptions.assumeTrue(Emulator.isInstalled("ar"), "ar is not installed");
    Matcher blocks = BLOCK.matcher(Files.readString(Path.of("../docs/walkthrough.md")));
    while (blocks.find()) {
      List<String> lines = blocks.group(2).lines().toList();
      if (blocks.group(1).equals("console")) {
        follow(lines);
      } else {
        Files.writeString(
            folder.resolve(lines.getFirst().substring("// ".length())), blocks.group(2));
      }
    }
    assertTrue(Files.isExecutable(folder.resolve("app")));
  }

  /** A line that is shown must be printed, whatever the addresses and sizes that start it. */
  private void follow(List<String> lines) throws IOException {
    String output = "";
    for (String line : lines) {
      if (line.startsWith("$ ")) {
        output = run(line.substring(2));
      } else if (!line.equals("...")) {
        assertTrue(
            output.contains(line.replaceFirst("^[\\s0-9a-f.%]*\\s", "")),
            line + " is not in\n" + output);
      }
    }
  }

  private String run(String command) throws IOException {
    if (!command.startsWith("jgo ")) {
      return Outcome.ofProcess(folder, "sh", "-c", command).succeeded().output();
    }
    String[] sides = command.substring("jgo ".length()).split(" >");
    String output = Debuggee.JGO.run(folder, sides[0].split(" ")).succeeded().out();
    if (sides.length > 1) {
      Files.writeString(folder.resolve(sides[1]), output);
    }
    return output;
  }
}
