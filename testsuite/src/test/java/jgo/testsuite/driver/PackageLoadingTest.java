package jgo.testsuite.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonStreamParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jgo.driver.cache.Cache;
import jgo.driver.load.GoPackage;
import jgo.driver.load.PackageLoader;
import jgo.driver.module.Workspace;
import jgo.driver.source.BuildTags;
import jgo.driver.source.FolderIndexes;
import jgo.driver.source.Port;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.runtimego.sources.GoRoot;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our loader sees the same packages, files, imports and embeds as {@code go list}. */
class PackageLoadingTest {
  private static final List<String> FIELDS =
      List.of("GoFiles", "SFiles", "HFiles", "SysoFiles", "Imports", "EmbedPatterns", "EmbedFiles");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "linux,amd64,std",
    "linux,amd64,cmd",
    "windows,386,std",
    "darwin,arm64,std",
    "linux,arm,net/..."
  })
  void agreesWithGoList(String os, String architecture, String pattern) throws IOException {
    Map<String, String> environment = Map.of("GOOS", os, "GOARCH", architecture);
    SortedMap<String, List<List<String>>> theirs = goList(environment, pattern);
    SortedMap<String, List<List<String>>> ours = load(environment, pattern);

    assertEquals(
        List.of(), theirs.keySet().stream().filter(path -> !ours.containsKey(path)).toList());
    ours.forEach((path, lists) -> assertEquals(theirs.get(path), lists, path));
  }

  private SortedMap<String, List<List<String>>> load(
      Map<String, String> environment, String pattern) throws IOException {
    Port port =
        Port.of(new Invocation(List.of(), folder, environment, System.out, System.err, Host.NONE));
    Cache cache = new Cache(folder);
    GoRoot root = GoRoot.open(ReferenceToolchain.root(), cache.generatedFolder());
    PackageLoader loader =
        new PackageLoader(
            root, Workspace.NONE, new BuildTags(port, List.of()), cache, new FolderIndexes("test"));
    SortedMap<String, List<List<String>>> packages = new TreeMap<>();
    for (GoPackage loaded : loader.load(List.of(pattern), folder)) {
      packages.put(
          loaded.importPath(),
          Stream.of(
                  loaded.files().go().stream().map(SourceFile::name),
                  loaded.files().assembly().stream().map(SourceFile::name),
                  loaded.files().headers().stream().map(SourceFile::name),
                  loaded.files().objects().stream().map(SourceFile::name),
                  loaded.imports().values().stream().map(GoPackage::importPath),
                  loaded.embeds().patterns().keySet().stream(),
                  loaded.embeds().files().keySet().stream())
              .map(names -> names.sorted().toList())
              .toList());
    }
    return packages;
  }

  private SortedMap<String, List<List<String>>> goList(
      Map<String, String> environment, String pattern) {
    String json = "-json=ImportPath," + String.join(",", FIELDS);
    String output =
        ReferenceToolchain.tryGo(folder, environment, "list", "-pgo=off", json, pattern)
            .succeeded()
            .out();
    SortedMap<String, List<List<String>>> packages = new TreeMap<>();
    for (JsonStreamParser parser = new JsonStreamParser(output); parser.hasNext(); ) {
      JsonObject listed = parser.next().getAsJsonObject();
      packages.put(
          listed.get("ImportPath").getAsString(),
          FIELDS.stream().map(field -> strings(listed, field)).toList());
    }
    return packages;
  }

  private static List<String> strings(JsonObject object, String field) {
    return object.has(field)
        ? object.getAsJsonArray(field).asList().stream()
            .map(JsonElement::getAsString)
            .sorted()
            .toList()
        : List.of();
  }
}
