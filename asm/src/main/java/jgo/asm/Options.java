package jgo.asm;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The assembler's flags. */
final class Options {
  @Option(
      names = "-D",
      paramLabel = "name[=value]",
      description = "predefine a macro; may be repeated")
  List<String> definitions = new ArrayList<>();

  @Option(
      names = "-I",
      paramLabel = "folder",
      description = "look for #include files here; may be repeated")
  List<String> includeFolders = new ArrayList<>();

  @Option(names = "-S", description = "print the assembly and machine code")
  boolean listing;

  @Option(names = "-e", description = "report every error, not only the first ten")
  boolean allErrors;

  @Option(names = "-gensymabis", description = "write the ABIs of symbols instead of an object")
  boolean symbolAbis;

  @Option(names = "-o", paramLabel = "file", description = "output file; x.o for x.s by default")
  String output = "";

  @Option(
      names = "-p",
      paramLabel = "path",
      description = "import path of the package; main by default")
  String packagePath = "main";

  @Option(names = "-shared", description = "generate code for a position-independent program")
  boolean shared;

  @Option(names = "-std", description = "the package is part of the standard library")
  boolean standard;

  @Option(
      names = "-trimpath",
      paramLabel = "rules",
      description = "remove or replace prefixes of recorded file names")
  String trimPath = "";

  /** The rest exist so that the go command's uses of them get a clear refusal. */
  @Option(
      names = {"-dynlink", "-linkshared"},
      hidden = true)
  boolean sharedLibraries;

  @Option(names = "-spectre", hidden = true)
  String spectre = "";
}
