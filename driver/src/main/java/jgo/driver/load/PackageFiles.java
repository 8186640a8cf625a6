package jgo.driver.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import jgo.driver.source.BuildTags;
import jgo.driver.source.FolderIndex;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.ToolException;

/**
 * The files of a folder that take part in a build, each list sorted by name.
 *
 * @param go the Go files, without tests and cgo
 * @param assembly the .s files
 * @param headers the .h files, which assembly may include
 * @param objects the .syso files, which go into the archive as they are
 * @param hasTests whether no Go file is built, but tests would be
 */
public record PackageFiles(
    List<SourceFile> go,
    List<SourceFile> assembly,
    List<SourceFile> headers,
    List<SourceFile> objects,
    boolean hasTests) {

  /** Selects a folder's files, adding one that had to be generated elsewhere. */
  static PackageFiles select(
      Path folder, BuildTags tags, FolderIndex index, Optional<Path> generated) throws IOException {
    List<SourceFile> files = new ArrayList<>();
    List<String> tests = new ArrayList<>();
    for (String name : index.names()) {
      if (name.startsWith(".") || name.startsWith("_") || !tags.allowsName(name)) {
        continue;
      }
      if (name.endsWith("_test.go")) {
        tests.add(name);
      } else if (name.endsWith(".syso")) {
        files.add(SourceFile.data(folder.resolve(name)));
      } else if (name.endsWith(".go") || name.endsWith(".s") || name.endsWith(".h")) {
        scanIfSelected(folder, name, tags, index).ifPresent(files::add);
      }
    }
    if (generated.isPresent()) {
      files.add(SourceFile.scan(generated.get()));
    }
    boolean hasTests = false;
    if (ending(files, ".go").isEmpty()) {
      for (String name : tests) {
        hasTests |= scanIfSelected(folder, name, tags, index).isPresent();
      }
    }
    index.save();
    return of(files, hasTests);
  }

  static PackageFiles of(List<SourceFile> files, boolean hasTests) {
    List<SourceFile> go = ending(files, ".go");
    requireOnePackage(go);
    return new PackageFiles(
        go, ending(files, ".s"), ending(files, ".h"), ending(files, ".syso"), hasTests);
  }

  /** Returns the name in the package clauses, or an empty one if there is none. */
  public String packageName() {
    return go.isEmpty() ? "" : go.getFirst().header().packageName();
  }

  boolean isPackage() {
    return !go.isEmpty() || hasTests;
  }

  static boolean usesCgo(SourceFile file) {
    return file.header().imports().stream().anyMatch(mention -> mention.text().equals("C"));
  }

  private static Optional<SourceFile> scanIfSelected(
      Path folder, String name, BuildTags tags, FolderIndex index) throws IOException {
    if (!Files.isRegularFile(folder.resolve(name))) {
      return Optional.empty();
    }
    SourceFile file = index.scan(name);
    try {
      boolean selected =
          tags.allows(file.header().constraint())
              && !usesCgo(file)
              && !file.header().packageName().equals("documentation");
      return selected ? Optional.of(file) : Optional.empty();
    } catch (IllegalArgumentException e) {
      throw new ToolException(file.path() + ": parsing //go:build line: " + e.getMessage(), e);
    }
  }

  private static List<SourceFile> ending(List<SourceFile> files, String extension) {
    List<SourceFile> chosen = new ArrayList<>(files);
    chosen.removeIf(file -> !file.path().toString().endsWith(extension));
    chosen.sort(Comparator.comparing(SourceFile::name));
    return chosen;
  }

  /** A file with no package clause is left for the compiler to describe. */
  private static void requireOnePackage(List<SourceFile> files) {
    SourceFile first = null;
    for (SourceFile file : files) {
      String name = file.header().packageName();
      if (name.isEmpty()) {
        continue;
      }
      if (first == null) {
        first = file;
      } else if (!name.equals(first.header().packageName())) {
        throw new ToolException(
            "found packages %s (%s) and %s (%s) in %s"
                .formatted(
                    first.header().packageName(),
                    first.name(),
                    name,
                    file.name(),
                    first.path().getParent()));
      }
    }
  }
}
