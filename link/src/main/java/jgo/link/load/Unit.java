package jgo.link.load;

import jgo.objfile.goobj.ObjectFile;
import org.jspecify.annotations.Nullable;

/** An object that takes part in the link. */
public final class Unit {
  private final String packagePath;
  private final ObjectFile file;

  /** The program-wide number of each of the object's symbols; 0 until it is first needed. */
  final int[] numbers;

  /** The compiled object of each package that references point into; null until needed. */
  final @Nullable Unit[] packages;

  public Unit(String packagePath, ObjectFile file) {
    this.packagePath = packagePath;
    this.file = file;
    this.numbers = new int[file.symbolCount()];
    this.packages = new Unit[file.packageCount()];
  }

  public String packagePath() {
    return packagePath;
  }

  public ObjectFile file() {
    return file;
  }
}
