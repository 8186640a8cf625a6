package jgo.driver.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jgo.driver.cache.Key;
import jgo.objfile.macho.CodeSignature;
import jgo.objfile.tool.GoFlags;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;
import picocli.CommandLine.Option;

/** The buildid tool: prints the build id of an archive or a program, or brings it up to date. */
public final class BuildIdTool implements Tool {
  /** Every format keeps the id this near to the start of the file. */
  private static final int SEARCH_LIMIT = 32 << 10;

  /** The type and name of an ELF note, which follow its two lengths. */
  private static final String NOTE_MARK = "\4\0\0\0Go\0\0";

  private static final class Options {
    @Option(names = "-w", description = "rewrite the last part of the id as a hash of the file")
    boolean rewrite;
  }

  @Override
  public Optional<Object> flags() {
    return Optional.of(new Options());
  }

  @Override
  public int run(Invocation invocation) {
    return ToolRunner.run("buildid", invocation, () -> printOrRewrite(invocation));
  }

  private static int printOrRewrite(Invocation invocation) throws IOException {
    Options options = new Options();
    GoFlags flags =
        new GoFlags(
            "buildid",
            "[-w] file",
            "# Print the build id of a program.\njgo tool buildid app",
            options,
            invocation);
    List<String> files = flags.parse();
    if (files.size() != 1) {
      throw flags.usage();
    }
    Path file = invocation.resolve(files.getFirst());
    String id = read(file);
    if (options.rewrite) {
      rewrite(file, id);
    } else {
      invocation.out().println(id);
    }
    return 0;
  }

  /** Returns the build id of a file, or an empty one if it has none. */
  public static String read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(SEARCH_LIMIT);
    }
    String text = new String(bytes, ISO_8859_1);
    if (text.startsWith("!<arch>\n")) {
      return quotedAfter(text, "\nbuild id \"");
    }
    int mark = text.startsWith("\177ELF") ? text.indexOf(NOTE_MARK) : -1;
    if (mark < 0) {
      return quotedAfter(text, "\377 Go build ID: \"");
    }
    int start = mark + NOTE_MARK.length();
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(mark - Integer.BYTES);
    if (length < 0 || length > text.length() - start) {
      throw new ToolException(file + ": truncated or corrupt build id note");
    }
    return text.substring(start, start + length);
  }

  private static String quotedAfter(String text, String opening) {
    int start = text.indexOf(opening);
    int end = start < 0 ? -1 : text.indexOf('"', start + opening.length());
    return end < 0 ? "" : text.substring(start + opening.length(), end);
  }

  private static void rewrite(Path file, String id) throws IOException {
    String contents = new String(Files.readAllBytes(file), ISO_8859_1);
    String contentId = Key.of("contents").add(contents.replace(id, "")).build().buildId();
    String updated = id.substring(0, id.lastIndexOf('/') + 1) + contentId;
    if (updated.length() != id.length()) {
      throw new ToolException(file + ": build id \"" + id + "\" has no room for a hash");
    }
    byte[] bytes = contents.replace(id, updated).getBytes(ISO_8859_1);
    CodeSignature.renew(file.toString(), bytes);
    if (Files.isExecutable(file)) {
      ToolFiles.writeExecutable(file, bytes);
    } else {
      ToolFiles.write(file, bytes);
    }
  }
}
