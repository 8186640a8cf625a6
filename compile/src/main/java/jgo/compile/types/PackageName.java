package jgo.compile.types;

/** The name under which one file imports a package. */
public final class PackageName extends Declared implements Entity {
  private final GoPackage imported;

  public PackageName(String name, GoPackage pkg, int position, GoPackage imported) {
    super(name, pkg, position);
    this.imported = imported;
  }

  public GoPackage imported() {
    return imported;
  }
}
