package jgo.driver.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jgo.objfile.archive.Archive;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolFiles;
import jgo.objfile.tool.ToolRunner;

/** The pack tool: a small ar that knows Go's archives. */
final class Pack implements Tool {
  @Override
  public int run(Invocation invocation) {
    List<String> arguments = invocation.arguments();
    // The compatibility spelling "grc" means c.
    String letters = arguments.isEmpty() ? "" : arguments.getFirst().replace("grc", "c");
    String operation = letters.replaceFirst("v", "");
    if (arguments.size() < 2 || operation.length() != 1 || !"cprtx".contains(operation)) {
      invocation.err().println("usage: pack op file.a [name...]");
      invocation.err().println("op is one of c, p, r, t and x, optionally followed by v");
      invocation
          .err()
          .println("example:\n  # Add an object to an archive.\n  jgo tool pack r calc.a sum.o");
      return 2;
    }
    Job job =
        new Job(
            invocation,
            arguments.get(1),
            arguments.subList(2, arguments.size()),
            letters.contains("v"));
    return ToolRunner.run(
        "pack",
        invocation,
        () -> {
          switch (operation) {
            case "c" -> job.create();
            case "r" -> job.append();
            default -> job.read(operation);
          }
          return 0;
        });
  }

  private record Job(Invocation invocation, String archive, List<String> names, boolean verbose) {
    /** The export data of the first compiled package among the files becomes the archive's. */
    void create() throws IOException {
      List<Member> members = new ArrayList<>();
      for (String name : names) {
        if (members.isEmpty()) {
          compilerMember(name, Archive.EXPORT_DATA).ifPresent(members::add);
        }
      }
      addAndWrite(members);
    }

    void append() throws IOException {
      addAndWrite(
          new ArrayList<>(Files.exists(invocation.resolve(archive)) ? members() : List.of()));
    }

    private void addAndWrite(List<Member> members) throws IOException {
      for (String name : names) {
        if (verbose) {
          invocation.out().println(name);
        }
        Path file = invocation.resolve(name);
        Optional<Member> object = compilerMember(name, Archive.GO_OBJECT);
        byte[] contents = object.isPresent() ? object.get().contents() : ToolFiles.read(file);
        members.add(new Member(file.getFileName().toString(), contents));
      }
      ToolFiles.write(invocation.resolve(archive), Archive.write(members));
    }

    /** Returns one member of a file, if the file is the compiler's output. */
    private Optional<Member> compilerMember(String name, String wanted) throws IOException {
      byte[] bytes = ToolFiles.read(invocation.resolve(name));
      List<Member> inner = Archive.isArchive(bytes) ? Archive.read(name, bytes) : List.of();
      List<String> innerNames = inner.stream().map(Member::name).toList();
      return innerNames.equals(List.of(Archive.EXPORT_DATA, Archive.GO_OBJECT))
          ? Optional.of(inner.get(innerNames.indexOf(wanted)))
          : Optional.empty();
    }

    void read(String operation) throws IOException {
      List<String> missing = new ArrayList<>(names);
      for (Member member : members()) {
        if (!names.isEmpty() && !missing.remove(member.name())) {
          continue;
        }
        if (operation.equals("t") && verbose) {
          invocation.out().printf("%12d %s%n", member.size(), member.name());
        } else if (operation.equals("t") || verbose) {
          invocation.out().println(member.name());
        }
        if (operation.equals("p")) {
          invocation.out().write(member.bytes(), member.offset(), member.size());
        } else if (operation.equals("x")) {
          extract(member);
        }
      }
      if (!missing.isEmpty()) {
        throw new ToolException("file \"" + missing.getFirst() + "\" not in archive");
      }
    }

    private void extract(Member member) throws IOException {
      if (member.name().contains("/")) {
        throw new ToolException(archive + ": invalid member name \"" + member.name() + "\"");
      }
      ToolFiles.write(invocation.resolve(member.name()), member.contents());
    }

    private List<Member> members() throws IOException {
      return Archive.read(archive, ToolFiles.read(invocation.resolve(archive)));
    }
  }
}
