package jgo.compile.symbols;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import jgo.compile.types.Field;
import jgo.compile.types.Function;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import org.jspecify.annotations.Nullable;

/** The names inside descriptors: a flag byte, the text, perhaps a tag, perhaps a package. */
final class ReflectedNames {
  private static final int EXPORTED = 1;
  private static final int HAS_TAG = 2;
  private static final int HAS_PACKAGE = 4;
  private static final int EMBEDDED = 8;

  private record Key(String text, int flags, String tag, String packagePath) {}

  private final Map<Key, Symbol> known = new HashMap<>();

  Symbol plain(String text, boolean exported) {
    return symbol(new Key(text, exported ? EXPORTED : 0, "", ""));
  }

  Symbol packagePath(String path) {
    return plain(path, false);
  }

  Symbol field(Field field) {
    int flags =
        (field.isExported() ? EXPORTED : 0)
            | (field.tag().isEmpty() ? 0 : HAS_TAG)
            | (field.embedded() ? EMBEDDED : 0);
    return symbol(new Key(field.name(), flags, field.tag(), ""));
  }

  /** A method's name says what its package is only if that matters and is not its type's. */
  Symbol method(Function method, @Nullable String typePackage) {
    if (method.isExported() || method.pkg().path().equals(typePackage)) {
      return plain(method.name(), method.isExported());
    }
    return symbol(new Key(method.name(), HAS_PACKAGE, "", method.pkg().path()));
  }

  private Symbol symbol(Key key) {
    Symbol symbol = known.get(key);
    if (symbol == null) {
      symbol = encode(key);
      known.put(key, symbol);
    }
    return symbol;
  }

  private Symbol encode(Key key) {
    byte[] text = key.text.getBytes(StandardCharsets.UTF_8);
    ByteSink bytes = new ByteSink().putByte(key.flags).putVarint(text.length).put(text);
    if (!key.tag.isEmpty()) {
      bytes.putVarint(key.tag.length()).put(key.tag.getBytes(StandardCharsets.ISO_8859_1));
    }
    Symbol symbol = Symbol.contentAddressed("type:.namedata.", bytes.toArray(), 1);
    if (!key.packagePath.isEmpty()) {
      symbol.putOffset(bytes.size(), RelocationType.ADDROFF, packagePath(key.packagePath));
    }
    return symbol;
  }
}
