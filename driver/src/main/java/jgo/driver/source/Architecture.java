package jgo.driver.source;

import java.util.List;

/**
 * What the go command knows of an architecture.
 *
 * @param name the GOARCH
 * @param levelVariable the environment variable that selects the instruction set
 * @param levels its values, each of which implies those before it
 * @param defaultLevel its value when unset
 * @param linkedPackages the packages that generated code may call without importing them
 */
public record Architecture(
    String name,
    String levelVariable,
    List<String> levels,
    String defaultLevel,
    List<String> linkedPackages) {

  private static final List<String> RUNTIME = List.of("runtime");

  static final List<Architecture> ALL =
      List.of(
          new Architecture("amd64", "GOAMD64", List.of("v1", "v2", "v3", "v4"), "v1", RUNTIME),
          new Architecture("arm64", "GOARM64", List.of("v8.0"), "v8.0", RUNTIME),
          new Architecture("386", "GO386", List.of("sse2"), "sse2", RUNTIME),
          new Architecture(
              "arm", "GOARM", List.of("5", "6", "7"), "7", List.of("runtime", "math")));

  static Architecture named(String name) {
    return ALL.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
  }
}
