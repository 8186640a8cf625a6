package jgo.compile.ssa.text;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Procedure;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** A function of a {@link TestProgram}. */
public final class TestFunction implements Callee {
  private final TestProgram program;
  private final String name;
  private final int line;
  private final CallSignature signature;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private @Nullable Captures captures;
  private boolean keepsNothing;
  final List<String> body = new ArrayList<>();

  /** Reads {@code func NAME SIGNATURE [trait | noescape | captures(ptr&;i64)]...}. */
  TestFunction(TestProgram program, String header, int line) {
    String[] words = header.split(" +");
    this.program = program;
    this.name = words[1];
    this.line = line;
    this.signature = IrParser.signature(words[2]);
    for (String word : List.of(words).subList(3, words.length)) {
      if (word.startsWith("captures(")) {
        captures = IrParser.captures(word.substring("captures(".length(), word.length() - 1));
      } else if (word.equals("noescape")) {
        keepsNothing = true;
      } else {
        traits.add(Trait.valueOf(word.toUpperCase(Locale.ROOT)));
      }
    }
  }

  @Override
  public SymbolName symbol() {
    return SymbolName.internal(name);
  }

  @Override
  public String displayName() {
    return name;
  }

  @Override
  public int position() {
    return line;
  }

  @Override
  public CallSignature signature() {
    return signature;
  }

  @Override
  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public @Nullable Captures captures() {
    return captures;
  }

  @Override
  public @Nullable FunctionSummary knownSummary() {
    if (body.stream().anyMatch(text -> !text.isBlank())) {
      return null;
    }
    return keepsNothing ? FunctionSummary.writing(signature) : FunctionSummary.leaking(signature);
  }

  @Override
  public Procedure lower() {
    return new IrParser(program, this).parse();
  }
}
