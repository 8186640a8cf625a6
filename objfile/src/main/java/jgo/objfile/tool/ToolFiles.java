package jgo.objfile.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** How tools read their inputs and publish their outputs. */
public final class ToolFiles {
  private ToolFiles() {}

  /** Reads a whole file, with a failure that names it. */
  public static byte[] read(Path file) throws IOException {
    return Files.readAllBytes(notDirectory(file));
  }

  /** Returns a view of a file, of which only the parts that are looked at are read. */
  public static ByteBuffer map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(notDirectory(file))) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  private static Path notDirectory(Path file) {
    if (Files.isDirectory(file)) {
      throw new ToolException("read " + file + ": is a directory");
    }
    return file;
  }

  /** Reads a source file, unless an editor saved it in a way that Go does not allow. */
  public static byte[] readSource(Path file) throws IOException {
    byte[] bytes = read(file);
    String start = new String(bytes, 0, Math.min(bytes.length, 2), ISO_8859_1);
    if (start.equals("\u00FF\u00FE")
        || start.equals("\u00FE\u00FF")
        || start.matches("\0[^\0]|[^\0]\0")) {
      throw new ToolException(file + ": the file is UTF-16; save it as UTF-8");
    }
    // Its first comment would swallow all the rest.
    if (!Bytes.contains(bytes, (byte) '\n') && Bytes.contains(bytes, (byte) '\r')) {
      throw new ToolException(file + ": the file's lines end in CR alone; save it with LF or CRLF");
    }
    return bytes;
  }

  /** Reads UTF-8 text, dropping a byte-order mark. */
  public static String readText(Path file) throws IOException {
    String text = new String(readSource(file), UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Writes a file so that readers see either the old contents or all of the new. */
  public static void write(Path file, byte[] contents) throws IOException {
    publish(file, contents, false);
  }

  /** Like {@link #write}, for a program. */
  public static void writeExecutable(Path file, byte[] contents) throws IOException {
    publish(file, contents, true);
  }

  /** Like {@link #write}, with the contents and the mode of a file that is no longer needed. */
  public static void move(Path source, Path file) throws IOException {
    if (!isDevice(file)) {
      try {
        Files.move(source, file, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (AtomicMoveNotSupportedException _) {
        // They are on different file systems.
      }
    }
    publish(file, Files.readAllBytes(source), Files.isExecutable(source));
  }

  /** A device such as /dev/null must be written to, not replaced. */
  private static boolean isDevice(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  private static void publish(Path file, byte[] contents, boolean executable) throws IOException {
    ToolExit.ifCancelled();
    if (isDevice(file)) {
      try {
        Files.write(file, contents);
      } catch (IOException e) {
        throw naming(file, e);
      }
      return;
    }
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporary = file.resolveSibling(".jgo-" + unique);
    try {
      Files.write(temporary, contents);
      if (executable && !temporary.toFile().setExecutable(true, false)) {
        throw new IOException("cannot make " + file + " executable");
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw naming(file, e);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** A failure to write names the temporary file or, if the disk is full, none at all. */
  private static IOException naming(Path file, IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> new NoSuchFileException(file.toString());
      case AccessDeniedException _ -> new AccessDeniedException(file.toString());
      case FileSystemException e -> new IOException("write " + file + ": " + e.getReason(), e);
      default -> new IOException("write " + file + ": " + failure.getMessage(), failure);
    };
  }

  /** Returns a path of this machine with the slashes that Go writes on every machine. */
  public static String slashed(Object path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
