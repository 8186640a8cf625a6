package jgo.objfile.goobj;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.Set;

/** Checks that the numbers in an object without a checksum lead to places within it. */
final class ObjectStructure {
  private static final Set<Auxiliary> PC_TABLES =
      Sets.immutableEnumSet(EnumSet.range(Auxiliary.PCSP, Auxiliary.PCDATA));

  private final ObjectFile file;

  private ObjectStructure(ObjectFile file) {
    this.file = file;
  }

  static boolean isSound(ObjectFile file) {
    return new ObjectStructure(file).isSound();
  }

  private boolean isSound() {
    for (int symbol = 0; symbol < file.definitionCount(); symbol++) {
      if (!isInOrder(symbol)) {
        return false;
      }
    }
    for (int symbol = 0; symbol < file.symbolCount(); symbol++) {
      if (!file.isWithin(file.namePosition(symbol), file.nameLength(symbol))
          || symbol < file.definitionCount() && !hasSoundContents(symbol)) {
        return false;
      }
    }
    return true;
  }

  /** The end of each index has been compared with the size of its block. */
  private boolean isInOrder(int symbol) {
    return file.firstRelocation(symbol) >= 0
        && file.firstRelocation(symbol) <= file.firstRelocation(symbol + 1)
        && file.firstAuxiliary(symbol) >= 0
        && file.firstAuxiliary(symbol) <= file.firstAuxiliary(symbol + 1)
        && file.isWithin(file.dataPosition(symbol), file.dataLength(symbol));
  }

  private boolean hasSoundContents(int symbol) {
    long size = Math.max(Integer.toUnsignedLong(file.size(symbol)), file.dataLength(symbol));
    for (int r = file.firstRelocation(symbol); r < file.firstRelocation(symbol + 1); r++) {
      long end = Integer.toUnsignedLong(file.relocationOffset(r)) + file.relocationSize(r);
      if (file.relocationSize(r) > 0 && end > size || !exists(file.relocationReference(r))) {
        return false;
      }
    }
    for (int a = file.firstAuxiliary(symbol); a < file.firstAuxiliary(symbol + 1); a++) {
      if (!exists(file.auxiliaryReference(a)) || !suitsItsRole(a)) {
        return false;
      }
    }
    return true;
  }

  private boolean suitsItsRole(int auxiliary) {
    int symbol = file.symbolOf(file.auxiliaryReference(auxiliary));
    boolean defined = symbol >= 0 && symbol < file.definitionCount();
    if (file.hasRole(auxiliary, Auxiliary.FUNCTION_INFO)) {
      return defined
          && new StoredFunction(file.bytes(), file.dataPosition(symbol))
              .fits(file.dataLength(symbol));
    }
    if (defined && PC_TABLES.stream().anyMatch(role -> file.hasRole(auxiliary, role))) {
      return PcTable.isWhole(file.bytes(), file.dataPosition(symbol), file.dataLength(symbol));
    }
    return true;
  }

  private boolean exists(long reference) {
    int index = ObjectFile.indexOf(reference);
    int space = ObjectFile.packageOf(reference);
    if (space < 0 || index < 0) {
      return false;
    }
    if (space < file.packageCount() || ObjectFile.isBuiltin(reference)) {
      return true;
    }
    int symbol = file.symbolOf(reference);
    return symbol >= 0 && symbol < file.symbolCount();
  }
}
