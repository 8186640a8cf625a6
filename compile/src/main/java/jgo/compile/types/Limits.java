package jgo.compile.types;

import java.io.Serial;
import java.util.List;
import jgo.objfile.tool.ToolException;

/**
 * Bounds what generic code and aliases may ask for. A few lines of either can describe types, or
 * numbers of instances, that double with each line.
 */
public final class Limits {
  private static final int MOST_PARTS = 100_000;
  private static final int MOST_INSTANCES = 50_000;

  /** Ends a compilation, with an error at the declaration whose use went too far. */
  public static final class Exceeded extends ToolException {
    @Serial private static final long serialVersionUID = 1;

    private final int position;

    private Exceeded(Entity declaration, String complaint, int limit) {
      super(complaint.formatted(declaration.name(), limit));
      this.position = declaration.position();
    }

    public int position() {
      return position;
    }
  }

  private Limits() {}

  /** Refuses type arguments that are too large when they are written out. */
  public static void checkArguments(Entity generic, List<Type> arguments) {
    if (partsLeft(arguments, MOST_PARTS) < 0) {
      throw new Exceeded(
          generic, "%s is instantiated with types that have more than %s parts", MOST_PARTS);
    }
  }

  /** Refuses one instance too many. */
  public static void checkInstances(Entity generic, int count) {
    if (count > MOST_INSTANCES) {
      throw new Exceeded(generic, "%s needs more than %s instances", MOST_INSTANCES);
    }
  }

  static void checkTarget(TypeName alias, Type target) {
    if (partsLeft(List.of(target), MOST_PARTS) < 0) {
      throw new Exceeded(alias, "%s stands for a type that has more than %s parts", MOST_PARTS);
    }
  }

  private static int partsLeft(List<Type> types, int allowed) {
    int left = allowed;
    for (int i = 0; i < types.size() && left >= 0; i++) {
      Type type = Types.unalias(types.get(i));
      left = partsLeft(Types.parts(type), left - 1);
      if (type instanceof Named named) {
        left = partsLeft(named.implicitTypeArguments(), left);
      }
    }
    return left;
  }
}
