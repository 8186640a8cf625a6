package jgo.nm.api;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A type in Go's syntax.
 *
 * @param inline the type on one line, as another type or a signature mentions it
 * @param declared as a type declaration shows it: one exported member to a line
 */
record TypeText(String inline, String declared) {
  /** A field of a struct, or a method or embedded type of an interface. */
  record Member(String text, boolean isExported) {
    /** An embedded field has the name of its type, and a tag may be empty. */
    static Member field(String name, boolean embedded, String type, String quotedTag) {
      String text =
          (embedded ? "" : name + " ") + type + (quotedTag.isEmpty() ? "" : " " + quotedTag);
      return new Member(text, GoSyntax.isExported(name));
    }
  }

  TypeText(String text) {
    this(text, text);
  }

  static TypeText struct(List<Member> fields) {
    return braces("struct", fields, "fields");
  }

  /** Compilers order methods as they please, so they are sorted, after what is embedded. */
  static TypeText iface(List<Member> members) {
    Comparator<Member> order =
        Comparator.comparing(member -> member.text.contains("(") ? member.text : "");
    return braces("interface", members.stream().sorted(order).toList(), "methods");
  }

  private static TypeText braces(String keyword, List<Member> members, String noun) {
    if (members.isEmpty()) {
      return new TypeText(keyword + "{}");
    }
    StringBuilder declared = new StringBuilder(keyword + " {\n");
    members.stream()
        .filter(Member::isExported)
        .forEach(member -> declared.append('\t').append(member.text).append('\n'));
    if (!members.stream().allMatch(Member::isExported)) {
      declared.append("\t// Has unexported ").append(noun).append(".\n");
    }
    String inline =
        members.stream().map(Member::text).collect(Collectors.joining("; ", keyword + "{ ", " }"));
    return new TypeText(inline, declared + "}");
  }
}
