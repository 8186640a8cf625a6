package jgo.link.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.tool.GoRelease;

/** The record from which {@code go version -m} reads the release and the modules. */
public final class BuildInfo {
  private static final String MAGIC = "\377 Go buildinf:";
  private static final int STRINGS_FOLLOW = 2;
  private static final int HEADER_SIZE = 32;
  private static final int ALIGNMENT = 16;

  private BuildInfo() {}

  public static Symbol symbol(int pointerSize, byte[] moduleInfo) {
    byte[] version = GoRelease.VERSION.getBytes(UTF_8);
    ByteSink record = new ByteSink().put(MAGIC.getBytes(ISO_8859_1));
    record.putByte(pointerSize).putByte(STRINGS_FOLLOW).align(HEADER_SIZE);
    record.putVarint(version.length).put(version).putVarint(moduleInfo.length).put(moduleInfo);
    return new Symbol("go:buildinfo", Abi.ABI0, SymbolKind.NOPTR_DATA)
        .setAlignment(ALIGNMENT)
        .setData(record.align(ALIGNMENT).toArray());
  }
}
