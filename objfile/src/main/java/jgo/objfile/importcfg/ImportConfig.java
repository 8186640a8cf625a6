package jgo.objfile.importcfg;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/**
 * The contents of an {@code -importcfg} file.
 *
 * @param packageFiles the file of each package path, as written
 * @param importMap the package path that an import path stands for, where they differ
 * @param moduleInfo the Go string literal of the {@code modinfo} line, or empty
 */
public record ImportConfig(
    Map<String, String> packageFiles, Map<String, String> importMap, String moduleInfo) {

  public static ImportConfig read(Path file) throws IOException {
    return parse(file.toString(), ToolFiles.readText(file));
  }

  /** Parses the text of a configuration. The file's name is for messages. */
  public static ImportConfig parse(String file, String text) {
    Map<String, String> packageFiles = new HashMap<>();
    Map<String, String> importMap = new HashMap<>();
    String moduleInfo = "";
    int number = 0;
    for (String raw : text.split("\n")) {
      number++;
      String line = raw.strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String verb = line.split("\\s", 2)[0];
      String rest = line.substring(verb.length()).strip();
      String place = file + ":" + number + ": ";
      switch (verb) {
        case "packagefile" -> put(packageFiles, rest, place, "packagefile path=filename");
        case "importmap" -> put(importMap, rest, place, "importmap old=new");
        case "modinfo" -> moduleInfo = rest;
        default -> throw new ToolException(place + "unknown directive \"" + verb + "\"");
      }
    }
    return new ImportConfig(packageFiles, importMap, moduleInfo);
  }

  /** Returns the package path that an import path stands for. */
  public String resolve(String importPath) {
    return importMap.getOrDefault(importPath, importPath);
  }

  private static void put(Map<String, String> map, String pair, String place, String syntax) {
    String[] sides = pair.split("=", 2);
    if (sides.length < 2 || sides[0].isEmpty() || sides[1].isEmpty()) {
      String verb = syntax.split(" ")[0];
      throw new ToolException(place + "invalid " + verb + ": syntax is \"" + syntax + "\"");
    }
    map.put(sides[0].strip(), sides[1].strip());
  }
}
