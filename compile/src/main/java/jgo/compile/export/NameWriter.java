package jgo.compile.export;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import jgo.compile.syntax.Position;
import jgo.compile.syntax.SourceMap;
import jgo.compile.types.Entity;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Universe;
import jgo.objfile.export.ContainerWriter;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Section;
import org.jspecify.annotations.Nullable;

/** Writes positions, packages and the names that belong to packages. */
final class NameWriter {
  /** The path that stands for the universe. */
  static final String UNIVERSE = "builtin";

  private final ContainerWriter container;
  private final SourceMap sources;
  private final UnaryOperator<String> ownFileName;
  private final Map<@Nullable GoPackage, Integer> packages = new IdentityHashMap<>();
  private final Map<String, Integer> ownFiles = new HashMap<>();
  private final Map<String, Integer> importedFiles = new HashMap<>();

  NameWriter(
      ContainerWriter container,
      GoPackage self,
      SourceMap sources,
      UnaryOperator<String> ownFileName) {
    this.container = container;
    this.sources = sources;
    this.ownFileName = ownFileName;
    packages.put(self, container.ownPackage(self.name(), pkg(self)));
  }

  Position resolve(int position) {
    return sources.resolve(position);
  }

  /** Returns the number of the file that a position resolved to. */
  int file(int position, Position place) {
    boolean own = position > SourceMap.NONE;
    Map<String, Integer> files = own ? ownFiles : importedFiles;
    Integer index = files.get(place.file());
    if (index == null) {
      String name = own ? ownFileName.apply(place.file()) : place.file();
      // The flag says that no line directive is involved: positions are already adjusted.
      index = container.element().text(name).bool(true).intern(Section.FILE);
      files.put(place.file(), index);
    }
    return index;
  }

  void position(ElementWriter out, int position) {
    out.bool(position != SourceMap.NONE);
    if (position != SourceMap.NONE) {
      Position place = resolve(position);
      out.reference(Section.FILE, file(position, place));
      out.unsigned(place.line()).unsigned(place.column());
    }
  }

  void name(ElementWriter out, @Nullable GoPackage pkg, String name) {
    out.reference(Section.PACKAGE, pkg(pkg)).text(name);
  }

  /** Writes where an entity is declared, and its name. */
  void declared(ElementWriter out, Entity entity) {
    position(out, entity.position());
    name(out, entity.pkg(), entity.name());
  }

  int pkg(@Nullable GoPackage pkg) {
    Integer index = packages.get(pkg);
    if (index == null) {
      ElementWriter out = container.element().text(pkg == null ? UNIVERSE : pkg.path());
      if (pkg != null && pkg != Universe.UNSAFE) {
        out.text(pkg.name()).unsigned(pkg.imports().size());
        for (GoPackage imported : pkg.imports()) {
          out.reference(Section.PACKAGE, pkg(imported));
        }
      }
      index = out.intern(Section.PACKAGE);
      packages.put(pkg, index);
    }
    return index;
  }
}
