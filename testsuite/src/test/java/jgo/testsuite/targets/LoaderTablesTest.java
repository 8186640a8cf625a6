package jgo.testsuite.targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Range;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has LLVM decode what the loaders of macOS and Windows are told to change in a program. */
class LoaderTablesTest {
  private static final String HEX = "0x(\\p{XDigit}+)";

  @TempDir Path folder;

  /** A part of the file that is loaded, and the addresses that it takes. */
  private record Region(String name, Range<Long> addresses, ByteBuffer contents) {
    Region(String name, long address, long size, ByteBuffer file, int position, int stored) {
      this(
          name,
          Range.closed(address, address + size),
          file.slice(position, stored).order(ByteOrder.LITTLE_ENDIAN));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"darwin/amd64", "darwin/arm64"})
  void dyldRebasesEveryAddress(String pair) throws IOException {
    Path program = new Tour(pair, folder).build();
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(program));
    LlvmView view =
        LlvmView.of(program, "llvm-objdump", "--macho", "--private-headers", "--rebase");
    String section =
        "sectname (\\S+)\\s+segname __(?:TEXT|DATA)\\w*\\s+addr %s\\s+size %1$s\\s+offset (\\d+)";
    List<Region> regions = new ArrayList<>();
    for (MatchResult match : view.find(section.formatted(HEX))) {
      int size = Integer.parseInt(match.group(3), 16);
      int position = Integer.parseInt(match.group(4));
      long address = Long.parseLong(match.group(2), 16);
      regions.add(
          new Region(match.group(1), address, size, file, position, position == 0 ? 0 : size));
    }
    assertAdjustsAddresses(
        program, regions, view.numbers("^__DATA\\w* +\\S+ +" + HEX + " +pointer$"));
  }

  @Test
  void windowsRebasesEveryAddress() throws IOException {
    Path program = new Tour("windows/arm64", folder).build();
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(program));
    LlvmView view =
        LlvmView.of(program, "llvm-readobj", "--file-headers", "--sections", "--coff-basereloc");
    long base = view.numbers("ImageBase: " + HEX).getFirst();
    String section =
        "Name: (\\.text|\\.r?data) .*\\s+VirtualSize: %s\\s+VirtualAddress: %1$s\\s+"
            + "RawDataSize: (\\d+)\\s+PointerToRawData: %1$s";
    List<Region> regions = new ArrayList<>();
    for (MatchResult match : view.find(section.formatted(HEX))) {
      regions.add(
          new Region(
              match.group(1),
              base + Long.parseLong(match.group(3), 16),
              Long.parseLong(match.group(2), 16),
              file,
              Integer.parseInt(match.group(5), 16),
              Integer.parseInt(match.group(4))));
    }
    List<Long> offsets = view.numbers("Type: DIR64\\s+Address: " + HEX);
    assertAdjustsAddresses(program, regions, offsets.stream().map(each -> base + each).toList());
  }

  /**
   * Each adjusted word points into the program, and each that points to a function literal is
   * adjusted. The function table holds only offsets, of which two side by side can look like an
   * address.
   */
  private static void assertAdjustsAddresses(
      Path program, List<Region> regions, List<Long> adjusted) {
    Set<Long> functions =
        Set.copyOf(LlvmView.of(program, "llvm-nm").numbers("^(\\p{XDigit}+) [tT] \\S+\\.func\\d"));
    Range<Long> image = regions.getFirst().addresses.span(regions.getLast().addresses);
    Set<Long> pending = new HashSet<>(adjusted);
    assertEquals(adjusted.size(), pending.size(), "a word is adjusted twice");
    for (Region region : regions) {
      for (int at = 0; at + Long.BYTES <= region.contents.limit(); at += Long.BYTES) {
        long word = region.contents.getLong(at);
        boolean isAdjusted = pending.remove(region.addresses.lowerEndpoint() + at);
        if (isAdjusted
            ? !image.contains(word)
            : functions.contains(word) && !region.name.equals("__gopclntab")) {
          throw new AssertionError(
              "%s+%#x holds %#x; adjusted: %b".formatted(region.name, at, word, isAdjusted));
        }
      }
    }
    assertEquals(Set.of(), pending);
  }

  @ParameterizedTest
  @ValueSource(strings = {"darwin/amd64", "darwin/arm64"})
  void dyldBindsTheSlotOfEveryStub(String pair) {
    Path program = new Tour(pair, folder).build();
    LlvmView bindings = LlvmView.of(program, "llvm-objdump", "--macho", "--bind");
    Map<Long, String> bound = new TreeMap<>();
    bindings
        .find("__got +" + HEX + " +pointer +0 +libSystem +(\\S+)")
        .forEach(match -> bound.put(Long.parseLong(match.group(1), 16), match.group(2)));
    assertTrue(bound.containsValue("_mmap"));

    // LLVM names a stub by its place in the section, and its slot by following the instructions.
    LlvmView stubs = LlvmView.of(program, "llvm-objdump", "--macho", "--indirect-symbols");
    List<String> names =
        stubs.find("^" + HEX + " +\\d+ (\\S+)").stream().map(match -> match.group(2)).toList();
    LlvmView code = LlvmView.of(program, "llvm-objdump", "-d", "--section=__stubs");
    assertEquals(
        names.subList(0, bound.size()), slots(code, pair).stream().map(bound::get).toList());
  }

  /** Returns the address from which each stub loads its target. */
  private static List<Long> slots(LlvmView code, String pair) {
    if (pair.endsWith("amd64")) {
      return code.numbers("jmpq\\s+\\*.*# " + HEX);
    }
    return code.find("adrp\\s+x16, " + HEX + ".*\\n.*ldr\\s+x16, \\[x16(?:, #(\\w+))?]").stream()
        .map(
            match ->
                Long.parseLong(match.group(1), 16)
                    + (match.group(2) == null ? 0 : Long.decode(match.group(2))))
        .toList();
  }
}
