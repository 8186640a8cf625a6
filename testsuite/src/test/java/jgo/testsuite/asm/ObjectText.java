package jgo.testsuite.asm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import jgo.objfile.archive.Archive;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.Builtins;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.ObjectHeader;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.StoredFunction;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolName;

/** Describes all that matters of an object, a fact to a line, so that two can be compared. */
final class ObjectText {
  private final ObjectFile object;
  private final Set<String> lines = new TreeSet<>();

  private final int quantum;

  private ObjectText(ObjectFile object) {
    this.quantum = object.headerLine().contains(" arm") ? Integer.BYTES : 1;
    this.object = object;
  }

  static Set<String> of(Path file) throws IOException {
    ObjectFile object =
        new ObjectFile(file.toString(), new Archive.Member("", Files.readAllBytes(file)));
    ObjectText text = new ObjectText(object);
    text.lines.add(object.headerLine() + " shared=" + object.has(ObjectHeader.Trait.SHARED));
    for (int symbol = 0; symbol < object.definitionCount(); symbol++) {
      boolean debugging = object.kind(symbol).name().startsWith("DWARF");
      if (!object.name(symbol).isEmpty() && !debugging && !text.isContentAddressed(symbol)) {
        text.describe(symbol);
      }
    }
    return text.lines;
  }

  private boolean isContentAddressed(int symbol) {
    return symbol >= object.firstContentAddressed() && symbol < object.firstNamed();
  }

  private void describe(int symbol) {
    String name = name(symbol);
    List<SymbolFlag> flags =
        Stream.of(SymbolFlag.values()).filter(flag -> object.has(symbol, flag)).toList();
    lines.add(
        "%s %s %s size=%d align=%d"
            .formatted(
                name, object.kind(symbol), flags, object.size(symbol), object.alignment(symbol)));
    for (int i = object.firstRelocation(symbol); i < object.firstRelocation(symbol + 1); i++) {
      lines.add(
          "%s rel %d+%d type=%d %s%+d"
              .formatted(
                  name,
                  object.relocationOffset(i),
                  object.relocationSize(i),
                  object.relocationCode(i),
                  target(object.relocationReference(i)),
                  object.relocationAddend(i)));
    }
    StoredFunction function = StoredFunction.of(object, symbol);
    if (function == null) {
      lines.add(
          name + " data " + hex(symbol, 0, object.dataLength(symbol)).replaceFirst("(00)+$", ""));
      return;
    }
    lines.add(
        "%s args=%d locals=%d id=%d flags=%d line=%d"
            .formatted(
                name,
                function.args(),
                function.locals(),
                function.funcId(),
                function.flags(),
                function.startLine()));
    for (PcTable.Runs runs = runs(object.auxiliary(symbol, Auxiliary.PCLINE)); runs.next(); ) {
      lines.add(
          "%s line %d: %s"
              .formatted(
                  name, runs.value(), hex(symbol, runs.start() * quantum, runs.end() * quantum)));
    }
    for (Auxiliary role :
        List.of(
            Auxiliary.FUNCDATA,
            Auxiliary.PCSP,
            Auxiliary.PCFILE,
            Auxiliary.PCLINE,
            Auxiliary.PCINLINE,
            Auxiliary.PCDATA)) {
      List<String> entries = new ArrayList<>();
      for (int i = object.firstAuxiliary(symbol); i < object.firstAuxiliary(symbol + 1); i++) {
        if (object.hasRole(i, role)) {
          long reference = object.auxiliaryReference(i);
          entries.add(role == Auxiliary.FUNCDATA ? target(reference) : table(reference, role));
        }
      }
      entries.removeIf(entry -> object.size(symbol) == 0 && entry.isEmpty());
      lines.add(name + " " + role + " " + entries);
    }
  }

  private PcTable.Runs runs(long reference) {
    int table = reference == 0 ? -1 : object.symbolOf(reference);
    return table < 0
        ? new PcTable.Runs(new byte[0], 0, 0)
        : new PcTable.Runs(object.bytes(), object.dataPosition(table), object.dataLength(table));
  }

  private String table(long reference, Auxiliary role) {
    StringBuilder text = new StringBuilder();
    for (PcTable.Runs runs = runs(reference); runs.next(); ) {
      if (runs.end() > runs.start()) {
        text.append(role == Auxiliary.PCFILE ? object.file(runs.value()) : runs.value())
            .append('<')
            .append(runs.end())
            .append(' ');
      }
    }
    return text.toString();
  }

  private String target(long reference) {
    if (reference == 0) {
      return "none";
    } else if (ObjectFile.isBuiltin(reference)) {
      SymbolName builtin = Builtins.NAMES.get(ObjectFile.indexOf(reference));
      return builtin.name() + "<" + shown(builtin.abi()) + ">";
    }
    int symbol = object.symbolOf(reference);
    return isContentAddressed(symbol)
        ? "bytes " + hex(symbol, 0, object.dataLength(symbol))
        : name(symbol);
  }

  private String name(int symbol) {
    return object.name(symbol) + "<" + shown(object.abi(symbol)) + ">";
  }

  /** Where there is only one calling convention, both ABIs name the same function. */
  private Abi shown(Abi abi) {
    return abi == Abi.INTERNAL && !object.headerLine().contains("regabiwrappers") ? Abi.ABI0 : abi;
  }

  private String hex(int symbol, int start, int end) {
    int position = object.dataPosition(symbol);
    return HexFormat.of().formatHex(object.bytes(), position + start, position + end);
  }
}
