package jgo.asm;

import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Indexed;
import jgo.arch.Operand.Indirect;
import jgo.arch.Operand.Keyword;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.Shifted;
import jgo.arch.Target;
import jgo.objfile.goobj.SymbolName;
import org.jspecify.annotations.Nullable;

/** Parses the operands of instructions and directives. */
final class OperandParser {
  /** Supplies the labels that branches name. */
  interface Labels {
    Label named(String name);

    /** Returns a label for the instruction so many after the present one. */
    Label relative(long distance);
  }

  private final Target target;
  private final PackageScope scope;
  private final RegisterParser registers;

  OperandParser(Target target, PackageScope scope) {
    this.target = target;
    this.scope = scope;
    this.registers = new RegisterParser(target);
  }

  /** Parses an operand; labels are given only where an instruction may branch. */
  Operand parse(TokenCursor tokens, @Nullable Labels labels) {
    Operand operand = operand(tokens, labels);
    tokens.expectEnd();
    return operand;
  }

  /** Reads {@code name+offset(SB)}, which need not be the end of the operand. */
  Memory symbol(TokenCursor tokens) {
    if (tokens.peek().kind() != Token.Kind.NAME
        || !(named(tokens) instanceof Memory memory)
        || memory.symbol() == null
        || memory.index() != null) {
      throw tokens.error("expected a symbol(SB)");
    }
    return memory;
  }

  private Operand operand(TokenCursor tokens, @Nullable Labels labels) {
    if (tokens.peek().is("[")) {
      return registers.list(tokens);
    } else if (tokens.accept("$")) {
      return immediate(tokens);
    } else if (tokens.peek().is("(") && registers.startsAt(tokens, 1) && tokens.peek(2).is(",")) {
      return registers.pair(tokens);
    }
    boolean starred = tokens.accept("*");
    if (registers.startsAt(tokens, 0)) {
      Operand register = registers.modified(tokens);
      return register instanceof Shifted index && tokens.peek().is("(")
          ? new Indexed(base(tokens), index)
          : register;
    } else if (tokens.peek().kind() == Token.Kind.NAME) {
      boolean alone = tokens.peek(1).kind() == Token.Kind.END;
      if (alone && labels != null) {
        return labels.named(tokens.next().text());
      } else if (alone && target.isKeyword(tokens.peek().text())) {
        return new Keyword(tokens.next().text());
      }
      Memory memory = named(tokens);
      return starred && memory.symbol() != null ? new Indirect(memory) : memory;
    }
    long offset = offset(tokens);
    if (labels != null && tokens.peek().is("(") && tokens.peek(1).text().equals("PC")) {
      tokens.expect("(");
      tokens.next();
      tokens.expect(")");
      return labels.relative(offset);
    }
    Memory memory = unnamed(tokens, offset);
    if (memory.base() != null && memory.index() == null && offset == 0 && tokens.accept("(")) {
      return modifiedIndex(tokens, memory.base());
    }
    return memory;
  }

  private Indexed modifiedIndex(TokenCursor tokens, Register base) {
    if (!(registers.modified(tokens) instanceof Shifted index)) {
      throw tokens.error("bad index");
    }
    tokens.expect(")");
    return new Indexed(base, index);
  }

  private Operand immediate(TokenCursor tokens) {
    if (tokens.peek().kind() == Token.Kind.NAME) {
      return new Address(named(tokens));
    } else if (tokens.contains(Token.Kind.FLOAT)) {
      return new FloatImmediate(new Expressions(tokens).floating());
    }
    long value = offset(tokens);
    return tokens.atEnd() ? new Immediate(value) : new Address(unnamed(tokens, value));
  }

  private long offset(TokenCursor tokens) {
    boolean absent =
        tokens.peek().is("(")
            && (registers.startsAt(tokens, 1) || isPseudoRegister(tokens.peek(1)));
    return absent ? 0 : new Expressions(tokens).sum();
  }

  /** Reads memory that starts with a name, so that its base is SB, FP or the pseudo SP. */
  private Memory named(TokenCursor tokens) {
    SymbolName name = scope.symbol(tokens);
    long offset =
        tokens.peek().is("+") || tokens.peek().is("-") ? new Expressions(tokens).sum() : 0;
    if (!tokens.accept("(")) {
      throw tokens.error("illegal or missing addressing mode for symbol " + name.name());
    }
    Memory memory =
        switch (tokens.next().text()) {
          case "SB" -> Memory.at(name, offset);
          case "FP" -> Memory.at(Register.ARGUMENTS, offset);
          case "SP" -> Memory.at(Register.LOCALS, offset);
          default -> throw tokens.error("expected SB, FP or SP after the name " + name.name());
        };
    tokens.expect(")");
    return withIndex(tokens, memory);
  }

  private Memory unnamed(TokenCursor tokens, long offset) {
    Register base = tokens.peek().is("(") && !tokens.peek(2).is("*") ? base(tokens) : null;
    return withIndex(tokens, new Memory(base, null, 0, offset, null));
  }

  private Register base(TokenCursor tokens) {
    tokens.expect("(");
    if (isPseudoRegister(tokens.peek())) {
      throw tokens.error("cannot reference " + tokens.peek() + " without a symbol");
    }
    Register base = registers.plain(tokens);
    tokens.expect(")");
    return base;
  }

  private Memory withIndex(TokenCursor tokens, Memory memory) {
    boolean modified = tokens.peek(2).is("<<") || tokens.peek(2).is(".");
    if (modified || !tokens.accept("(")) {
      return memory;
    }
    Register index = registers.plain(tokens);
    long scale = tokens.accept("*") ? new Expressions(tokens).factor() : 1;
    if (scale != 1 && scale != 2 && scale != 4 && scale != 8) {
      throw tokens.error("bad scale: " + scale);
    }
    tokens.expect(")");
    return new Memory(memory.base(), index, (int) scale, memory.offset(), memory.symbol());
  }

  private static boolean isPseudoRegister(Token token) {
    return token.text().equals("SB") || token.text().equals("FP") || token.text().equals("PC");
  }
}
