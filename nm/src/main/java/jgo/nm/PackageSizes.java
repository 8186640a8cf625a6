package jgo.nm;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jgo.objfile.tool.GoRelease;

/** Where a file's bytes go: the sizes of its symbols, summed by package, largest first. */
record PackageSizes(long total, List<Row> rows) {
  private static final String CONSTANTS = "(types, strings and other constants)";
  private static final String REST = "(headers, symbol table, DWARF, padding)";

  /** The bytes of a package or, if the name is in parentheses, of something that has none. */
  record Row(String name, long code, long data) {
    long size() {
      return code + data;
    }

    Row plus(Row more) {
      return new Row(name, code + more.code, data + more.data);
    }
  }

  static PackageSizes of(List<Listing> listings, long fileSize) {
    Map<String, Row> rows = new HashMap<>();
    long counted = 0;
    for (Listing listing : listings) {
      for (Listing.Entry entry : listing.entries()) {
        if (entry.isStored() && entry.size() > 0) {
          boolean isCode = Character.toUpperCase(entry.code()) == 'T';
          Row row =
              new Row(owner(entry.name()), isCode ? entry.size() : 0, isCode ? 0 : entry.size());
          rows.merge(row.name, row, Row::plus);
          counted += entry.size();
        }
      }
    }
    long unnamed = listings.stream().mapToLong(PackageSizes::unnamedConstants).sum();
    if (unnamed > 0) {
      rows.merge(CONSTANTS, new Row(CONSTANTS, 0, unnamed), Row::plus);
      counted += unnamed;
    }
    if (counted < fileSize) {
      rows.put(REST, new Row(REST, 0, fileSize - counted));
    }
    Comparator<Row> order = Comparator.comparingLong(Row::size).reversed().thenComparing(Row::name);
    return new PackageSizes(fileSize, rows.values().stream().sorted(order).toList());
  }

  String text() {
    StringBuilder text =
        new StringBuilder(
            "%10s %6s %10s %10s  %s\n".formatted("bytes", "share", "code", "data", "package"));
    for (Row row : rows) {
      text.append(
          String.format(
              Locale.ROOT,
              "%10d %5.1f%% %10d %10d  %s\n",
              row.size(),
              100.0 * row.size() / total,
              row.code,
              row.data,
              row.name));
    }
    return text.append(String.format(Locale.ROOT, "%10d %5.1f%% %23stotal\n", total, 100.0, ""))
        .toString();
  }

  /** Linkers give most read-only data no symbol, but they mark where it starts and ends. */
  private static long unnamedConstants(Listing listing) {
    long start = address(listing, "runtime.types");
    long end = address(listing, "runtime.etypes");
    return end
        - start
        - listing.entries().stream()
            .filter(entry -> start <= entry.address() && entry.address() < end)
            .mapToLong(Listing.Entry::size)
            .sum();
  }

  private static long address(Listing listing, String name) {
    return listing.entries().stream()
        .filter(entry -> entry.name().equals(name))
        .mapToLong(Listing.Entry::address)
        .findFirst()
        .orElse(0);
  }

  private static String owner(String symbol) {
    if (symbol.startsWith("type:")
        || symbol.startsWith("go:itab.")
        || symbol.startsWith("go:string.")) {
      return CONSTANTS;
    } else if (symbol.matches(
        "runtime\\.(pclntab|pcheader|funcnametab|cutab|filetab|pctab|functab|findfunctab)|go:func\\.\\*")) {
      return "(function tables)";
    }
    return GoRelease.packageOf(symbol).orElse("(other symbols)");
  }
}
