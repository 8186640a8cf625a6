package jgo.nm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jgo.nm.Listing.Entry;
import jgo.nm.api.Api;
import jgo.objfile.tool.GoFlags;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;
import picocli.CommandLine.Option;

/** Lists the symbols of objects, archives and executables, as {@code go tool nm} does. */
public final class Nm implements Tool {
  private static final Comparator<Entry> BY_ADDRESS =
      (left, right) -> Long.compareUnsigned(left.address(), right.address());

  private static final Map<String, Comparator<Entry>> ORDERS =
      Map.of(
          "address",
          BY_ADDRESS,
          "none",
          BY_ADDRESS,
          "name",
          Comparator.comparing(Entry::name, Nm::compareAsUtf8).thenComparing(BY_ADDRESS),
          "size",
          Comparator.comparingLong(Entry::size).reversed().thenComparing(BY_ADDRESS));

  private static final String EXAMPLE =
"""
# Show what a package exports, and where the bytes of a program go.
jgo tool nm -export calc.a
jgo tool nm -by package app
""";

  private static final class Flags {
    @Option(
        names = "-export",
        description = "print the exported API, from jgo, gc or gccgo, as Go declarations")
    boolean export;

    @Option(
        names = "-by",
        paramLabel = "package",
        description = "sum the sizes of symbols by package, largest first")
    String grouping = "";

    @Option(names = "-json", description = "print one JSON object to a line")
    boolean json;

    @Option(
        names = "-sort",
        paramLabel = "{address,name,none,size}",
        description = "sort output in the given order (default name); size is largest first")
    String order = "name";

    @Option(names = "-size", description = "print symbol size in decimal between address and type")
    boolean size;

    @Option(names = "-type", description = "print symbol type after name, where the file has one")
    boolean type;

    @Option(names = "-n", description = "an alias for -sort address")
    void numeric(boolean numeric) {
      if (numeric) {
        order = "address";
      }
    }
  }

  /** Creates the tool. */
  public Nm() {}

  @Override
  public Optional<Object> flags() {
    return Optional.of(new Flags());
  }

  @Override
  public int run(Invocation invocation) {
    return ToolRunner.run("nm", invocation, () -> listAll(invocation));
  }

  private static int listAll(Invocation invocation) throws IOException {
    Flags flags = new Flags();
    GoFlags parser = new GoFlags("nm", "[options] file...", EXAMPLE, flags, invocation);
    List<String> files = parser.parse();
    if (!ORDERS.containsKey(flags.order)) {
      invocation.err().println("nm: unknown sort order \"" + flags.order + "\"");
      return 2;
    }
    if (!List.of("", "package").contains(flags.grouping)) {
      throw parser.usage("nm: -by takes only package, not \"" + flags.grouping + "\"");
    }
    if (flags.export && !flags.grouping.isEmpty()) {
      throw parser.usage("nm: -export and -by cannot be combined");
    }
    if (files.isEmpty()) {
      throw parser.usage();
    }
    int exitCode = 0;
    for (String file : files) {
      try {
        String text = describe(file, invocation.resolve(file), flags, files.size() > 1);
        invocation.out().write(text.getBytes(UTF_8));
      } catch (ToolException | IOException e) {
        invocation
            .err()
            .println(e instanceof IOException io ? ToolRunner.describe(io) : e.getMessage());
        exitCode = 1;
      }
    }
    return exitCode;
  }

  private static String describe(String file, Path path, Flags flags, boolean isOneOfMany)
      throws IOException {
    if (flags.export) {
      Api api = Api.read(file, path);
      return flags.json
          ? new Json(file).api(api).toString()
          : (isOneOfMany ? "// " + file + "\n" : "") + api.text();
    }
    byte[] bytes = ToolFiles.read(path);
    List<Listing> listings = Listing.read(file, bytes);
    if (listings.stream().allMatch(listing -> listing.entries().isEmpty())) {
      throw new ToolException("reading " + file + ": no symbols");
    }
    if (!flags.grouping.isEmpty()) {
      PackageSizes sizes = PackageSizes.of(listings, bytes.length);
      return flags.json
          ? new Json(file).sizes(sizes).toString()
          : (isOneOfMany ? file + ":\n" : "") + sizes.text();
    }
    if (!flags.json) {
      return format(file, listings, flags, isOneOfMany ? file + ":\t" : "");
    }
    Json json = new Json(file);
    listings.forEach(
        listing -> sorted(listing, flags).forEach(entry -> json.symbol(listing.member(), entry)));
    return json.toString();
  }

  private static List<Entry> sorted(Listing listing, Flags flags) {
    return listing.entries().stream().sorted(ORDERS.get(flags.order)).toList();
  }

  private static String format(String file, List<Listing> listings, Flags flags, String label) {
    StringBuilder text = new StringBuilder();
    for (Listing listing : listings) {
      String prefix = listings.size() > 1 ? file + "(" + listing.member() + "):\t" : label;
      for (Entry entry : sorted(listing, flags)) {
        String address = entry.code() == Listing.UNDEFINED ? "" : Long.toHexString(entry.address());
        text.append(prefix).append(Strings.padStart(address, 8, ' '));
        if (flags.size) {
          text.append(' ').append(Strings.padStart(Long.toString(entry.size()), 10, ' '));
        }
        text.append(' ').append(entry.code()).append(' ').append(entry.name()).append('\n');
      }
    }

    return text.toString();
  }

  /** Orders by code point, which differs from the order of UTF-16 units for surrogates. */
  private static int compareAsUtf8(String left, String right) {
    for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }
}
