package jgo.compile.backend.emit;

import java.util.EnumSet;
import java.util.Set;
import jgo.arch.FunctionBody;
import jgo.arch.Operand.Register;
import jgo.arch.Position;
import jgo.arch.RuntimeLayout;
import jgo.arch.TextFlag;
import jgo.compile.backend.SourceLines;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.abi.TracebackArguments;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.objfile.goobj.Symbol;
import org.jspecify.annotations.Nullable;

/** What a function declares before its code: flags, argument spills and traceback layout. */
final class FunctionHeader {
  private FunctionHeader() {}

  static FunctionBody open(MachineFunction function, SourceLines lines) {
    Callee callee = function.procedure.callee();
    Set<TextFlag> flags = EnumSet.noneOf(TextFlag.class);
    for (Callee.Trait trait : Callee.Trait.values()) {
      if (flagFor(trait) instanceof TextFlag flag && callee.has(trait)) {
        flags.add(flag);
      }
    }
    if (flags.contains(TextFlag.NOSPLIT)) {
      flags.add(TextFlag.NOPREEMPT);
    }
    if (function.readsClosure) {
      flags.add(TextFlag.NEEDCTXT);
    }
    Position start = Positions.resolve(lines, callee.position(), Position.NOT_INLINED);
    return new FunctionBody(callee.symbol(), start, flags);
  }

  static void describeArguments(
      FunctionBody body, MachineFunction function, ArgumentLayout layout, Idioms idioms) {
    for (ArgumentLayout.Placement parameter : layout.parameters) {
      Register[] registers = parameter.registers();
      for (int i = 0; registers != null && i < registers.length; i++) {
        CallSignature.Part part = parameter.item().parts().get(i);
        int offset = (int) (parameter.offset() + part.offset());
        body.spill(idioms.argumentSpill(part.type(), registers[i], offset));
      }
    }
    if (layout.parameters.isEmpty()) {
      return;
    }
    TracebackArguments printed = new TracebackArguments(layout, function.wordSize());
    body.funcData(
        RuntimeLayout.FUNCDATA_ARGUMENT_INFO,
        Symbol.contentAddressed("gcargs·.arginfo1", printed.program(), 1));
    if (printed.accuracy(function.slots) instanceof byte[] accuracy) {
      body.funcData(
          RuntimeLayout.FUNCDATA_ARGUMENT_LIVENESS,
          Symbol.contentAddressed("gcargs·.argliveinfo", accuracy, 1));
      body.pcData(RuntimeLayout.PCDATA_ARGUMENT_LIVENESS, TracebackArguments.ACCURACY_INDEX);
    }
  }

  private static @Nullable TextFlag flagFor(Callee.Trait trait) {
    return switch (trait) {
      case NO_SPLIT -> TextFlag.NOSPLIT;
      case SYSTEM_STACK -> TextFlag.SYSTEMSTACK;
      case WRAPPER -> TextFlag.WRAPPER;
      case ABI_WRAPPER -> TextFlag.ABIWRAPPER;
      case DUPLICATE_OK -> TextFlag.DUPOK;
      case REFLECT_METHOD -> TextFlag.REFLECTMETHOD;
      case PACKAGE_INIT -> TextFlag.PKGINIT;
      case RUNTIME -> TextFlag.NOPREEMPT;
      default -> null;
    };
  }
}
