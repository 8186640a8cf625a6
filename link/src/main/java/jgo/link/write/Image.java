package jgo.link.write;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import jgo.arch.relocation.LinkTarget;
import jgo.arch.relocation.LinkTarget.Outcome;
import jgo.link.layout.Layout;
import jgo.link.layout.Placement;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.link.runtime.FipsInfo;
import jgo.objfile.goobj.Bytes;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** Copies a program's symbols into the bytes of its file, and applies their relocations. */
public final class Image {
  /** Fills the slots of an itab whose methods were removed. */
  private static final SymbolName UNREACHABLE = SymbolName.internal("runtime.unreachableMethod");

  /** The functions that take the place of removed targets, and so must always be kept. */
  public static final List<SymbolName> STAND_INS = List.of(UNREACHABLE, Placement.NOTHING);

  /** The offset that tells the runtime that a method was removed. */
  private static final int REMOVED = -1;

  private final SymbolTable symbols;
  private final Layout layout;
  private final LinkTarget architecture;
  private final Addresses addresses;
  private final byte[] bytes;
  private final @Nullable Loader loader;
  private final int unreachable;
  private final int nothing;

  /** Prepares to fill the bytes. The loader is null if the program loads at a fixed address. */
  Image(Program program, Addresses addresses, byte[] bytes, @Nullable Loader loader) {
    this.symbols = program.symbols();
    this.layout = program.layout();
    this.architecture = program.target();
    this.addresses = addresses;
    this.bytes = bytes;
    this.loader = loader;
    this.unreachable = symbols.find(UNREACHABLE);
    this.nothing = symbols.find(Placement.NOTHING);
  }

  void fill() {
    int text = addresses.position(Section.TEXT);
    Arrays.fill(bytes, text, text + layout.size(Section.TEXT), architecture.codePadding());
    for (Section section : Section.values()) {
      IntList members = layout.members(section);
      for (int i = 0; !section.isZeroed() && i < members.size(); i++) {
        write(members.getInt(i));
      }
    }
    symbols.problems().throwIfAny();
    if (layout.section(symbols.find(FipsInfo.NAME)) != null) {
      FipsInfo.seal(bytes, name -> addresses.position(symbols.find(name)));
    }
  }

  private void write(int symbol) {
    Unit unit = symbols.unit(symbol);
    ObjectFile file = unit.file();
    int index = symbols.index(symbol);
    int size = file.size(index);
    int position = addresses.position(symbol);
    long address = addresses.address(symbol);
    int length = file.dataLength(index);
    if (length < 0 || length > size) {
      throw file.corrupt();
    }
    System.arraycopy(file.bytes(), file.dataPosition(index), bytes, position, length);
    for (int r = file.firstRelocation(index), end = file.firstRelocation(index + 1); r < end; r++) {
      int offset = file.relocationOffset(r);
      int width = file.relocationSize(r);
      if (width == 0) {
        continue;
      }
      if (offset < 0 || offset > size - width) {
        throw file.corrupt();
      }
      Outcome outcome = apply(symbol, r, position + offset, address + offset);
      if (outcome != Outcome.APPLIED) {
        symbols.problems().add(describe(symbol, r, outcome));
      }
    }
  }

  private Outcome apply(int symbol, int relocation, int at, long place) {
    Unit unit = symbols.unit(symbol);
    RelocationType type = RelocationType.of(unit.file().relocationCode(relocation));
    if (type == null) {
      return Outcome.UNSUPPORTED;
    }
    int width = unit.file().relocationSize(relocation);
    long addend = unit.file().relocationAddend(relocation);
    int target = symbols.target(unit, relocation);
    Section section = layout.section(target);
    if (type == RelocationType.ADDROFF || type == RelocationType.METHODOFF) {
      long absent = type == RelocationType.METHODOFF ? REMOVED : 0;
      return put(at, width, section == null ? absent : offset(target, section) + addend);
    }
    if (target != 0 && section == null) {
      target = type == RelocationType.ADDR ? unreachable : nothing;
      if (target == 0) {
        return Outcome.UNSUPPORTED;
      }
    }
    addend = architecture.isDirectCall(type) ? architecture.callOffset(addend) : addend;
    long value = (target == 0 ? 0 : addresses.address(target)) + addend;
    if (type == RelocationType.ADDR
        && loader != null
        && target != 0
        && (width != architecture.pointerSize() || !loader.adjusts(layout.section(symbol)))) {
      return Outcome.UNSUPPORTED;
    }
    if (section == Section.STUBS && !architecture.isDirectCall(type)) {
      return addend == 0
          ? loader.reach(target, type, bytes, at, width, place)
          : Outcome.UNSUPPORTED;
    }
    if (type != RelocationType.ADDR) {
      Outcome outcome = architecture.apply(type, bytes, at, width, place, value);
      int trampoline =
          outcome == Outcome.OUT_OF_RANGE && architecture.isDirectCall(type)
              ? layout.trampolines().find(symbol, target, addend)
              : 0;

      return trampoline == 0
          ? outcome
          : architecture.apply(type, bytes, at, width, place, addresses.address(trampoline));
    }
    if (loader != null && target != 0) {
      loader.rebase(place, value);
    }
    return put(at, width, value);
  }

  /** Code is counted from the start of text; types, names and masks from the start of rodata. */
  private long offset(int target, Section section) {
    return addresses.address(target)
        - addresses.address(section == Section.TEXT ? Section.TEXT : Section.RODATA);
  }

  private Outcome put(int at, int width, long value) {
    Bytes.put(bytes, at, width, value);
    return width < Long.BYTES && value != (int) value ? Outcome.OUT_OF_RANGE : Outcome.APPLIED;
  }

  private String describe(int symbol, int relocation, Outcome outcome) {
    int code = symbols.file(symbol).relocationCode(relocation);
    RelocationType type = RelocationType.of(code);
    int target = symbols.target(symbols.unit(symbol), relocation);
    String what =
        "%s: relocation %s%s"
            .formatted(
                symbols.name(symbol),
                type == null ? code : "R_" + type,
                target == 0 ? "" : " to " + symbols.name(target));
    if (outcome == Outcome.OUT_OF_RANGE) {
      return what + " is out of range";
    } else if (outcome == Outcome.MISALIGNED) {
      return what + " is not aligned for its instruction";
    }
    return type == RelocationType.ADDR && loader != null
        ? what + " is not position-independent; build the package with -shared"
        : what + " is not supported";
  }
}
