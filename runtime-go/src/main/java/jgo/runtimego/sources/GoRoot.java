package jgo.runtimego.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Go's sources, completed. The source archive lacks the files that Go's own build generates; these
 * are written on demand, outside the tree.
 *
 * @param path the GOROOT
 * @param version its release, such as {@code go1.26.3}
 * @param generatedFolder where generated files go, in folders named by their contents
 * @param replacements the folders of the standard packages that come from elsewhere, by import path
 */
public record GoRoot(
    Path path, String version, Path generatedFolder, Map<String, Path> replacements) {
  private static final List<String> PUBLIC_HEADERS =
      List.of("asm_amd64.h", "asm_ppc64x.h", "asm_riscv64.h", "funcdata.h", "textflag.h");

  public static GoRoot open(Path path, Path generatedFolder) throws IOException {
    return new GoRoot(path, GoSources.version(path), generatedFolder, Map.of());
  }

  /** Returns the folder of the standard packages. */
  public Path sources() {
    return path.resolve("src");
  }

  /** Returns where a standard package is, or would be. */
  public Path folderOf(String importPath) {
    return replacements.getOrDefault(importPath, sources().resolve(importPath));
  }

  /** Returns the folder of the headers that any assembly file may include. */
  public Path includeFolder() throws IOException {
    Path shipped = path.resolve("pkg/include");
    if (Files.isDirectory(shipped)) {
      return shipped;
    }
    SortedMap<String, byte[]> headers = new TreeMap<>();
    for (String name : PUBLIC_HEADERS) {
      headers.put(name, Files.readAllBytes(sources().resolve("runtime").resolve(name)));
    }
    return publish(generatedFolder, headers);
  }

  /** Returns a stand-in for the generated file of a standard package, if the tree lacks it. */
  public Optional<Path> missingFile(String importPath) throws IOException {
    for (GeneratedFile file : GeneratedFile.values()) {
      if (file.importPath().equals(importPath)
          && !Files.exists(sources().resolve(importPath).resolve(file.fileName()))) {
        byte[] text = file.text(this).getBytes(UTF_8);
        Path folder = publish(generatedFolder, new TreeMap<>(Map.of(file.fileName(), text)));
        return Optional.of(folder.resolve(file.fileName()));
      }
    }
    return Optional.empty();
  }

  /**
   * Returns a folder of the standard packages in which nothing is missing, for a reader that knows
   * of no stand-ins. If the tree lacks any generated file, that is a copy.
   */
  public Path completeSources() throws IOException {
    Map<String, Path> missing = new TreeMap<>();
    for (GeneratedFile file : GeneratedFile.values()) {
      missingFile(file.importPath())
          .ifPresent(standIn -> missing.put(file.importPath() + "/" + file.fileName(), standIn));
    }
    if (missing.isEmpty()) {
      return sources();
    }
    Path copy =
        generatedFolder.resolve(
            Hashing.sha256().hashString(path + " " + missing, UTF_8).toString().substring(0, 32));
    if (!Files.exists(copy)) {
      try (TemporaryFolder scratch = TemporaryFolder.in(generatedFolder, "draft-")) {
        Path draft = scratch.path().resolve("src");
        Path original = sources().toRealPath();
        for (Path each : MoreFiles.fileTraverser().depthFirstPreOrder(original)) {
          Files.copy(each, draft.resolve(original.relativize(each)), LinkOption.NOFOLLOW_LINKS);
        }
        for (Map.Entry<String, Path> file : missing.entrySet()) {
          Files.copy(file.getValue(), draft.resolve(file.getKey()));
        }
        Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    return copy;
  }

  /** Returns a folder that holds some files, and is named by them. */
  public static Path publish(Path generatedFolder, SortedMap<String, byte[]> files)
      throws IOException {
    Hasher hasher = Hashing.sha256().newHasher();
    files.forEach((name, bytes) -> hasher.putString(name, UTF_8).putBytes(bytes));
    Path folder = generatedFolder.resolve(hasher.hash().toString().substring(0, 32));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path target = folder.resolve(file.getKey());
      if (!Files.exists(target)) {
        Files.createDirectories(target.getParent());
        Path draft = Files.createTempFile(generatedFolder, "draft-", "");
        Files.move(Files.write(draft, file.getValue()), target, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    return folder;
  }
}
