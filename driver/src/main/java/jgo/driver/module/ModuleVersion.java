package jgo.driver.module;

import java.math.BigInteger;

/** A module path and a semantic version. A folder that replaces a module has an empty version. */
public record ModuleVersion(String path, String version) {
  /** Returns the module's folder, relative to the module cache. */
  String cacheFolder() {
    StringBuilder escaped = new StringBuilder();
    for (char character : toString().toCharArray()) {
      if (Character.isUpperCase(character)) {
        escaped.append('!');
      }
      escaped.append(Character.toLowerCase(character));
    }
    return escaped.toString();
  }

  /** Returns whichever has the higher version. */
  static ModuleVersion newer(ModuleVersion left, ModuleVersion right) {
    String[] leftParts = left.releaseAndPrerelease();
    String[] rightParts = right.releaseAndPrerelease();
    int order = compareDotted(leftParts[0], rightParts[0]);
    if (order == 0) {
      order =
          leftParts.length == 2 && rightParts.length == 2
              ? compareDotted(leftParts[1], rightParts[1])
              : rightParts.length - leftParts.length;
    }
    return order >= 0 ? left : right;
  }

  private String[] releaseAndPrerelease() {
    return version.replaceAll("^v|\\+.*", "").split("-", 2);
  }

  private static int compareDotted(String left, String right) {
    String[] leftFields = left.split("\\.");
    String[] rightFields = right.split("\\.");
    for (int i = 0; i < Math.min(leftFields.length, rightFields.length); i++) {
      boolean leftNumeric = leftFields[i].matches("\\d+");
      boolean rightNumeric = rightFields[i].matches("\\d+");
      int order;
      if (leftNumeric != rightNumeric) {
        order = leftNumeric ? -1 : 1;
      } else if (leftNumeric) {
        order = new BigInteger(leftFields[i]).compareTo(new BigInteger(rightFields[i]));
      } else {
        order = leftFields[i].compareTo(rightFields[i]);
      }
      if (order != 0) {
        return order;
      }
    }
    return leftFields.length - rightFields.length;
  }

  @Override
  public String toString() {
    return version.isEmpty() ? path : path + "@" + version;
  }
}
