package jgo.nm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jgo.nm.Listing.Entry;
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

  private static final class Flags {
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
    GoFlags parser = new GoFlags("nm", "[options] file...", flags, invocation);
    List<String> files = parser.parse();
    if (!ORDERS.containsKey(flags.order)) {
      invocation.err().println("nm: unknown sort order \"" + flags.order + "\"");
      return 2;
    }
    if (files.isEmpty()) {
      throw parser.usage();
    }
    int exitCode = 0;
    for (String file : files) {
      try {
        List<Listing> listings = Listing.read(file, ToolFiles.read(invocation.resolve(file)));
        String text = format(file, listings, flags, files.size() > 1 ? file + ":\t" : "");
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

  private static String format(String file, List<Listing> listings, Flags flags, String label) {
    StringBuilder text = new StringBuilder();
    for (Listing listing : listings) {
      String prefix = listings.size() > 1 ? file + "(" + listing.member() + "):\t" : label;
      List<Entry> entries = new ArrayList<>(listing.entries());
      entries.sort(ORDERS.get(flags.order));
      for (Entry entry : entries) {
        String address = entry.code() == Listing.UNDEFINED ? "" : Long.toHexString(entry.address());
        text.append(prefix).append(Strings.padStart(address, 8, ' '));
        if (flags.size) {
          text.append(' ').append(Strings.padStart(Long.toString(entry.size()), 10, ' '));
        }
        text.append(' ').append(entry.code()).append(' ').append(entry.name()).append('\n');
      }
    }
    if (text.isEmpty()) {
      throw new ToolException("reading " + file + ": no symbols");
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
