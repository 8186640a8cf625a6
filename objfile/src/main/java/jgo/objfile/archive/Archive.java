package jgo.objfile.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.objfile.tool.ToolException;
import org.jspecify.annotations.Nullable;

/** Reads and writes ar files. To append, read the members, add to them, and write them again. */
public final class Archive {
  /** The name of a package's export data, which must be the first member. */
  public static final String EXPORT_DATA = "__.PKGDEF";

  /** The name of the compiler's object. */
  public static final String GO_OBJECT = "_go_.o";

  private static final byte[] MAGIC = "!<arch>\n".getBytes(UTF_8);
  private static final byte[] BLANK_HEADER =
      (" ".repeat(16) + "0           0     0     644     " + " ".repeat(10) + "`\n")
          .getBytes(UTF_8);
  private static final int HEADER_SIZE = 60;
  private static final int NAME_SIZE = 16;
  private static final int SIZE_FIELD = 48;

  /** A file in an archive: a name and a range of an array. */
  public record Member(String name, byte[] bytes, int offset, int size) {
    public Member(String name, byte[] contents) {
      this(name, contents, 0, contents.length);
    }

    public byte[] contents() {
      return Arrays.copyOfRange(bytes, offset, offset + size);
    }
  }

  private Archive() {}

  public static boolean isArchive(byte[] bytes) {
    return bytes.length >= MAGIC.length
        && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  /** Returns the members, which share the given bytes. The file's name is for messages. */
  public static List<Member> read(String file, byte[] bytes) {
    if (!isArchive(bytes)) {
      throw new ToolException(file + ": not an archive");
    }
    List<Member> members = new ArrayList<>();
    int position = MAGIC.length;
    while (position < bytes.length) {
      int start = position + HEADER_SIZE;
      Integer size =
          start > bytes.length ? null : Ints.tryParse(field(bytes, position + SIZE_FIELD, 10));
      if (size == null || size < 0 || size > bytes.length - start) {
        throw new ToolException(file + ": truncated or corrupt archive");
      }
      members.add(new Member(field(bytes, position, NAME_SIZE), bytes, start, size));
      position = start + size + (size & 1);
    }
    return members;
  }

  /**
   * Reads the first member of a file and nothing more. Returns null unless the file is an archive
   * whose first member has the name.
   */
  public static byte @Nullable [] readFirst(Path file, String name) throws IOException {
    if (Files.isDirectory(file)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] header = in.readNBytes(MAGIC.length + HEADER_SIZE);
      if (!isArchive(header)) {
        return null;
      }
      Integer size =
          header.length < MAGIC.length + HEADER_SIZE
              ? null
              : Ints.tryParse(field(header, MAGIC.length + SIZE_FIELD, 10));
      if (size == null || size < 0 || size > Files.size(file) - header.length) {
        throw new ToolException(file + ": truncated or corrupt archive");
      }
      if (!field(header, MAGIC.length, NAME_SIZE).equals(name)) {
        return null;
      }
      byte[] contents = new byte[size];
      in.readNBytes(contents, 0, size);
      return contents;
    }
  }

  /** Returns an archive of the members, in order. Names are cut to 16 bytes. */
  public static byte[] write(List<Member> members) {
    int length = MAGIC.length;
    for (Member member : members) {
      length += HEADER_SIZE + member.size() + (member.size() & 1);
    }
    byte[] archive = Arrays.copyOf(MAGIC, length);
    int position = MAGIC.length;
    for (Member member : members) {
      byte[] name = member.name().getBytes(UTF_8);
      byte[] size = Integer.toString(member.size()).getBytes(UTF_8);
      System.arraycopy(BLANK_HEADER, 0, archive, position, HEADER_SIZE);
      System.arraycopy(name, 0, archive, position, Math.min(name.length, NAME_SIZE));
      System.arraycopy(size, 0, archive, position + SIZE_FIELD, size.length);
      position += HEADER_SIZE;
      System.arraycopy(member.bytes(), member.offset(), archive, position, member.size());
      position += member.size() + (member.size() & 1);
    }
    return archive;
  }

  private static String field(byte[] bytes, int offset, int length) {
    return new String(bytes, offset, length, UTF_8).strip();
  }
}
