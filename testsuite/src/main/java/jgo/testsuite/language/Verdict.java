package jgo.testsuite.language;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a test ended.
 *
 * @param failure all that is known of what went wrong; null if nothing did
 */
public record Verdict(LanguageTest test, @Nullable String failure, Duration time) {
  private static final int LONGEST_CAUSE = 220;

  public boolean passed() {
    return failure == null;
  }

  /** Returns the first line of the failure. */
  public String cause() {
    String line = Strings.nullToEmpty(failure).lines().findFirst().orElse("");
    return Ascii.truncate(line.replace(LanguageTest.root() + "/", ""), LONGEST_CAUSE, "...");
  }

  /** Returns the cause without what is particular to this test, so that like failures meet. */
  public String symptom() {
    return cause()
        .replaceAll("\\S+\\.go:\\d+(:\\d+)?: ", "")
        .replaceAll("(error: )(?:\\S+ ){0,2}\\S+\\.\\S+: ", "$1")
        .replaceAll("0x\\p{XDigit}+|(?<!\\.java:|\\d)\\d+", "N");
  }
}
