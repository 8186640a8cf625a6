package jgo.compile.types;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Go's rules for when two identifiers are the same, and for their order. */
public final class Names {
  /** The order of method tables: exported first, then by name, then by package path. */
  public static final Comparator<Function> METHOD_ORDER = (x, y) -> compare(x, y.pkg(), y.name());

  private Names() {}

  public static boolean isExported(String name) {
    if (name.isEmpty()) {
      return false;
    }
    char first = name.charAt(0);
    return first < 0x80
        ? first >= 'A' && first <= 'Z'
        : Character.getType(name.codePointAt(0)) == Character.UPPERCASE_LETTER;
  }

  /** Whether two field or method names are spelled alike, and exported or of one package. */
  public static boolean same(
      @Nullable GoPackage leftPackage,
      String left,
      @Nullable GoPackage rightPackage,
      String right) {
    return left.equals(right)
        && (leftPackage == rightPackage
            || isExported(left)
            || path(leftPackage).equals(path(rightPackage)));
  }

  /**
   * Finds, among methods in {@link #METHOD_ORDER}, what code in {@code from} means by the name, or
   * -1.
   */
  public static int indexOf(List<Function> methods, @Nullable GoPackage from, String name) {
    for (int low = 0, high = methods.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      int order = compare(methods.get(middle), from, name);
      if (order == 0) {
        return middle;
      }
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return -1;
  }

  private static int compare(Function method, @Nullable GoPackage pkg, String name) {
    boolean exported = isExported(name);
    if (method.isExported() != exported) {
      return exported ? 1 : -1;
    }
    int byName = compare(method.name(), name);
    return byName != 0 || exported ? byName : compare(path(method.pkg()), path(pkg));
  }

  /** Orders strings as their UTF-8 encodings are ordered. */
  public static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return left.length() - right.length();
  }

  private static String path(@Nullable GoPackage pkg) {
    return pkg == null ? "" : pkg.path();
  }
}
