package jgo.objfile.archive;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import jgo.objfile.tool.ToolException;
import org.junit.jupiter.api.Test;

class ArchiveTest {
  private final byte[] archive =
      Archive.write(
          List.of(
              new Archive.Member(Archive.EXPORT_DATA, new byte[] {1, 2, 3}),
              new Archive.Member("a_rather_long_name.o", new byte[] {4, 5})));

  @Test
  void readsWhatItWrote() {
    List<Archive.Member> members = Archive.read("p.a", archive);
    assertArrayEquals(new byte[] {1, 2, 3}, members.get(0).contents());
    assertArrayEquals(new byte[] {4, 5}, members.get(1).contents());
    assertEquals("a_rather_long_na", members.get(1).name());
  }

  @Test
  void namesATruncatedFile() {
    byte[] cut = Arrays.copyOf(archive, archive.length - 1);
    assertEquals(
        "p.a: truncated or corrupt archive",
        assertThrows(ToolException.class, () -> Archive.read("p.a", cut)).getMessage());
  }
}
