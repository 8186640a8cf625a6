package jgo.compile.check;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file under cases/ marks its errors with a comment "ERROR first line of the message" just
 * before the offending token. A file whose name starts with go1.N is checked at that version.
 */
class DiagnosticsTest {
  private static final Pattern MARK = Pattern.compile("/\\* ERROR (.*?) \\*/ ?");
  private static final Pattern VERSION = Pattern.compile("^go1\\.(\\d+)");

  static List<Path> cases() throws IOException, URISyntaxException {
    try (Stream<Path> files =
        Files.list(Path.of(DiagnosticsTest.class.getResource("cases").toURI()))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void reportsExactlyTheMarkedErrors(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      for (Matcher mark = MARK.matcher(lines.get(i)); mark.find(); ) {
        expected.add("p.go:" + (i + 1) + ":" + (mark.end() + 1) + ": " + mark.group(1));
      }
    }
    Matcher version = VERSION.matcher(file.getFileName().toString());
    int language =
        version.find() ? Integer.parseInt(version.group(1)) : CheckOptions.LATEST_VERSION;
    for (String newline : List.of("\n", "\r\n")) {
      List<String> actual =
          Snippet.check(String.join(newline, lines), language).errors().stream()
              .map(error -> error.toString().lines().findFirst().orElseThrow())
              .toList();
      assertEquals(String.join("\n", expected), String.join("\n", actual));
    }
  }
}
