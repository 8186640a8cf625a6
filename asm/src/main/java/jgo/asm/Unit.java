package jgo.asm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import jgo.arch.AssembledFunction;
import jgo.arch.AssemblyException;
import jgo.arch.FunctionAssembler;
import jgo.arch.FunctionBody;
import jgo.arch.Instruction;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Position;
import jgo.arch.Pseudo;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** Turns the statements of one or more files into the symbols of one object. */
final class Unit {
  private static final int MAXIMUM_FRAME_SIZE = 1 << 30;

  private final FunctionAssembler assembler;
  private final PackageScope scope;
  private final SourceFiles files;
  private final OperandParser operands;
  private final Variables variables;
  private final List<SourceFunction> functions = new ArrayList<>();
  private final Map<SymbolName, Position> declarations = new HashMap<>();
  private @Nullable SourceFunction current;

  Unit(FunctionAssembler assembler, PackageScope scope, SourceFiles files) {
    this.assembler = assembler;
    this.scope = scope;
    this.files = files;
    this.operands = new OperandParser(assembler.target(), scope);
    this.variables = new Variables(operands, assembler.target().wordSize());
  }

  void add(Statement statement) {
    if (statement.isLabel()) {
      enclosingFunction(statement).defineLabel(statement);
      return;
    }
    switch (statement.word()) {
      case "TEXT" -> startFunction(statement);
      case "DATA" -> variables.initialize(statement);
      case "GLOBL" -> {
        DirectiveFlags flags = DirectiveFlags.of(statement);
        variables.define(declare(statement), statement, flags);
      }
      case "END" -> endFile();
      default -> addInstruction(statement);
    }
  }

  void endFile() {
    current = null;
  }

  /** Assembles the functions, reporting those that fail. */
  List<AssembledFunction> assembleFunctions(Consumer<AssemblyException> errors) {
    List<AssembledFunction> assembled = new ArrayList<>();
    for (SourceFunction function : functions) {
      try {
        assembled.add(assembler.assemble(function.finish(scope, variables::isThreadLocal)));
      } catch (AssemblyException e) {
        errors.accept(e);
      }
    }
    return assembled;
  }

  List<Symbol> variables() {
    return variables.finish();
  }

  /** Obeys {@code TEXT name(SB), flags, $frame-arguments}. */
  private void startFunction(Statement directive) {
    Position start = files.recorded(directive.position());
    // Should the directive be bad, this takes its instructions, so that they are still checked.
    current = new SourceFunction(new FunctionBody(SymbolName.abi0(""), start, Set.of()));
    DirectiveFlags flags = DirectiveFlags.of(directive);
    SymbolName name = declare(directive);
    if (name.abi() == Abi.INTERNAL && !flags.has(DirectiveFlags.NOSPLIT)) {
      throw directive.error("TEXT \"" + name.name() + "\": ABIInternal requires NOSPLIT");
    }
    TokenCursor sizes = directive.operand(directive.operands().size() - 1);
    if (!sizes.accept("$")) {
      throw sizes.error("TEXT " + name.name() + ": frame size must be an immediate constant");
    }
    FunctionBody body = new FunctionBody(name, start, flags.ofFunction());
    body.setSizes(size(sizes), sizes.accept("-") ? size(sizes) : FunctionInfo.UNKNOWN_ARGS);
    sizes.expectEnd();
    current = new SourceFunction(body);
    functions.add(current);
  }

  private static int size(TokenCursor tokens) {
    long size = new Expressions(tokens).factor();
    if (size < -MAXIMUM_FRAME_SIZE || size > MAXIMUM_FRAME_SIZE) {
      throw tokens.error("TEXT size out of range");
    }
    return (int) size;
  }

  private SymbolName declare(Statement directive) {
    TokenCursor tokens = directive.operand(0);
    Memory memory = operands.symbol(tokens);
    tokens.expectEnd();
    if (memory.offset() != 0 || !(memory.symbol() instanceof SymbolName name)) {
      throw tokens.error(directive.word() + " symbol must not be offset from SB");
    }
    Position earlier = declarations.putIfAbsent(name, directive.position());
    if (earlier != null) {
      throw directive.error(
          "symbol " + name.name() + " redeclared; the other declaration is at " + earlier);
    }
    return name;
  }

  private void addInstruction(Statement statement) {
    Opcode opcode = opcode(statement);
    SourceFunction function = enclosingFunction(statement);
    Operand[] parsed = new Operand[statement.operands().size()];
    for (int i = 0; i < parsed.length; i++) {
      parsed[i] =
          operands.parse(
              statement.operand(i), opcode.mayBranch(i, parsed.length) ? function : null);
    }
    function.add(new Instruction(files.recorded(statement.position()), opcode, parsed));
  }

  private Opcode opcode(Statement statement) {
    Opcode opcode = assembler.target().opcode(statement.word());
    if (opcode != null) {
      return opcode;
    }
    for (Pseudo pseudo : Pseudo.values()) {
      if (pseudo != Pseudo.LABEL && pseudo.name().equals(statement.word())) {
        return pseudo;
      }
    }
    throw statement.error("unrecognized instruction \"" + statement.word() + "\"");
  }

  private SourceFunction enclosingFunction(Statement statement) {
    if (current == null) {
      throw statement.error(statement.word() + " is outside any TEXT");
    }
    return current;
  }
}
