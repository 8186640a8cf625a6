package jgo.driver.cache;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jgo.objfile.tool.ToolFiles;

/**
 * A folder of entries that any number of processes may share. A file appears whole or not at all,
 * so a reader needs no lock.
 */
public record Cache(Path root) {
  /** All of jgo's files are under this name, so cleaning never touches anyone else's. */
  private static final String LAYOUT = "jgo-v1";

  /** Returns where one file of an entry is, or would be. */
  public Path file(Key key, String name) {
    return folder(key).resolve(name);
  }

  Path folder(Key key) {
    String hex = key.hash().toString();
    return root.resolve(LAYOUT + "/" + hex.substring(0, 2) + "/" + hex.substring(2, 40));
  }

  /** Returns the folder whose two-digit subfolders hold the entries. */
  Path shards() {
    return root.resolve(LAYOUT);
  }

  /** Returns the folder for generated parts of Go's sources. */
  public Path generatedFolder() {
    return root.resolve(LAYOUT).resolve("generated");
  }

  /** Removes every entry. */
  public void clean() throws IOException {
    if (Files.exists(root.resolve(LAYOUT))) {
      MoreFiles.deleteRecursively(root.resolve(LAYOUT), RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Makes a file hold these bytes, in one step. */
  public static void publish(byte[] bytes, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    ToolFiles.write(target, bytes);
  }

  /** Tells whether a file is part of an entry. */
  public boolean holds(Path file) {
    return file.startsWith(root.resolve(LAYOUT));
  }
}
