package jgo.driver.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import jgo.driver.source.FolderIndex;
import jgo.driver.source.Header.Mention;
import jgo.driver.source.SourceFile;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/**
 * What the {@code //go:embed} lines of a package name. Names are relative to its folder.
 *
 * @param patterns the names that each pattern matches
 * @param files the files, by name
 */
public record Embeds(
    SortedMap<String, SortedSet<String>> patterns, SortedMap<String, SourceFile> files) {

  private static final String WITH_HIDDEN = "all:";
  private static final Set<String> VERSION_CONTROL = Set.of(".bzr", ".git", ".hg", ".svn");

  static Embeds resolve(Path folder, List<SourceFile> sources) throws IOException {
    Embeds embeds = new Embeds(new TreeMap<>(), new TreeMap<>());
    for (SourceFile source : sources) {
      for (Mention pattern : source.header().embeds()) {
        try {
          embeds.add(folder, pattern.text());
        } catch (IllegalArgumentException e) {
          throw new ToolException(
              source.place(pattern) + ": pattern " + pattern.text() + ": " + e.getMessage(), e);
        }
      }
    }
    return embeds;
  }

  private void add(Path folder, String pattern) throws IOException {
    boolean withHidden = pattern.startsWith(WITH_HIDDEN);
    List<Path> found = new ArrayList<>();
    for (Path match : glob(folder, pattern.substring(withHidden ? WITH_HIDDEN.length() : 0))) {
      requireEmbeddable(folder, match);
      int before = found.size();
      collect(match, withHidden, found);
      if (found.size() == before) {
        throw new IllegalArgumentException(
            "cannot embed directory "
                + folder.relativize(match)
                + ": contains no embeddable files");
      }
    }
    if (found.isEmpty()) {
      throw new IllegalArgumentException("no matching files found");
    }
    SortedSet<String> names = new TreeSet<>();
    for (Path file : found) {
      String name = ToolFiles.slashed(folder.relativize(file));
      names.add(name);
      if (!files.containsKey(name)) {
        files.put(name, SourceFile.data(file));
      }
    }
    patterns.put(pattern, names);
  }

  private static List<Path> glob(Path folder, String pattern) throws IOException {
    List<Path> matches = List.of(folder);
    for (String element : pattern.split("/", -1)) {
      PathMatcher matcher = matcher(folder, element);
      List<Path> deeper = new ArrayList<>();
      for (Path parent : matches) {
        if (Files.isDirectory(parent)) {
          FolderIndex.list(parent).stream()
              .filter(name -> matcher.matches(Path.of(name)))
              .forEach(name -> deeper.add(parent.resolve(name)));
        }
      }
      matches = deeper;
    }
    return matches;
  }

  /** Go's globs are Java's, except that braces are ordinary and ^ negates a class. */
  private static PathMatcher matcher(Path folder, String element) {
    if (element.isEmpty() || element.equals(".") || element.equals("..")) {
      throw new IllegalArgumentException("invalid pattern syntax");
    }
    try {
      String glob = element.replace("{", "\\{").replace("[^", "[!");
      return folder.getFileSystem().getPathMatcher("glob:" + glob);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("invalid pattern syntax", e);
    }
  }

  private static void requireEmbeddable(Path folder, Path match) {
    for (Path step = match; !step.equals(folder); step = step.getParent()) {
      String problem = null;
      if (Files.exists(step.resolve("go.mod"))) {
        problem = "in different module";
      } else if (VERSION_CONTROL.contains(step.getFileName().toString())) {
        problem = "invalid name " + step.getFileName();
      } else if (!Files.isDirectory(step, LinkOption.NOFOLLOW_LINKS)
          && !Files.isRegularFile(step, LinkOption.NOFOLLOW_LINKS)) {
        problem = "irregular file";
      }
      if (problem != null) {
        throw new IllegalArgumentException(
            "cannot embed " + folder.relativize(match) + ": " + problem);
      }
    }
  }

  private static void collect(Path path, boolean withHidden, List<Path> found) throws IOException {
    if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
      found.add(path);
    } else if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
        && !Files.exists(path.resolve("go.mod"))) {
      for (String name : FolderIndex.list(path)) {
        boolean hidden = name.startsWith(".") || name.startsWith("_");
        if ((withHidden || !hidden) && !VERSION_CONTROL.contains(name)) {
          collect(path.resolve(name), withHidden, found);
        }
      }
    }
  }
}
