package jgo.testsuite.inspect;

import static jgo.testsuite.inspect.Debuggee.JGO;
import static jgo.testsuite.inspect.Debuggee.assertInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.objfile.elf.ElfFile;
import jgo.objfile.elf.ElfSection;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolFiles;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Has other people's tools read our executables. */
class DwarfTest {
  @TempDir Path folder;

  private void verify() {
    Assumptions.assumeTrue(
        Emulator.isInstalled("llvm-dwarfdump"), "llvm-dwarfdump is not installed");
    Outcome outcome = Outcome.ofProcess(folder, "llvm-dwarfdump", "--verify", "app");
    assertEquals(
        List.of(),
        outcome.output().lines().filter(line -> line.startsWith("error")).limit(5).toList());
    assertTrue(outcome.out().contains("\"main\""), "the main package's unit was not seen");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-gcflags=", Debuggee.UNOPTIMIZED})
  void llvmFindsNoError(String flags) throws IOException {
    Debuggee.build(JGO, folder, flags);
    verify();
  }

  /** LLVM reads compressed sections only in ELF. */
  @ParameterizedTest
  @CsvSource({"linux,386", "linux,arm64", "windows,amd64", "darwin,arm64"})
  @Tag("long")
  void llvmFindsNoErrorOnOtherPlatforms(String os, String architecture) throws IOException {
    Debuggee.build(
        JGO.targeting(new Platform(os, architecture)),
        folder,
        Debuggee.UNOPTIMIZED,
        "-ldflags=-compressdwarf=false");
    verify();
  }

  @ParameterizedTest
  @CsvSource({
    "'',compressed",
    "-compressdwarf=false,plain",
    "-w,absent",
    "-s,absent",
    "-s -w=false,compressed"
  })
  void flagsChooseWhatIsWritten(String flags, String expected) throws IOException {
    Debuggee.build(JGO, folder, "-ldflags=" + flags);
    ElfFile elf = new ElfFile("app", ToolFiles.map(folder.resolve("app")));
    Optional<ElfSection> info =
        elf.sections().stream().filter(section -> section.name().equals(".debug_info")).findFirst();
    assertEquals(
        expected,
        info.map(section -> (section.flags() & ElfSection.COMPRESSED) != 0 ? "compressed" : "plain")
            .orElse("absent"));
  }

  /** The go command builds these tools when they are first used. */
  @Test
  @Tag("long")
  void goToolsFindFunctionsAndLines() throws IOException {
    Debuggee app = Debuggee.build(JGO, folder, Debuggee.UNOPTIMIZED);
    String listing =
        ReferenceToolchain.go(folder, "tool", "objdump", "-s", "^main.point.area$", "app");
    Matcher instruction = Pattern.compile(app.at("area") + "\\s+(0x\\w+)").matcher(listing);
    assertTrue(instruction.find(), listing);
    String addr2line = ReferenceToolchain.go(folder, "tool", "-n", "addr2line").strip();
    Outcome place =
        Outcome.ofProcess(
            folder, "sh", "-c", "echo \"$1\" | \"$0\" app", addr2line, instruction.group(1));
    assertInOrder(place.output(), "^main.point.area$", app.at("area"));
    // A profile of bare addresses, in the oldest of pprof's formats, makes it read the DWARF.
    Files.writeString(
        folder.resolve("profile"),
        "goroutine profile: total 1\n1 @ " + instruction.group(1) + "\n");
    Map<String, String> home = Map.of("PPROF_TMPDIR", folder.toString());
    assertInOrder(
        ReferenceToolchain.tryGo(folder, home, "tool", "pprof", "-top", "-lines", "app", "profile")
            .output(),
        "main.point.area .*main.go:\\d+");
  }
}
