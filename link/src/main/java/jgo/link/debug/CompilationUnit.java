package jgo.link.debug;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import jgo.link.load.Unit;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;

/**
 * An object and those of its functions that are in the program and have debugging entries. Any
 * thread may read it, since it leads only to the object's bytes.
 */
final class CompilationUnit {
  final Unit unit;
  final ObjectFile file;

  /** The functions' numbers in the object, and their addresses, in ascending order of those. */
  final IntArrayList functions = new IntArrayList();

  final LongArrayList addresses = new LongArrayList();

  /** The starts and ends of the stretches of code that hold nothing but these functions. */
  final LongArrayList stretches = new LongArrayList();

  CompilationUnit(Unit unit) {
    this.unit = unit;
    this.file = unit.file();
  }

  void add(int function, long address, boolean followsOwn) {
    functions.add(function);
    addresses.add(address);
    if (followsOwn) {
      stretches.popLong();
    } else {
      stretches.add(address);
    }
    stretches.add(address + file.size(function));
  }

  /** Returns the symbol that describes the function at a position in the list, or -1. */
  int auxiliary(int position, Auxiliary role) {
    long reference = file.auxiliary(functions.getInt(position), role);
    return reference == 0 ? -1 : file.symbolOf(reference);
  }

  /** Appends the bytes of one of the object's symbols, and returns where they start. */
  int copy(int symbol, ByteSink out) {
    int start = out.size();
    out.put(file.bytes(), file.dataPosition(symbol), file.dataLength(symbol));
    return start;
  }
}
