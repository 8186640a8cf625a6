package jgo.compile.export;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import jgo.compile.syntax.SourceMap;
import jgo.compile.types.Deferred;
import jgo.compile.types.Entity;
import jgo.compile.types.GoPackage;
import jgo.objfile.export.Container;
import jgo.objfile.export.ElementReader;
import jgo.objfile.export.Root;
import jgo.objfile.export.Section;
import org.jspecify.annotations.Nullable;

/** The export data of one direct import. Its methods run under the importer's lock. */
final class ImportedFile implements GoPackage.Loader {
  private final Imports imports;
  private final Container container;
  private final TypeReader types;
  private final @Nullable String[] fileNames;
  private final @Nullable GoPackage[] packages;
  private final @Nullable ImportedDeclaration[] declarations;
  private final GoPackage self;

  /** The numbers of the package's own declarations, in the order of their names. */
  private final int[] members;

  ImportedFile(Imports imports, Container container) {
    this.imports = imports;
    this.container = container;
    types = new TypeReader(this, container.size(Section.TYPE));
    fileNames = new String[container.size(Section.FILE)];
    packages = new GoPackage[container.size(Section.PACKAGE)];
    declarations = new ImportedDeclaration[container.size(Section.DECLARATION)];
    ElementReader root = container.root(Root.PUBLIC);
    self = Objects.requireNonNull(pkg(root));
    members = new int[root.count()];
    for (int i = 0; i < members.length; i++) {
      members[i] = root.reference();
      root.count();
    }
  }

  @Override
  public @Nullable Entity load(String name) {
    int found = Collections.binarySearch(names(), name);
    synchronized (imports.lock()) {
      return found < 0 ? null : declaration(members[found]).entity();
    }
  }

  @Override
  public List<String> names() {
    return Lists.transform(IntArrayList.wrap(members), container::declarationName);
  }

  GoPackage self() {
    return self;
  }

  Imports imports() {
    return imports;
  }

  Container container() {
    return container;
  }

  TypeReader types() {
    return types;
  }

  Deferred later(Runnable work) {
    return new Deferred(imports.lock(), work);
  }

  int position(ElementReader in) {
    return in.bool() ? position(fileName(in), in.count(), in.count()) : SourceMap.NONE;
  }

  int position(String fileName, int line, int column) {
    return imports.sources().importPosition(fileName, line, column);
  }

  String fileName(ElementReader in) {
    int index = in.reference();
    if (fileNames[index] == null) {
      fileNames[index] = container.element(Section.FILE, index).text();
    }
    return fileNames[index];
  }

  @Nullable GoPackage pkg(ElementReader in) {
    int index = in.reference();
    if (packages[index] == null) {
      packages[index] =
          definePackage(container.element(Section.PACKAGE, container.spelledPackage(index)));
    }
    return packages[index];
  }

  private @Nullable GoPackage definePackage(ElementReader in) {
    String path = in.text();
    if (path.equals(NameWriter.UNIVERSE)) {
      return null;
    }
    GoPackage pkg = imports.knownPackage(path);
    if (pkg == null) {
      pkg = imports.addPackage(path, in.text(), container.file());
      GoPackage[] imported = new GoPackage[in.count()];
      for (int i = 0; i < imported.length; i++) {
        imported[i] = pkg(in);
      }
      pkg.setImports(List.of(imported));
    }
    return pkg;
  }

  Entity entity(ElementReader in) {
    return declaration(in.reference()).entity();
  }

  /** Returns the one object for a declaration, which may read it from another file. */
  ImportedDeclaration declaration(int index) {
    if (declarations[index] == null) {
      ElementReader in = container.element(Section.NAME, index);
      declarations[index] =
          imports.intern(
              new ImportedDeclaration(this, index, pkg(in), in.text(), in.declarationKind()));
    }
    return declarations[index];
  }
}
