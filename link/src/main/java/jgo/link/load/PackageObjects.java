package jgo.link.load;

import java.util.List;
import jgo.objfile.archive.Archive;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.tool.ToolException;

/** The objects of one package's file, opened and checked. Many links may share them. */
record PackageObjects(List<ObjectFile> objects) {
  /** Opens an archive or a bare object. */
  static PackageObjects open(String shownName, byte[] bytes) {
    if (!Archive.isArchive(bytes)) {
      return new PackageObjects(List.of(open(shownName, new Member("", bytes))));
    }
    return new PackageObjects(
        Archive.read(shownName, bytes).stream()
            .filter(PackageObjects::holdsCode)
            .map(member -> open(shownName + "(" + member.name() + ")", member))
            .toList());
  }

  private static ObjectFile open(String origin, Member member) {
    if (!ObjectFile.hasGoHeader(member)) {
      String hint = member.name().isEmpty() ? "" : " (C objects cannot be linked)";
      throw new ToolException(origin + ": not a Go object file" + hint);
    }
    return new ObjectFile(origin, member);
  }

  /** Build systems may keep notes of their own in an archive, under other names than code has. */
  private static boolean holdsCode(Member member) {
    String name = member.name();
    return !name.equals(Archive.EXPORT_DATA)
        && (ObjectFile.hasGoHeader(member) || name.endsWith(".o") || name.endsWith(".syso"));
  }
}
