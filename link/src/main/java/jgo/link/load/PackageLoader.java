package jgo.link.load;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.arch.Target;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.ObjectHeader.Import;
import jgo.objfile.goobj.ObjectHeader.Trait;
import jgo.objfile.tool.GoRelease;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;

/** Reads the main package and all that it imports, and checks that they belong together. */
public final class PackageLoader {
  private final Platform platform;
  private final PackageFinder finder;
  private final SymbolTable symbols;
  private final Map<Path, List<Unit>> byFile = new HashMap<>();
  private final Map<String, List<Unit>> byPath = new HashMap<>();
  private String headerLine = "";
  private String headerOrigin = "";

  private PackageLoader(Platform platform, PackageFinder finder, SymbolTable symbols) {
    this.platform = platform;
    this.finder = finder;
    this.symbols = symbols;
  }

  /** Returns the symbols of a program. Each package's objects come after those of its imports. */
  public static SymbolTable load(String mainFile, Platform platform, PackageFinder finder)
      throws IOException {
    SymbolTable symbols = new SymbolTable(Target.of(platform).convention().passesInRegisters());
    new PackageLoader(platform, finder, symbols).loadProgram(mainFile);
    symbols.problems().throwIfAny();
    return symbols;
  }

  private void loadProgram(String mainFile) throws IOException {
    List<Unit> main = read("main", finder.invocation().resolve(mainFile), mainFile);
    if (main.stream().noneMatch(unit -> unit.file().has(Trait.MAIN))) {
      throw new ToolException(mainFile + ": not package main");
    }
    byPath.put("main", main);
    loadImport(new Import("runtime", 0), "main");
    addAfterImports(main);
  }

  private void addAfterImports(List<Unit> units) throws IOException {
    for (Unit unit : units) {
      for (Import imported : unit.file().imports()) {
        loadImport(imported, unit.packagePath());
      }
    }
    units.forEach(symbols::add);
  }

  private void loadImport(Import imported, String importer) throws IOException {
    String path = imported.path();
    if (!byPath.containsKey(path)) {
      Path file = finder.find(path, importer).normalize();
      boolean fresh = !byFile.containsKey(file);
      if (fresh) {
        byFile.put(file, read(path, file, file.toString()));
      }
      List<Unit> units = byFile.get(file);
      if (units.isEmpty()) {
        throw new ToolException(file + ": no object code for package " + path);
      }
      byPath.put(path, units);
      symbols.namePackage(path, compiled(units));
      if (fresh) {
        addAfterImports(units);
      }
    }
    ObjectFile found = compiled(byPath.get(path)).file();
    if (imported.fingerprint() != 0 && imported.fingerprint() != found.fingerprint()) {
      throw new ToolException(
          "fingerprint mismatch: %s has %016x, import from %s expecting %016x; recompile %3$s"
              .formatted(
                  path,
                  Long.reverseBytes(found.fingerprint()),
                  importer,
                  Long.reverseBytes(imported.fingerprint())));
    }
  }

  private static Unit compiled(List<Unit> units) {
    for (Unit unit : units) {
      if (!unit.file().has(Trait.ASSEMBLY)) {
        return unit;
      }
    }
    return units.getFirst();
  }

  private List<Unit> read(String path, Path file, String shownName) throws IOException {
    PackageObjects opened;
    try {
      // Objects bear the name that messages show, so only those under their full path are shared.
      Host host = shownName.equals(file.toString()) ? finder.invocation().host() : Host.NONE;
      opened =
          host.readShared(
              file, PackageObjects.class, bytes -> PackageObjects.open(shownName, bytes));
    } catch (NoSuchFileException e) {
      throw new ToolException("cannot open file " + shownName + ": no such file or directory", e);
    }
    return opened.objects().stream().map(object -> admit(path, object)).toList();
  }

  private Unit admit(String path, ObjectFile file) {
    checkHeader(file);
    if (file.has(Trait.UNLINKABLE)) {
      throw new ToolException(
          file.origin()
              + ": unlinkable object (from package "
              + path
              + ") - compiler requires -p flag");
    }
    return new Unit(path, file);
  }

  /** The first object must be for our platform and release; it sets the rest for the others. */
  private void checkHeader(ObjectFile file) {
    String line = file.headerLine();
    if (headerLine.isEmpty()) {
      String own = GoRelease.objectHeader(platform);
      String essentials = own.substring(0, own.indexOf(GoRelease.VERSION)) + GoRelease.VERSION;
      headerLine = line.startsWith(essentials + " ") ? line : own;
      headerOrigin = headerLine.equals(own) ? "" : ", as in " + file.origin();
    }
    if (!line.equals(headerLine)) {
      throw new ToolException(
          "%s: linked object header mismatch:\nhave \"%s\"\nwant \"%s\"%s"
              .formatted(file.origin(), line, headerLine, headerOrigin));
    }
  }
}
