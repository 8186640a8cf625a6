package jgo.link.load;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import jgo.objfile.tool.ToolException;

/** Gathers the mistakes that one phase finds, so that the user sees them together. */
public final class Problems {
  private static final int MAX_SHOWN = 20;

  private final Set<String> messages = new LinkedHashSet<>();

  public void add(String message) {
    messages.add(message);
  }

  /** Ends the link if there were any. */
  public void throwIfAny() {
    if (!messages.isEmpty()) {
      String shown = messages.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n"));
      throw new ToolException(messages.size() > MAX_SHOWN ? shown + "\ntoo many errors" : shown);
    }
  }
}
