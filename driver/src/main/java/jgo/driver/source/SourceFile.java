package jgo.driver.source;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/** An input of a build, with the hash of its contents. */
public record SourceFile(Path path, long size, HashCode hash, Header header) {
  private static final Header NO_HEADER = new Header("", "", List.of(), List.of(), List.of());

  /** Reads a file that may hold build constraints and imports. */
  public static SourceFile scan(Path path) throws IOException {
    byte[] bytes = ToolFiles.readSource(path);
    try {
      return new SourceFile(
          path, bytes.length, Hashing.sha256().hashBytes(bytes), HeaderScanner.scan(bytes));
    } catch (IllegalArgumentException e) {
      throw new ToolException(path + ": " + e.getMessage(), e);
    }
  }

  /** Reads a file whose contents mean nothing to the loader. */
  public static SourceFile data(Path path) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    return new SourceFile(path, bytes.length, Hashing.sha256().hashBytes(bytes), NO_HEADER);
  }

  public String name() {
    return path.getFileName().toString();
  }

  /** Returns file:line:column for something that this file mentions. */
  public String place(Header.Mention mention) {
    return path + ":" + mention.line() + ":" + mention.column();
  }
}
