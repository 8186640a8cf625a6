package jgo.driver.build;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.load.GoPackage;
import jgo.objfile.tool.GoRelease;

/**
 * Explains the failures of packages that need more than the lean runtime has. The compiler and the
 * linker find those, so there is no list of packages to keep true, and a program may import a
 * package of which it uses only what works.
 */
final class LeanRefusals {
  static final String ADVICE = "build without -runtime=lean";

  private static final Pattern UNDECLARED = Pattern.compile("undefined: (runtime\\.\\w+)");
  private static final Pattern UNDEFINED =
      Pattern.compile("(\\S+): relocation target (\\S+) not defined");

  /** The way from a named package to each one, by import path. */
  private final Map<String, String> chains = new HashMap<>();

  private final Map<String, GoPackage> packages = new HashMap<>();

  LeanRefusals(Collection<GoPackage> named) {
    Deque<GoPackage> queue = new ArrayDeque<>();
    named.stream()
        .sorted(Comparator.comparing(GoPackage::importPath))
        .forEach(each -> reach(each, "", queue));
    while (!queue.isEmpty()) {
      GoPackage importer = queue.remove();
      String chain = chains.get(importer.importPath()) + " imports ";
      importer.imports().values().forEach(each -> reach(each, chain, queue));
    }
  }

  private void reach(GoPackage target, String chain, Deque<GoPackage> queue) {
    if (packages.putIfAbsent(target.importPath(), target) == null) {
      chains.put(target.importPath(), chain + target.importPath());
      queue.add(target);
    }
  }

  /** Returns what to print in place of the tools' messages about a package. */
  String explain(GoPackage subject, String messages) {
    Matcher undeclared = UNDECLARED.matcher(messages);
    if (undeclared.find()) {
      // The places in Go's own sources are of no use to the reader.
      return (subject.isStandard() ? "" : messages) + refusal(subject, undeclared.group(1));
    }
    for (Matcher undefined = UNDEFINED.matcher(messages); undefined.find(); ) {
      String symbol = undefined.group(2);
      Optional<GoPackage> owner = packageOf(symbol);
      if (symbol.startsWith("runtime.") || owner.filter(GoPackage::isStandard).isPresent()) {
        return refusal(packageOf(undefined.group(1)).orElse(subject), symbol);
      }
    }
    return messages;
  }

  private Optional<GoPackage> packageOf(String symbol) {
    return GoRelease.packageOf(symbol).map(packages::get);
  }

  private String refusal(GoPackage user, String symbol) {
    String chain = chains.getOrDefault(user.importPath(), user.importPath());
    return "package %s needs %s, which the lean runtime lacks: %s\n%s"
        .formatted(
            user, symbol, ADVICE, chain.equals(user.importPath()) ? "" : "\t" + chain + "\n");
  }
}
