package jgo.objfile.goobj;

import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;

/** What debuggers are told of a symbol. It is encoded late, since it needs the files' numbers. */
@FunctionalInterface
public interface DebugInformation {
  /** Hands over the symbols that describe the owner, given each file's number in the object. */
  void encode(Symbol owner, ToIntFunction<String> files, BiConsumer<Auxiliary, Symbol> attach);
}
