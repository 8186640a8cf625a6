package jgo.asm;

import com.google.common.base.Enums;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jgo.arch.Modifier;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Lane;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterList;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.Operand.RegisterRange;
import jgo.arch.Operand.Shifted;
import jgo.arch.Target;
import org.jspecify.annotations.Nullable;

/** Parses the operands that are made of registers. The target says which registers there are. */
record RegisterParser(Target target) {
  /** Tells whether a register's name comes so many tokens ahead. */
  boolean startsAt(TokenCursor tokens, int ahead) {
    Token token = tokens.peek(ahead);
    return token.kind() == Token.Kind.NAME
        && (target.register(token.text()) != null || isNumbered(tokens, ahead));
  }

  /** Reads a name, {@code R(10)}, or a vector with its arrangement, as in {@code V1.B16}. */
  Register plain(TokenCursor tokens) {
    if (!startsAt(tokens, 0)) {
      throw tokens.unexpected("register");
    }
    boolean numbered = isNumbered(tokens, 0);
    String name =
        tokens.next().text() + (numbered ? Long.toString(new Expressions(tokens).factor()) : "");
    if (tokens.peek().is(".") && extension(tokens.peek(1)) == null) {
      tokens.next();
      name += "." + tokens.name().text();
    }
    Register register = target.register(name);
    if (register == null) {
      throw tokens.error("there is no register " + name);
    }
    return register;
  }

  /** Reads a register with any lane, shift or extension. */
  Operand modified(TokenCursor tokens) {
    Register register = plain(tokens);
    if (tokens.accept("[")) {
      Lane lane = new Lane(register, new Expressions(tokens).sum());
      tokens.expect("]");
      return lane;
    } else if (tokens.accept(".")) {
      Modifier extension = Objects.requireNonNull(extension(tokens.next()));
      return new Shifted(
          register, extension, tokens.accept("<<") ? amount(tokens) : new Immediate(0));
    }
    Modifier shift = shift(tokens);
    return shift == null ? register : new Shifted(register, shift, amount(tokens));
  }

  RegisterPair pair(TokenCursor tokens) {
    tokens.expect("(");
    Register first = plain(tokens);
    tokens.expect(",");
    Register second = plain(tokens);
    tokens.expect(")");
    return new RegisterPair(first, second);
  }

  /** Reads registers and ranges of them in brackets. */
  Operand list(TokenCursor tokens) {
    tokens.expect("[");
    List<Operand> members = new ArrayList<>();
    do {
      Register first = plain(tokens);
      members.add(tokens.accept("-") ? new RegisterRange(first, plain(tokens)) : first);
    } while (tokens.accept(","));
    tokens.expect("]");
    return members.size() == 1 && members.getFirst() instanceof RegisterRange range
        ? range
        : new RegisterList(List.copyOf(members));
  }

  private boolean isNumbered(TokenCursor tokens, int ahead) {
    String prefix = tokens.peek(ahead).text();
    return prefix.length() == 1
        && tokens.peek(ahead + 1).is("(")
        && tokens.peek(ahead + 2).kind() == Token.Kind.INTEGER
        && target.register(prefix + 0) != null;
  }

  private Operand amount(TokenCursor tokens) {
    return startsAt(tokens, 0) ? plain(tokens) : new Immediate(new Expressions(tokens).factor());
  }

  private static @Nullable Modifier extension(Token token) {
    return Enums.getIfPresent(Modifier.class, token.text())
        .toJavaUtil()
        .filter(Modifier::isExtension)
        .orElse(null);
  }

  private static @Nullable Modifier shift(TokenCursor tokens) {
    if (tokens.accept("<<")) {
      return Modifier.LEFT;
    } else if (tokens.accept(">>")) {
      return Modifier.RIGHT;
    } else if (!tokens.peek(1).is(">") || !(tokens.peek().is("-") || tokens.peek().is("@"))) {
      return null;
    }
    Modifier shift = tokens.next().is("-") ? Modifier.SIGNED_RIGHT : Modifier.ROTATE;
    tokens.next();
    return shift;
  }
}
