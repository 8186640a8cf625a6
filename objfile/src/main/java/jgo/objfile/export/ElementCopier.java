package jgo.objfile.export;

import jgo.objfile.goobj.ByteSink;

/** Copies elements out of one container by renumbering their references, without decoding them. */
final class ElementCopier {
  private final Container source;
  private final ContainerWriter target;

  /** For each of the source's elements, one more than its number in the target, or 0. */
  private final int[] copies;

  ElementCopier(Container source, ContainerWriter target) {
    this.source = source;
    this.target = target;
    this.copies = new int[source.elementCount()];
  }

  int copy(Section section, int index) {
    int element = source.ordinal(section, index);
    if (copies[element] == 0) {
      int copy =
          switch (section) {
            case STRING -> target.intern(section, source.bytes(index));
            case PACKAGE ->
                target.intern(section, renumbered(section, source.spelledPackage(index)));
            case DECLARATION -> declare(index);
            default -> target.intern(section, renumbered(section, index));
          };
      copies[element] = copy + 1;
    }
    return copies[element] - 1;
  }

  private int declare(int index) {
    ElementReader name = source.element(Section.NAME, index);
    return target.declare(
        copy(Section.PACKAGE, name.reference()),
        copy(Section.STRING, name.reference()),
        name.declarationKind(),
        copy -> {
          for (Section section : Section.OF_DECLARATION) {
            if (section != Section.NAME) {
              target.store(section, copy, renumbered(section, index));
            }
          }
        });
  }

  private byte[] renumbered(Section section, int index) {
    ElementReader element = source.element(section, index);
    int[] references = element.references();
    for (int i = 0; i < references.length; i++) {
      Section referred = Section.of(references[i]);
      references[i] = referred.reference(copy(referred, Section.index(references[i])));
    }
    ByteSink copy = ElementWriter.table(references, references.length, element.remaining());
    element.copyRemaining(copy);
    return copy.toArray();
  }
}
