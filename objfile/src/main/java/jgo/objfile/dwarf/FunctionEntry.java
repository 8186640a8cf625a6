package jgo.objfile.dwarf;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolRef;
import jgo.objfile.tool.GoRelease;

/** Encodes a function's entry, with its variables, scopes and inlined calls, and their lists. */
final class FunctionEntry {
  /** gc's entries for inlined functions have children that its calls count on, so ours differ. */
  private static final String ABSTRACT_SUFFIX = "$inlined";

  private static final int DECLARED_INLINED = 1;

  private final FunctionDescription description;
  private final Dwarf dwarf;
  private final Symbol function;
  private final FunctionInfo info;
  private final ToIntFunction<String> files;
  private final Regions regions;
  private final Fragment entry;
  private final Fragment ranges;
  private final Fragment locations;
  private final ByteSink out;
  private final Map<SymbolRef, Symbol> origins = new IdentityHashMap<>(4);

  /** The variables are in the order of their scopes, which is the order of writing. */
  private int nextVariable;

  FunctionEntry(FunctionDescription description, Symbol function, ToIntFunction<String> files) {
    this.description = description;
    this.dwarf = description.dwarf();
    this.function = function;
    this.info = Objects.requireNonNull(function.function());
    this.files = files;
    this.regions = new Regions(description, info);
    this.entry = new Fragment(dwarf, "", SymbolKind.DWARF_FUNCTION);
    this.ranges = new Fragment(dwarf, "", SymbolKind.DWARF_RANGE);
    this.locations = new Fragment(dwarf, "", SymbolKind.DWARF_LOCATION);
    this.out = entry.out;
  }

  void write(BiConsumer<Auxiliary, Symbol> attach) {
    writeHeader();
    writeChildren(0);
    attach.accept(Auxiliary.DWARF_INFO, entry.finish());
    if (!locations.isEmpty()) {
      attach.accept(Auxiliary.DWARF_LOCATIONS, locations.finish());
    }
    if (!ranges.isEmpty()) {
      attach.accept(Auxiliary.DWARF_RANGES, ranges.finish());
    }
  }

  private void writeHeader() {
    boolean wraps = info.funcId() == GoRelease.FUNC_ID_WRAPPER;
    (wraps ? Abbreviation.WRAPPER : Abbreviation.FUNCTION).open(out).putText(function.name());
    if (dwarf.isCompact()) {
      entry.functionIndex(function);
      out.putVarint(function.size());
    } else {
      entry.address(function, 0);
      entry.address(function, function.size());
    }
    out.putByte(1).putByte(LocationBuilder.FRAME_ADDRESS);
    if (!wraps) {
      out.putInt(info.files().isEmpty() ? 0 : files.applyAsInt(info.files().getFirst()));
      out.putVarint(info.startLine());
    }
    out.putByte(wraps || function.abi() != Abi.STATIC ? 1 : 0);
  }

  private void writeChildren(int region) {
    List<DebugVariable> variables = description.variables();
    for (; region < regions.firstCall && nextVariable < variables.size(); nextVariable++) {
      int home = Regions.ofScope(variables.get(nextVariable).scope());
      if (home > region) {
        break;
      } else if (home == region) {
        writeVariable(variables.get(nextVariable));
      }
    }
    for (int child = regions.firstChild(region); child != 0; child = regions.nextSibling(child)) {
      if (regions.ranges(child) instanceof IntArrayList bounds) {
        writeRegion(child, bounds);
      }
    }
    out.putByte(Abbreviation.END_OF_CHILDREN);
  }

  private void writeRegion(int region, IntArrayList bounds) {
    if (region < regions.firstCall) {
      Abbreviation.SCOPE.open(out);
      writeRanges(bounds);
    } else {
      FunctionInfo.InlinedCall call = info.inlineTree().get(region - regions.firstCall);
      Abbreviation.INLINED_CALL.open(out);
      entry.reference(origins.computeIfAbsent(call.callee(), this::origin), 0);
      writeRanges(bounds);
      out.putInt(files.applyAsInt(call.file()));
      if (dwarf.isCompact()) {
        out.putVarint(call.line());
      } else {
        out.putInt(call.line());
      }
    }
    writeChildren(region);
  }

  private void writeRanges(IntArrayList bounds) {
    ranges.openList(function, entry);
    for (int i = 0; i < bounds.size(); i += 2) {
      ranges.range(bounds.getInt(i), bounds.getInt(i + 1));
    }
    ranges.closeList();
  }

  /** Returns the entry that names an inlined function. Every object that inlines it has a copy. */
  private Symbol origin(SymbolRef callee) {
    String name = Dwarf.ENTRY_PREFIX + callee.name() + ABSTRACT_SUFFIX;
    Fragment origin = new Fragment(dwarf, name, SymbolKind.DWARF_ABSTRACT_FUNCTION);
    int line =
        callee instanceof Symbol known && known.function() instanceof FunctionInfo described
            ? described.startLine()
            : 0;
    Abbreviation.ABSTRACT_FUNCTION.open(origin.out).putText(callee.name());
    origin.out.putByte(DECLARED_INLINED).putVarint(line).putByte(1);
    origin.out.putByte(Abbreviation.END_OF_CHILDREN);
    return origin.finish().set(SymbolFlag.DUPOK);
  }

  private void writeVariable(DebugVariable variable) {
    boolean moves = !variable.spans().isEmpty();
    if (variable.role() == DebugVariable.Role.LOCAL) {
      (moves ? Abbreviation.MOVING_VARIABLE : Abbreviation.VARIABLE)
          .open(out)
          .putText(variable.name());
    } else {
      (moves ? Abbreviation.MOVING_PARAMETER : Abbreviation.PARAMETER)
          .open(out)
          .putText(variable.name());
      out.putByte(variable.role() == DebugVariable.Role.RESULT ? 1 : 0);
    }
    out.putVarint(variable.line());
    entry.type(variable.type());
    if (moves) {
      writeSpans(variable.spans());
    } else {
      out.putByte(variable.location().length).put(variable.location());
    }
  }

  private void writeSpans(List<DebugVariable.Span> spans) {
    locations.openList(function, entry);
    for (DebugVariable.Span span : spans) {
      locations.range(span.start(), span.end());
      if (dwarf.isCompact()) {
        locations.out.putVarint(span.location().length);
      } else {
        locations.out.putShort(span.location().length);
      }
      locations.out.put(span.location());
    }
    locations.closeList();
  }
}
