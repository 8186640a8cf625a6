package jgo.nm.api;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import jgo.objfile.archive.Archive;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.elf.ElfFile;
import jgo.objfile.export.ExportFile;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;

/** What a package exports: constants, variables, functions, and then each type with its methods. */
public record Api(String packageName, List<Declaration> declarations) {
  private static final String GCCGO_SECTION = ".go_export";
  private static final int MAGIC_SIZE = 16;

  /** The kinds of declaration, in the order in which they are listed. */
  public enum Kind {
    CONST,
    VAR,
    FUNC,
    TYPE,
    METHOD
  }

  /** One declaration. A method's name is {@code Type.Method}. */
  public record Declaration(Kind kind, String name, String text) {}

  public Api {
    Comparator<Declaration> order =
        Comparator.comparing((Declaration each) -> each.kind == Kind.METHOD ? Kind.TYPE : each.kind)
            .thenComparing(Declaration::name);
    declarations = declarations.stream().sorted(order).toList();
  }

  /** Reads the export data of a file, and as little else as its format allows. */
  public static Api read(String name, Path file) throws IOException {
    try {
      if (Archive.readFirst(file, Archive.EXPORT_DATA) instanceof byte[] member) {
        return UnifiedApi.read(ExportFile.ofAnyCompiler(name, member));
      }
      return read(name, ToolFiles.map(file));
    } catch (IndexOutOfBoundsException
        | IllegalArgumentException
        | ArithmeticException
        | NegativeArraySizeException
        | StackOverflowError _) {
      throw ExportFile.damaged(name);
    }
  }

  /** Returns the declarations as Go source. */
  public String text() {
    StringBuilder text = new StringBuilder("package " + packageName + "\n");
    Kind previous = null;
    for (Declaration declaration : declarations) {
      boolean startsGroup =
          declaration.kind == Kind.TYPE
              || declaration.kind != previous && declaration.kind != Kind.METHOD;
      text.append(startsGroup ? "\n" : "").append(declaration.text).append('\n');
      previous = declaration.kind;
    }
    return text.toString();
  }

  private static Api read(String name, ByteBuffer file) {
    Member start = new Member("", copy(file.slice(0, Math.min(file.limit(), MAGIC_SIZE))));
    if (ObjectFile.hasGoHeader(start)) {
      return UnifiedApi.read(ExportFile.ofAnyCompiler(name, copy(file)));
    }
    byte[] text = gccgoText(name, file, start);
    if (!GccgoApi.recognizes(text)) {
      throw new ToolException(name + ": no Go export data");
    }
    return GccgoApi.read(text);
  }

  /** gccgo's data is a section of an object, which may be in a library, or a file of its own. */
  private static byte[] gccgoText(String name, ByteBuffer file, Member start) {
    if (ElfFile.isElf(start)) {
      return section(new ElfFile(name, file));
    }
    if (!Archive.isArchive(start.bytes())) {
      return GccgoApi.recognizes(start.bytes()) ? copy(file) : new byte[0];
    }
    return Archive.read(name, copy(file)).stream()
        .filter(ElfFile::isElf)
        .map(member -> section(new ElfFile(name, member)))
        .filter(text -> text.length > 0)
        .findFirst()
        .orElse(new byte[0]);
  }

  private static byte[] section(ElfFile elf) {
    return elf.sections().stream()
        .filter(section -> section.name().equals(GCCGO_SECTION))
        .findFirst()
        .map(elf::contents)
        .orElse(new byte[0]);
  }

  private static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.limit()];
    buffer.get(0, bytes);
    return bytes;
  }
}
