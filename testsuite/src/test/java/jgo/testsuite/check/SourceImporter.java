package jgo.testsuite.check;

import com.google.gson.Gson;
import com.google.gson.JsonStreamParser;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.check.CheckOptions;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Checker;
import jgo.compile.check.Importer;
import jgo.compile.syntax.Parser;
import jgo.compile.syntax.Problems;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.SyntaxFile;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Sizes;
import jgo.testsuite.ReferenceToolchain;
import org.jspecify.annotations.Nullable;

/** Imports Go's own packages by checking their source, as the go command lists it. */
final class SourceImporter implements Importer {
  static final Sizes SIZES = new Sizes(8);

  private record Listed(
      @SerializedName("ImportPath") String path,
      @SerializedName("Dir") String directory,
      @SerializedName("GoFiles") @Nullable List<String> files,
      @SerializedName("ImportMap") @Nullable Map<String, String> importMap) {}

  final SourceMap sources = new SourceMap();

  private final Map<String, Listed> listed = new LinkedHashMap<>();
  private final Map<String, GoPackage> checked = new HashMap<>();

  SourceImporter(String... patterns) {
    List<String> command =
        new ArrayList<>(
            List.of("list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap", "-pgo=off"));
    command.addAll(List.of(patterns));
    String json = ReferenceToolchain.go(ReferenceToolchain.root(), command.toArray(String[]::new));
    Gson gson = new Gson();
    for (JsonStreamParser stream = new JsonStreamParser(json); stream.hasNext(); ) {
      Listed entry = gson.fromJson(stream.next(), Listed.class);
      if (entry.files() != null && !entry.path().equals("unsafe")) {
        listed.put(entry.path(), entry);
      }
    }
  }

  /** Every package, each after those that it imports. */
  Collection<String> paths() {
    return listed.keySet();
  }

  @Override
  public GoPackage importPackage(String path) throws NotFound {
    if (!listed.containsKey(path)) {
      throw new NotFound("file not found");
    }
    return checked.containsKey(path) ? checked.get(path) : check(path).pkg();
  }

  /** Checks a listed package, which must have no errors. */
  CheckedPackage check(String path) {
    Listed entry = listed.get(path);
    Map<String, String> renamed = entry.importMap() == null ? Map.of() : entry.importMap();
    List<Path> files =
        entry.files().stream().map(name -> Path.of(entry.directory(), name)).toList();
    CheckOptions options =
        new CheckOptions(path, CheckOptions.LATEST_VERSION, SIZES, false, true, true);
    Problems problems = new Problems(sources);
    CheckedPackage result =
        check(
            files,
            options,
            imported -> importPackage(renamed.getOrDefault(imported, imported)),
            problems);
    if (result == null) {
      throw new AssertionError(
          String.join("\n", problems.sorted().stream().limit(20).map(Object::toString).toList()));
    }
    checked.put(path, result.pkg());
    return result;
  }

  @Nullable CheckedPackage check(
      List<Path> paths, CheckOptions options, Importer importer, Problems problems) {
    List<SyntaxFile> files = new ArrayList<>();
    for (Path path : paths) {
      try {
        files.add(
            Parser.parse(sources.addFile(path.toString(), Files.readAllBytes(path)), problems));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files.contains(null) || problems.hasSyntaxErrors()
        ? null
        : Checker.check(files, options, importer, problems);
  }
}
