package jgo.compile.types;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells where to start looking for a name among a type's fields or methods, if they are many. */
final class NameIndex {
  private static final int LONGEST_SEARCHED = 64;
  static final NameIndex NONE = new NameIndex(null);

  private final @Nullable Object2IntOpenHashMap<String> first;

  private NameIndex(@Nullable Object2IntOpenHashMap<String> first) {
    this.first = first;
  }

  static <T> NameIndex of(List<T> members, java.util.function.Function<T, String> name) {
    if (members.size() <= LONGEST_SEARCHED) {
      return NONE;
    }
    Object2IntOpenHashMap<String> first = new Object2IntOpenHashMap<>(members.size());
    first.defaultReturnValue(members.size());
    for (int i = members.size() - 1; i >= 0; i--) {
      first.put(name.apply(members.get(i)), i);
    }
    return new NameIndex(first);
  }

  /** No member before this one has the name. */
  int start(String name) {
    return first == null ? 0 : first.getInt(name);
  }
}
