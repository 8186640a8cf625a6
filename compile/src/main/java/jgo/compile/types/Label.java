package jgo.compile.types;

/** The label of a statement. */
public final class Label extends Declared implements Entity {
  public Label(String name, GoPackage pkg, int position) {
    super(name, pkg, position);
  }
}
