package jgo.compile.optimize.rules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import jgo.compile.ssa.Op;

/**
 * An identity, written {@code add (add x c) d = add x (add c d)} with the names of {@link Op}.
 *
 * <p>The variables c and d match only constants, and any other letter anything. A commutative
 * operation matches its operands in either order. On the right, a number has the type that its
 * place asks for, and a conversion gives the type of the whole.
 */
record Rule(Operation pattern, Term result) {
  /** A part of either side. */
  sealed interface Term {}

  record Variable(int index, boolean constant) implements Term {}

  record Number(long bits) implements Term {}

  record Operation(Op op, List<Term> operands) implements Term {}

  static final String VARIABLES = "cdpxyz";

  static Rule parse(String line) {
    String bracketed = "(" + line.replace(" = ", ") (") + ")";
    Deque<String> words = new ArrayDeque<>();
    for (String word : bracketed.replace("(", "( ").replace(")", " )").split(" ")) {
      words.add(word);
    }
    return new Rule((Operation) term(words), term(words));
  }

  private static Term term(Deque<String> words) {
    String word = words.remove();
    if (!word.equals("(")) {
      int variable = VARIABLES.indexOf(word);
      return variable < 0 ? new Number(Long.parseLong(word)) : new Variable(variable, variable < 2);
    }
    String head = words.element();
    if (head.length() == 1 || head.startsWith("-")) {
      Term alone = term(words);
      words.remove();
      return alone;
    }
    Op op = Op.valueOf(words.remove().toUpperCase(Locale.ROOT));
    List<Term> operands = new ArrayList<>();
    while (!words.element().equals(")")) {
      operands.add(term(words));
    }
    words.remove();
    return new Operation(op, operands);
  }
}
