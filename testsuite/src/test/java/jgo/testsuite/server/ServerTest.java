package jgo.testsuite.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Drives a real server through the real client. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerTest {
  private static final byte[] SOURCE = "package p\nfunc One() {}\n".getBytes(UTF_8);

  @TempDir Path folder;
  private Installation jgo;

  @BeforeEach
  void install() throws IOException {
    jgo = new Installation(folder);
  }

  @AfterEach
  void stopServer() {
    jgo.close();
  }

  @Test
  void servesManyCallsAtOnceAndNeverFromAStaleFile() throws Exception {
    List<Process> calls = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      Files.writeString(folder.resolve("p" + i + ".go"), "package p\nfunc F" + i + "() {}\n");
      calls.add(jgo.start("tool compile p" + i + ".go"));
    }
    for (int i = 0; i < calls.size(); i++) {
      assertEquals(0, calls.get(i).waitFor());
      assertTrue(symbols("p" + i + ".o").contains(" T p.F" + i + "\n"));
    }
    FileTime time = Files.getLastModifiedTime(folder.resolve("p0.go"));
    Files.setLastModifiedTime(
        Files.writeString(folder.resolve("p0.go"), "package p\nfunc G0() {}\n"), time);
    jgo.run("tool compile p0.go").succeeded();
    assertTrue(symbols("p0.o").contains(" T p.G0\n"));
    Path sockets = Path.of(jgo.run("server status").out().split(", ")[1].strip()).getParent();
    assertEquals(
        "rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(sockets)));
  }

  @Test
  void completesACallWhoseServerIsKilled() throws Exception {
    Path source = pipe("p.go");
    Process call = jgo.start("tool compile p.go");
    // Opening a pipe waits for its reader, so the server is now in the middle of the call.
    try (OutputStream _ = Files.newOutputStream(source)) {
      ProcessHandle server = jgo.server();
      Files.move(
          Files.write(folder.resolve("plain"), SOURCE), source, StandardCopyOption.ATOMIC_MOVE);
      server.destroyForcibly();
      assertEquals(0, call.waitFor());
    }
    assertTrue(symbols("p.o").contains(" T p.One\n"));
  }

  @Test
  void dropsTheWorkOfAClientThatWasInterrupted() throws Exception {
    Path source = pipe("p.go");
    Process call = jgo.start("tool compile p.go");
    try (OutputStream writer = Files.newOutputStream(source)) {
      call.destroy();
      call.waitFor();
      jgo.server();
      writer.write(SOURCE);
    }
    Files.write(folder.resolve("q.go"), SOURCE);
    jgo.run("tool compile q.go").succeeded();
    assertTrue(symbols("q.o").contains(" T p.One\n"));
    assertFalse(Files.exists(folder.resolve("p.o")));
  }

  @Test
  void leavesWhenItsJarsAreReplaced() throws Exception {
    jgo.run("version").succeeded();
    Files.writeString(jgo.stamp, "another build");
    while (jgo.run("server status").out().startsWith("running")) {
      Thread.sleep(100);
    }
    assertEquals("not running\n", jgo.run("server status").out());
  }

  @Test
  @Tag("long")
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void goCommandVetsTestsAndMeasuresCoverage() throws IOException {
    Files.writeString(folder.resolve("go.mod"), "module example.com/m\ngo 1.26\n");
    Files.writeString(
        folder.resolve("p.go"),
        """
        package p
        var Two = Abs(2)
        func Abs(n int) int {
          if n < 0 { return -n }
          return n
        }
        """);
    Files.writeString(
        folder.resolve("p_test.go"),
        """
        package p
        import "testing"
        func TestTwo(t *testing.T) { if Two != 2 { t.Fail() } }
        """);
    String report = jgo.run("go test -cover .").succeeded().out();
    assertTrue(report.contains("coverage: 66.7% of statements"), report);
  }

  private Path pipe(String name) {
    Outcome.ofProcess(folder, "mkfifo", name).succeeded();
    return folder.resolve(name);
  }

  private String symbols(String object) {
    return jgo.run("tool nm " + object).succeeded().out();
  }
}
