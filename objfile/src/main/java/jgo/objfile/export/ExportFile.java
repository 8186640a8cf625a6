package jgo.objfile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jgo.objfile.archive.Archive;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/** Finds the export data in an archive, or in a file that holds only its {@code __.PKGDEF}. */
public final class ExportFile {
  private static final String HEADER_START = "go object ";
  private static final byte[] DATA_LINE = "\n$$B\n".getBytes(UTF_8);

  private ExportFile() {}

  /** Reads the export data, and no other member, of a package built for a platform. */
  public static Container read(Path file, Platform platform) throws IOException {
    String name = file.toString();
    byte[] bytes = Archive.readFirst(file, Archive.EXPORT_DATA);
    if (bytes == null) {
      bytes = ToolFiles.read(file);
    }
    int lineEnd = Bytes.indexOf(bytes, (byte) '\n');
    String header = new String(bytes, 0, Math.max(lineEnd, 0), UTF_8);
    if (!header.startsWith(HEADER_START)) {
      throw new ToolException(name + ": not a Go package file");
    }
    String expected = GoRelease.objectHeader(platform);
    if (!header.equals(expected)) {
      throw new ToolException(name + ": " + mismatch(header, expected, platform));
    }
    int dataLine = Bytes.indexOf(bytes, DATA_LINE);
    if (dataLine < 0) {
      throw damaged(name);
    }
    return new Container(name, bytes, dataLine + 1);
  }

  /** Opens the declarations of a {@code __.PKGDEF} that jgo or gc wrote, for any platform. */
  public static Container ofAnyCompiler(String name, byte[] bytes) {
    int dataLine = Bytes.indexOf(bytes, DATA_LINE);
    if (dataLine < 0) {
      throw new ToolException(name + ": no Go export data");
    }
    return new Container(name, bytes, dataLine + 1, true);
  }

  private static String mismatch(String header, String expected, Platform platform) {
    String found = header.substring(HEADER_START.length());
    List<String> words = Splitter.on(' ').splitToList(found);
    if (words.size() > 2 && !new Platform(words.get(0), words.get(1)).equals(platform)) {
      return "package was built for %s/%s, not %s".formatted(words.get(0), words.get(1), platform);
    }
    return "object is [%s] expected [%s]"
        .formatted(found, expected.substring(HEADER_START.length()));
  }

  public static ToolException damaged(String file) {
    return new ToolException(file + ": truncated or corrupt export data");
  }
}
