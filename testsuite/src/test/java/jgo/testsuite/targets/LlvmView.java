package jgo.testsuite.targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;

/** What one of LLVM's tools says of a program, in which it must find nothing to warn about. */
record LlvmView(String text) {
  static LlvmView of(Path program, String tool, String... flags) {
    assumeTrue(Emulator.isInstalled(tool), tool + " is not installed");
    List<String> command = Lists.newArrayList(tool, program.toString());
    command.addAll(List.of(flags));
    Outcome outcome = Outcome.ofProcess(program.getParent(), command.toArray(String[]::new));
    assertEquals("", outcome.succeeded().err());
    return new LlvmView(outcome.out());
  }

  /** Returns the matches of a pattern, of which there must be some. */
  List<MatchResult> find(String pattern) {
    List<MatchResult> matches =
        Pattern.compile(pattern, Pattern.MULTILINE).matcher(text).results().toList();
    if (matches.isEmpty()) {
      throw new AssertionError("LLVM printed nothing like " + pattern);
    }
    return matches;
  }

  /** Returns the hexadecimal number in the first group of each match. */
  List<Long> numbers(String pattern) {
    return find(pattern).stream().map(match -> Long.parseLong(match.group(1), 16)).toList();
  }
}
