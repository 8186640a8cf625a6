package jgo.compile.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct type. */
public final class Struct implements Type {
  private final List<Field> fields;
  private final NameIndex names;
  private int hash;

  /** The latest result of {@link Sizes}, without which nested structs cost exponential time. */
  volatile Sizes.@Nullable Layout layout;

  public Struct(List<Field> fields) {
    this.fields = List.copyOf(fields);
    this.names = NameIndex.of(this.fields, Field::name);
  }

  public List<Field> fields() {
    return fields;
  }

  /** The index of the field that code in {@code from} means by the name, or -1. */
  public int indexOf(@Nullable GoPackage from, String name) {
    for (int i = names.start(name); i < fields.size(); i++) {
      Field field = fields.get(i);
      if (Names.same(field.pkg(), field.name(), from, name)) {
        return i;
      }
    }
    return -1;
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }

  /** See {@link Types#hash}. Threads that race here store the same number. */
  int hash() {
    int known = hash;
    if (known == 0) {
      known = 109;
      for (Field field : fields) {
        known = 31 * known + field.name().hashCode() + Types.hash(field.type());
      }
      hash = known;
    }
    return known;
  }
}
