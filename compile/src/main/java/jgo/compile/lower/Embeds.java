package jgo.compile.lower;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import jgo.compile.constant.StringConstant;
import jgo.compile.ssa.Global;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Slice;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** Fills the variables that have {@code go:embed} directives. */
public final class Embeds {
  /** The files that the build found for the patterns. */
  public interface Source {
    /** Returns the slash-separated names that a pattern matches, or null if it is unknown. */
    @Nullable List<String> match(String pattern);

    byte[] read(String name);
  }

  private static final int HASH_SIZE = 16;

  private final Functions functions;
  private final StaticData data;
  private final Source source;
  private final int word;

  Embeds(Functions functions, StaticData data, Source source) {
    this.functions = functions;
    this.data = data;
    this.source = source;
    this.word = functions.wordSize();
  }

  void fill(Variable variable, List<String> patterns) {
    Set<String> names = new TreeSet<>(Embeds::compare);
    for (String pattern : patterns) {
      List<String> matched = source.match(pattern);
      if (matched == null) {
        fail(variable, "invalid go:embed: build system did not map pattern: " + pattern);
        return;
      }
      names.addAll(matched);
    }
    Symbol symbol = data.symbolOf(variable);
    Shape shape = functions.symbols().shapes().of(variable.type());
    if (shape.type() instanceof Named named
        && named.name().equals("FS")
        && named.pkg().path().equals("embed")) {
      symbol.putAddress(0, word, fileSystem(symbol.name(), names), 0);
    } else if (!shape.basic().isString()
        && !(shape.underlying() instanceof Slice && shape.element().basic() == Basic.UINT8)) {
      fail(variable, "go:embed cannot apply to var of type " + shape);
    } else if (names.size() != 1) {
      fail(variable, "invalid go:embed: multiple files for type " + shape);
    } else if (shape.basic().isString()) {
      putString(symbol, 0, source.read(names.iterator().next()));
    } else {
      byte[] contents = source.read(names.iterator().next());
      Symbol array = data.symbolOf(data.hidden(new Array(contents.length, Basic.UINT8)));
      putSlice(symbol, array.setData(contents).symbolName(), 0, contents.length);
    }
  }

  /** Returns a slice header followed by its entries: a name, contents and a hash each. */
  private Symbol fileSystem(String variable, Set<String> names) {
    for (String name : List.copyOf(names)) {
      for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
        names.add(name.substring(0, slash + 1));
      }
    }
    Symbol files = new Symbol(variable + ".files", Abi.STATIC, SymbolKind.RODATA);
    putSlice(files, files.symbolName(), 3 * word, names.size());
    int at = 3 * word;
    for (String name : names) {
      putString(files, at, name.getBytes(StandardCharsets.UTF_8));
      if (!name.endsWith("/")) {
        byte[] contents = source.read(name);
        putString(files, at + 2 * word, contents);
        byte[] hash = Hashing.sha256().hashBytes(contents).asBytes();
        files.putBytes(at + 4 * word, Arrays.copyOf(hash, HASH_SIZE));
      }
      at += 4 * word + HASH_SIZE;
    }
    return files.setSize(at).setAlignment(word);
  }

  /** Orders entries by their folder, and then by their own name. */
  private static int compare(String left, String right) {
    String[] first = split(left);
    String[] second = split(right);
    int folders = Names.compare(first[0], second[0]);
    return folders != 0 ? folders : Names.compare(first[1], second[1]);
  }

  private static String[] split(String entry) {
    String name = entry.endsWith("/") ? entry.substring(0, entry.length() - 1) : entry;
    int slash = name.lastIndexOf('/');
    return new String[] {slash < 0 ? "." : name.substring(0, slash), name.substring(slash + 1)};
  }

  private void putString(Symbol symbol, int offset, byte[] bytes) {
    Global text = functions.symbols().string(StringConstant.of(bytes).bytes());
    symbol.putAddress(offset, word, text.symbol(), 0).putInteger(offset + word, word, bytes.length);
  }

  private void putSlice(Symbol symbol, SymbolRef array, int start, int length) {
    symbol.putAddress(0, word, array, start);
    symbol.putInteger(word, word, length).putInteger(2 * word, word, length);
  }

  private void fail(Variable variable, String message) {
    functions.error(variable.position(), message);
  }
}
