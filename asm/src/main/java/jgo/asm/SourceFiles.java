package jgo.asm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jgo.arch.Position;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;
import org.jspecify.annotations.Nullable;

/** Finds source files, and says what an object calls them. */
final class SourceFiles {
  private final Invocation invocation;
  private final Options options;
  private final Map<String, String> recordedNames = new HashMap<>();
  private final Map<String, String> writtenNames = new HashMap<>();

  SourceFiles(Invocation invocation, Options options) {
    this.invocation = invocation;
    this.options = options;
  }

  Lexer open(String file) throws IOException {
    return new Lexer(file, ToolFiles.readText(invocation.resolve(file)));
  }

  /** Looks in the current folder, beside the main file, and in the {@code -I} folders. */
  Lexer include(String name, String mainFile, Token directive) {
    try {
      List<Path> candidates =
          new ArrayList<>(List.of(Path.of(name), Path.of(mainFile).resolveSibling(name)));
      for (String folder : options.includeFolders) {
        candidates.add(Path.of(folder).resolve(name));
      }
      for (Path candidate : candidates) {
        if (Files.isRegularFile(invocation.resolve(candidate.toString()))) {
          return open(candidate.toString());
        }
      }
    } catch (IOException e) {
      throw directive.error("#include: " + ToolRunner.describe(e));
    } catch (InvalidPathException e) {
      throw directive.error("#include: " + e.getReason());
    }
    throw directive.error("#include: open " + name + ": no such file or directory");
  }

  /** Returns a position with its file named as the object records it. */
  Position recorded(Position position) {
    return new Position(
        recordedNames.computeIfAbsent(position.file(), this::record), position.line());
  }

  /** Returns the name that the user knows a file by, given that name or the recorded one. */
  String written(String file) {
    return writtenNames.getOrDefault(file, file);
  }

  /** Returns a line of a file for an error to show, if it can still be read. */
  byte @Nullable [] line(String written, int number) {
    try (Stream<String> lines =
        Files.lines(invocation.resolve(written), StandardCharsets.ISO_8859_1)) {
      return lines
          .skip(number - 1)
          .findFirst()
          .map(line -> line.getBytes(StandardCharsets.ISO_8859_1))
          .orElse(null);
    } catch (IOException | UncheckedIOException | IllegalArgumentException _) {
      return null;
    }
  }

  private String record(String file) {
    // The name of a #line directive need not be a valid path.
    String absolute = file.indexOf(0) >= 0 ? file : invocation.resolve(file).normalize().toString();
    String name = invocation.recordedName(absolute, options.trimPath);
    writtenNames.put(name, file);
    return name;
  }
}
