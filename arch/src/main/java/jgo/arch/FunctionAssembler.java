package jgo.arch;

import jgo.objfile.dwarf.FunctionDescription;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/**
 * Turns functions into text symbols. It keeps no state, so threads may share one.
 *
 * @param shared whether {@code -shared} was given
 */
public record FunctionAssembler(Target target, boolean shared) {
  /**
   * Assembles a function, once. Afterwards its labels know their offsets.
   *
   * @throws AssemblyException if an instruction is invalid
   */
  public AssembledFunction assemble(FunctionBody body) {
    FramedCode framed = target.frame(body, shared);
    MachineCode code = target.encode(framed);
    Symbol symbol = new Symbol(body.name(), SymbolKind.TEXT);
    symbol.setData(code.bytes()).setAlignment(code.alignment());
    symbol.relocations().addAll(body.markers());
    symbol.relocations().addAll(code.relocations());
    for (TextFlag flag : framed.flags()) {
      SymbolFlag symbolFlag = symbolFlag(flag);
      if (symbolFlag != null) {
        symbol.set(symbolFlag);
      }
    }
    FunctionInfo info = describe(body, framed);
    new PcTables(info, target.instructionAlignment()).record(framed, code.offsets());
    symbol.setDebugging(new FunctionDescription(target.dwarf(), target.instructionAlignment()));
    return new AssembledFunction(symbol.setFunction(info), info, body.start(), framed, code);
  }

  private static FunctionInfo describe(FunctionBody body, FramedCode framed) {
    boolean wrapper = body.has(TextFlag.WRAPPER) || body.has(TextFlag.ABIWRAPPER);
    FunctionInfo info =
        new FunctionInfo()
            .setArgs(body.argumentSize())
            .setLocals(framed.frameSize())
            .setStartLine(body.start().line())
            .setFuncId(wrapper ? GoRelease.FUNC_ID_WRAPPER : GoRelease.funcId(body.name().name()))
            .setFlags(
                (body.has(TextFlag.TOPFRAME) ? FunctionInfo.TOP_FRAME : 0)
                    | (body.has(TextFlag.ASSEMBLY) ? FunctionInfo.ASSEMBLY : 0)
                    | (framed.writesStackPointer() ? FunctionInfo.SP_WRITE : 0));
    for (FunctionBody.InlinedCall inlined : body.inlinedCalls()) {
      Position call = inlined.call();
      info.inlineTree()
          .add(
              new FunctionInfo.InlinedCall(
                  call.inlineIndex(),
                  call.file(),
                  call.line(),
                  inlined.callee(),
                  inlined.parentPc().offset()));
    }
    return info;
  }

  private static @Nullable SymbolFlag symbolFlag(TextFlag flag) {
    return switch (flag) {
      case DUPOK -> SymbolFlag.DUPOK;
      case LEAF -> SymbolFlag.LEAF;
      case NOSPLIT -> SymbolFlag.NOSPLIT;
      case REFLECTMETHOD -> SymbolFlag.REFLECT_METHOD;
      case ABIWRAPPER -> SymbolFlag.ABI_WRAPPER;
      case PKGINIT -> SymbolFlag.PACKAGE_INIT;
      case WRAPPER, NEEDCTXT, NOFRAME, TOPFRAME, SYSTEMSTACK, NOPREEMPT, ASSEMBLY -> null;
    };
  }
}
