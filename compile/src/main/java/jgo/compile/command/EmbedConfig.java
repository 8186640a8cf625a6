package jgo.compile.command;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import jgo.compile.lower.Embeds;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;
import org.jspecify.annotations.Nullable;

/** The file of {@code -embedcfg}: the names that each go:embed pattern matches, and their files. */
final class EmbedConfig implements Embeds.Source {
  private record Contents(
      @SerializedName("Patterns") @Nullable Map<String, List<String>> patterns,
      @SerializedName("Files") @Nullable Map<String, String> files) {}

  private final Invocation invocation;
  private final Map<String, List<String>> patterns;
  private final Map<String, String> files;

  private EmbedConfig(
      Invocation invocation, Map<String, List<String>> patterns, Map<String, String> files) {
    this.invocation = invocation;
    this.patterns = patterns;
    this.files = files;
  }

  /** Reads the named file; an empty name gives a configuration that knows no pattern. */
  static EmbedConfig read(Invocation invocation, String file) throws IOException {
    if (file.isEmpty()) {
      return new EmbedConfig(invocation, Map.of(), Map.of());
    }
    Contents contents;
    try {
      contents = new Gson().fromJson(ToolFiles.readText(invocation.resolve(file)), Contents.class);
    } catch (JsonParseException e) {
      throw new ToolException(file + ": invalid embedcfg: not JSON with Patterns and Files", e);
    }
    if (contents == null || contents.patterns() == null || contents.files() == null) {
      throw new ToolException(file + ": invalid embedcfg: missing Patterns or Files");
    }
    return new EmbedConfig(invocation, contents.patterns(), contents.files());
  }

  @Override
  public @Nullable List<String> match(String pattern) {
    return patterns.get(pattern);
  }

  @Override
  public byte[] read(String name) {
    String file = files.get(name);
    if (file == null) {
      throw new ToolException("invalid go:embed: build system did not map file: " + name);
    }
    try {
      return ToolFiles.read(invocation.resolve(file));
    } catch (IOException e) {
      throw new ToolException("embed " + name + ": " + ToolRunner.describe(e), e);
    }
  }
}
