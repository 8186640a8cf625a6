package jgo.arch;

import static jgo.arch.x86.Registers.AX;
import static jgo.arch.x86.Registers.BX;
import static jgo.arch.x86.Registers.X0;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.x86.Condition;
import jgo.arch.x86.Op;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionAssemblerTest {
  private static final Memory CALLEE = Memory.at(SymbolName.internal("p.g"));

  private static FunctionBody body(TextFlag... flags) {
    return new FunctionBody(SymbolName.internal("p.f"), new Position("p.go", 3), Set.of(flags));
  }

  private static AssembledFunction assemble(FunctionBody body) {
    return new FunctionAssembler(Target.of(Platform.LINUX_AMD64), false).assemble(body);
  }

  private static String hex(AssembledFunction function) {
    return HexFormat.of().formatHex(function.symbol().data());
  }

  /** Returns each value of a table with the offset at which it ends. */
  private static String runs(byte[] table) {
    List<String> runs = new ArrayList<>();
    for (PcTable.Runs run = new PcTable.Runs(table, 0, table.length); run.next(); ) {
      runs.add(run.value() + "<" + run.end());
    }
    return String.join(" ", runs);
  }

  @Test
  void leafHasNoFrameAndIsListedAsByGc() {
    FunctionBody body = body();
    body.setSizes(0, 8);
    body.emit(Op.ADDQ, new Immediate(2), AX);
    body.emit(Pseudo.RET);
    assertEquals(
        """
        p.f STEXT nosplit size=5 args=0x8 locals=0x0 funcid=0x0 align=0x20
        \t0x0000 00000 (p.go:3)\tTEXT\tp.f(SB), NOSPLIT|NOFRAME|ABIInternal, $0-8
        \t0x0000 00000 (p.go:3)\tADDQ\t$2, AX
        \t0x0004 00004 (p.go:3)\tRET
        \t0x0000 48 83 c0 02 c3                                   H....
        """,
        assemble(body).listing());
  }

  @Test
  void growingTheStackSavesRegisterArguments() {
    FunctionBody body = body(TextFlag.NEEDCTXT);
    body.setSizes(8, 8);
    body.spill(new FunctionBody.Spill(Op.MOVQ, Op.MOVQ, AX, 0));
    body.pcData(RuntimeLayout.PCDATA_STACK_MAP_INDEX, 1);
    body.emit(Pseudo.CALL, CALLEE);
    body.emit(Pseudo.RET);
    AssembledFunction function = assemble(body);
    String check = "493b6610" + "7613";
    String frame = "55" + "4889e5" + "4883ec08" + "e800000000" + "4883c408" + "5d" + "c3";
    String grow = "4889442408" + "e800000000" + "488b442408" + "ebd6";
    assertEquals(check + frame + grow, hex(function));
    assertEquals("0<7 8<14 16<23 8<24 0<42", runs(function.info().pcsp()));
    assertEquals("-1<4 -2<6 -1<25 -2<35 -1<42", runs(function.info().pcdata().get(0)));
    assertEquals("-1<14 1<25 -1<42", runs(function.info().pcdata().get(1)));
    assertEquals(
        new Relocation(31, 4, RelocationType.CALL, SymbolName.abi0("runtime.morestack"), 0),
        function.symbol().relocations().getLast());
  }

  @ParameterizedTest
  @CsvSource({"120, 493b661076", "128, 4c8d6424f84d3b661076", "4096, 4989e44981ec880f000072"})
  void stackCheckDependsOnFrameSize(int frameSize, String start) {
    FunctionBody body = body();
    body.setSizes(frameSize, 0);
    body.emit(Pseudo.RET);
    assertEquals(start, hex(assemble(body)).substring(0, start.length()));
  }

  @Test
  void noPreemptCoversTheWholeFunction() {
    FunctionBody body = body(TextFlag.NOPREEMPT);
    body.beginUnsafe();
    body.emit(Pseudo.CALL, AX);
    body.endUnsafe();
    body.emit(Pseudo.RET, CALLEE);
    AssembledFunction function = assemble(body);
    assertEquals("-2<" + function.symbol().size(), runs(function.info().pcdata().get(0)));
    assertEquals(
        List.of(RelocationType.CALLIND, RelocationType.CALL, RelocationType.CALL),
        function.symbol().relocations().stream().map(Relocation::type).toList());
  }

  @Test
  void recordsInlinedCalls() {
    FunctionBody body = body();
    Label mark = new Label();
    Position call = new Position("p.go", 4);
    int index = body.inline(new FunctionBody.InlinedCall(SymbolName.internal("q.h"), call, mark));
    body.at(new Position("q.go", 9, index));
    body.emit(Op.MOVQ, BX, AX);
    body.at(call);
    body.bind(mark);
    body.emit(Pseudo.RET);
    FunctionInfo info = assemble(body).info();
    assertEquals(
        List.of(new FunctionInfo.InlinedCall(-1, "p.go", 4, SymbolName.internal("q.h"), 3)),
        info.inlineTree());
    assertEquals("0<3 -1<4", runs(info.pcinline()));
    assertEquals("9<3 4<4", runs(info.pcline()));
    assertEquals(List.of("q.go", "p.go"), info.files());
  }

  @Test
  void floatConstantsBecomeData() {
    FunctionBody body = body();
    body.emit(Op.MOVSD, new FloatImmediate(0), X0);
    body.emit(Op.MOVSD, new FloatImmediate(-0.0), X0);
    AssembledFunction function = assemble(body);
    assertEquals("0f57c0" + "f20f100500000000", hex(function));
    assertEquals(
        "$f64.8000000000000000", function.symbol().relocations().getFirst().target().name());
  }

  @Test
  void compiledCodeMayNotRelyOnSignExtension() {
    FunctionBody body = body();
    body.emit(Op.ANDQ, new Immediate(0xffffffffL), AX);
    assertEquals(
        "p.go:3: invalid instruction: ANDQ $4294967295, AX: the constant would be sign-extended",
        assertThrows(AssemblyException.class, () -> assemble(body)).getMessage());
  }

  @Property(tries = 200, seed = "1")
  void branchReachesItsLabel(
      @ForAll @IntRange(max = 40) int before, @ForAll @IntRange(max = 200) int between) {
    FunctionBody body = body();
    Label end = new Label();
    for (int i = 0; i <= before + between; i++) {
      if (i == before) {
        body.emit(Op.CMPQ, AX, BX);
        body.emit(Op.JEQ, end);
      }
      body.emit(Op.CDQ);
    }
    body.bind(end);
    body.emit(Op.UD2);
    String code = hex(assemble(body));
    int compare = code.indexOf("4839d8") / 2;
    ByteBuffer bytes =
        ByteBuffer.wrap(HexFormat.of().parseHex(code))
            .order(ByteOrder.LITTLE_ENDIAN)
            .position(compare + 3);
    boolean near = bytes.get() == 0x74;
    int distance = near ? bytes.get() : bytes.position(compare + 5).getInt();
    assertEquals(between < 127, near);
    assertEquals(end.offset(), bytes.position() + distance);
  }

  @Test
  void conditionsSelectTheirInstructions() {
    assertEquals(
        List.of(Op.JGE, Op.SETHI, Op.CMOVQGT, Op.CMOVLPS),
        List.of(
            Condition.LESS.negated().jump(),
            Condition.BELOW.swapped().set(),
            Condition.GREATER.moveQuad(),
            Condition.PARITY.moveLong()));
  }

  @Test
  void unknownPlatformListsTheKnownOnes() {
    String message =
        assertThrows(ToolException.class, () -> Target.of(new Platform("plan9", "mips")))
            .getMessage();
    assertTrue(message.contains("plan9/mips") && message.contains("linux/amd64"), message);
  }
}
