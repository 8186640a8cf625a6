package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.syntax.Expression.Name;

/** The labels of one function. As in gc, their misuse is reported even beside syntax errors. */
final class LabelUses {
  private final List<Name> defined = new ArrayList<>();
  private final Set<String> used = new HashSet<>();

  void define(Name label) {
    if (!label.isBlank()) {
      defined.add(label);
    }
  }

  Name use(Name label) {
    used.add(label.text());
    return label;
  }

  void check(Tokens in) {
    Map<String, Name> first = new HashMap<>();
    for (Name label : defined) {
      Name other = first.putIfAbsent(label.text(), label);
      if (other != null) {
        in.error(
            label.position(),
            "label " + label.text() + " already defined at " + in.place(other.position()));
      } else if (!used.contains(label.text())) {
        in.error(label.position(), "label " + label.text() + " defined and not used");
      }
    }
  }
}
