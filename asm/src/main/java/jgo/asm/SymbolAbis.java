package jgo.asm;

import java.nio.charset.StandardCharsets;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolName;

/**
 * Lists the symbols that assembly defines as functions or refers to, for the compiler's {@code
 * -symabis}. It runs before go_asm.h has contents, so it looks only at operands that are a symbol.
 */
final class SymbolAbis {
  private final PackageScope scope;
  private final StringBuilder text = new StringBuilder();

  SymbolAbis(PackageScope scope) {
    this.scope = scope;
  }

  void add(Statement statement) {
    int count = statement.operands().size();
    if (statement.word().equals("TEXT") && count > 0) {
      add("def", statement.operand(0));
      return;
    }
    for (int i = statement.word().equals("DATA") ? 1 : 0; i < count; i++) {
      add("ref", statement.operand(i));
    }
  }

  private void add(String verb, TokenCursor operand) {
    if (!operand.accept("$")) {
      operand.accept("*");
    }
    if (operand.peek().kind() != Token.Kind.NAME) {
      return;
    }
    SymbolName name = scope.symbol(operand);
    if (operand.accept("+") && operand.next().kind() != Token.Kind.INTEGER) {
      return;
    }
    if (name.abi() != Abi.STATIC
        && operand.accept("(")
        && operand.next().text().equals("SB")
        && operand.accept(")")
        && operand.atEnd()) {
      text.append(verb).append(' ').append(name.name());
      text.append(name.abi() == Abi.INTERNAL ? " ABIInternal\n" : " ABI0\n");
    }
  }

  byte[] bytes() {
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }
}
