package jgo.testsuite.inspect;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clicks on the page of {@code GOSSAFUNC} in a browser. */
class SsaPageTest {
  private static final String CLICKS =
      """
      <script>
        const marked = () => [...document.querySelectorAll("details:has(.marked) > summary")].map(each => each.textContent);
        const covers = (...titles) => titles.every(title => marked().includes(title));
        const clear = () => document.dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
        const checks = [];
        [...document.querySelectorAll("p")].find(each => each.textContent.includes("total += job")).click();
        checks.push(covers("source", "lower", "regalloc", "assembly"));
        clear();
        checks.push(marked().length == 0);
        document.querySelector("b[data-name=v0]").click();
        checks.push(covers("lower", "dead code") && !covers("source"));
        clear();
        document.querySelector("b[data-name=b0]").click();
        checks.push(covers("final control flow", "regalloc"));
        document.body.textContent = "checks " + checks;
      </script>
      """;

  @TempDir Path folder;

  @Test
  void aClickMarksEveryColumn() throws IOException {
    Assumptions.assumeTrue(Emulator.isInstalled("chromium"), "chromium is not installed");
    EmbeddedJgo jgo = Debuggee.JGO.with("GOSSAFUNC", "main.worker");
    Path page = folder.resolve("ssa.html");
    Debuggee.build(jgo, folder);
    // A second build must write the page again, although nothing has changed.
    Files.delete(page);
    Debuggee.build(jgo, folder);
    Files.writeString(page, CLICKS, StandardOpenOption.APPEND);
    Outcome browser =
        Outcome.ofProcess(
            folder,
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--user-data-dir=" + folder.resolve("profile"),
            "--dump-dom",
            page.toUri().toString());
    assertEquals(
        "checks true,true,true,true",
        browser.succeeded().out().replaceAll("(?s).*<body>|</body>.*", "").strip());
  }
}
