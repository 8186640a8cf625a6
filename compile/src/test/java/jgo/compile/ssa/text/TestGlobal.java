package jgo.compile.ssa.text;

import java.util.Map;
import jgo.compile.ssa.Global;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** A data symbol, with the addresses that it is known to hold by offset. */
public record TestGlobal(String name, boolean isReadOnly, Map<Long, Global> addresses)
    implements Global {
  @Override
  public SymbolRef symbol() {
    return SymbolName.abi0(name);
  }

  @Override
  public @Nullable Global addressAt(long offset) {
    return addresses.get(offset);
  }

  @Override
  public boolean hasUniqueAddress() {
    return isReadOnly;
  }
}
