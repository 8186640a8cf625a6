package jgo.runtimego.lean;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jgo.runtimego.sources.GoRoot;

/** The lean runtime's files, laid out as a small GOROOT. */
public final class LeanRuntime {
  public static final List<String> PLATFORMS = List.of("linux/amd64", "linux/arm64");

  /** The build tag under which the runtime needs nothing of Go's sources, and has no maps. */
  public static final String BARE_TAG = "jgo_bare";

  /** The packages that take the place of Go's. The others serve only builds without Go's. */
  private static final List<String> REPLACEMENTS =
      List.of("runtime", "internal/runtime/syscall/linux");

  private final Path root;
  private final Path generatedFolder;

  private LeanRuntime(Path root, Path generatedFolder) {
    this.root = root;
    this.generatedFolder = generatedFolder;
  }

  /** Writes the files among the generated ones, unless they are there already. */
  public static LeanRuntime unpack(Path generatedFolder) throws IOException {
    return new LeanRuntime(GoRoot.publish(generatedFolder, resources()), generatedFolder);
  }

  /** Returns a root that has the runtime and no standard library. */
  public GoRoot alone(String version) {
    return new GoRoot(root, version, generatedFolder, replacements());
  }

  /** Returns Go's sources with this runtime in place of theirs. */
  public GoRoot within(GoRoot sources) {
    return new GoRoot(sources.path(), sources.version(), generatedFolder, replacements());
  }

  private Map<String, Path> replacements() {
    return REPLACEMENTS.stream()
        .collect(Collectors.toMap(path -> path, path -> root.resolve("src").resolve(path)));
  }

  private static SortedMap<String, byte[]> resources() throws IOException {
    String[] place = LeanRuntime.class.getResource("root").toString().split("!(?=/jgo/runtimego/)");
    if (place.length == 1) {
      return filesIn(Path.of(URI.create(place[0])));
    }
    Path jar = Path.of(URI.create(place[0].substring("jar:".length())));
    try (FileSystem archive = FileSystems.newFileSystem(jar)) {
      return filesIn(archive.getPath(place[1]));
    }
  }

  private static SortedMap<String, byte[]> filesIn(Path folder) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (Path file : MoreFiles.fileTraverser().depthFirstPreOrder(folder)) {
      if (Files.isRegularFile(file)) {
        files.put(folder.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return files;
  }
}
