import java.nio.file.Path;
import java.util.List;
import jgo.api.BuildRequest;
import jgo.api.BuildResult;
import jgo.api.GoToolchain;

/** Builds the Go helper into the resources of the jar: {@code SOURCES CLASSES OS/ARCH...}. */
final class BuildHelper {
  private BuildHelper() {}

  public static void main(String[] arguments) {
    GoToolchain toolchain = GoToolchain.create();
    for (String target : List.of(arguments).subList(2, arguments.length)) {
      String[] pair = target.split("/");
      Path program = Path.of(arguments[1], "native", pair[0] + "-" + pair[1], "helper");
      BuildResult result =
          toolchain.build(
              BuildRequest.of(Path.of(arguments[0]), program)
                  .target(pair[0], pair[1])
                  .flags("-trimpath", "-ldflags=-s"));
      result.diagnostics().forEach(System.err::println);
      if (!result.succeeded()) {
        System.exit(1);
      }
    }
  }
}
