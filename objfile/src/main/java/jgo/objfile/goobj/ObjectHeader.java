package jgo.objfile.goobj;

import com.google.gson.GsonBuilder;
import java.util.List;
import java.util.Set;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Platform;

/**
 * What an object says of itself.
 *
 * @param buildId the value of {@code -buildid}, or empty
 * @param fingerprint the eight bytes, little-endian, that importers record for this package
 * @param imports the packages that the linker must load with this one
 * @param cgoDirectives the words of each {@code //go:cgo_*} directive
 */
public record ObjectHeader(
    Platform platform,
    String packagePath,
    String buildId,
    Set<Trait> traits,
    long fingerprint,
    List<Import> imports,
    List<List<String>> cgoDirectives) {

  static final String CGO_MARK = "\n$$  // cgo\n";

  /** A yes-or-no property of an object. */
  public enum Trait {
    /** The package is named main. */
    MAIN(0),
    /** Built with {@code -shared}. */
    SHARED(1),
    ASSEMBLY(4),
    /** Built by gc without {@code -p}, so that its symbols have no usable names. */
    UNLINKABLE(8),
    /** Part of the standard library. */
    STANDARD(16);

    private final int mask;

    Trait(int mask) {
      this.mask = mask;
    }

    int mask() {
      return mask;
    }
  }

  /** An imported package, with the fingerprint that it had; 0 matches any. */
  public record Import(String path, long fingerprint) {}

  /** Returns the header of the assembler's output. */
  public static ObjectHeader ofAssembly(Platform platform, String packagePath) {
    return new ObjectHeader(
        platform, packagePath, "", Set.of(Trait.ASSEMBLY), 0, List.of(), List.of());
  }

  /** Returns the text that opens both the object and the export data, through the blank line. */
  public String preamble() {
    return GoRelease.objectHeader(platform)
        + "\n"
        + (buildId.isEmpty() ? "" : "build id \"" + buildId + "\"\n")
        + (traits.contains(Trait.MAIN) ? "main\n" : "")
        + "\n";
  }

  /** Returns all the text before the binary part of the object. */
  String text() {
    if (traits.contains(Trait.ASSEMBLY)) {
      return GoRelease.objectHeader(platform) + "\n!\n";
    }
    if (cgoDirectives.isEmpty()) {
      return preamble() + "\n!\n";
    }
    String json = new GsonBuilder().disableHtmlEscaping().create().toJson(cgoDirectives);
    return preamble() + "\n$$\n\n$$\n\n" + CGO_MARK + json + "\n\n$$\n\n\n!\n";
  }
}
