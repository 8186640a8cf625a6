package jgo.testsuite.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the release outside the checkout, as a user would, and builds with it. */
class ReleaseTest {
  private static final Path PACKAGES = Path.of("../driver/target").toAbsolutePath();

  @TempDir Path folder;
  private Path release;

  @BeforeEach
  void unpack() throws IOException {
    Optional<Path> archive =
        Files.isDirectory(PACKAGES)
            ? MoreFiles.listFiles(PACKAGES).stream()
                .filter(file -> file.toString().endsWith(".tar.gz"))
                .findAny()
            : Optional.empty();
    assumeTrue(archive.isPresent(), "the release is made in Maven's package phase");
    assertTrue(Files.exists(Path.of(archive.get().toString().replace(".tar.gz", ".zip"))));
    release = Files.createDirectories(folder.resolve("opt/jgo's home"));
    shell(
            "tar -xzf \"$1\" -C \"$RELEASE\" --strip-components=1 && chmod -R a-w \"$RELEASE/lib\"",
            archive.get().toString())
        .succeeded();
  }

  @Test
  void runsAProgramThroughASymbolicLinkAndWritesNothingInItself() throws IOException {
    Files.createSymbolicLink(folder.resolve("jgo"), release.resolve("bin/jgo"));
    Files.writeString(folder.resolve("main.go"), "package main\nfunc main() { println(6 * 7) }\n");
    assertEquals("42\n", shell("./jgo run main.go").succeeded().output());
    String inAsciiLocale =
        """
        name=$(printf 'w\\303\\266rk (1)') && mkdir "$name" && cp main.go "$name" &&
        LC_ALL=C ./jgo run "$name/main.go"
        """;
    assertEquals("42\n", shell(inAsciiLocale).succeeded().output());
    assertEquals("", shell("find \"$RELEASE\" -newer main.go").succeeded().output());
    String complete =
        """
        . <(./jgo completion) && COMP_WORDS=(jgo tool link -buildm) COMP_CWORD=3 &&
        COMP_LINE=${COMP_WORDS[*]} && _complete_jgo 2>/dev/null; echo "${COMPREPLY[@]}"
        """;
    assertEquals("-buildmode\n", shell(complete).out());
  }

  @Test
  void mavenExampleCrossCompilesItsHelper() throws IOException {
    shell(
            "cd \"$RELEASE/examples/maven\" && mvn --batch-mode --quiet generate-resources"
                + " -Dhelper.targets=linux/arm64")
        .succeeded();
    Path helper = release.resolve("examples/maven/target/classes/native/linux-arm64/helper");
    assertTrue(
        Files.readString(helper, StandardCharsets.ISO_8859_1).contains("helper for linux/arm64"));
  }

  private Outcome shell(String script, String... arguments) {
    Map<String, String> variables =
        Map.of(
            "RELEASE", release.toString(),
            "JAVA_HOME", System.getProperty("java.home"),
            "GOROOT", ReferenceToolchain.root().toString(),
            "XDG_CACHE_HOME", folder.resolve("cache").toString(),
            "JGO_SERVER", "off");
    List<String> command = Lists.newArrayList("bash", "-c", script, "bash");
    command.addAll(List.of(arguments));
    return Outcome.ofProcess(folder, variables, Duration.ofMinutes(10), command);
  }
}
