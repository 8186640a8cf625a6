package jgo.compile.optimize.rules;

import java.util.List;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Applies {@link Rule}s. */
final class Matcher {
  private final Rewriter rewriter;
  private final Value[] bindings = new Value[Rule.VARIABLES.length()];

  /** Which of the bindings are in force, as bits. */
  private int bound;

  Matcher(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  /** Returns what the first rule that matches makes of a value. */
  @Nullable Value apply(List<Rule> rules, Value value) {
    for (int i = 0; i < rules.size(); i++) {
      bound = 0;
      if (matches(rules.get(i).pattern(), value)) {
        // Building simplifies, and so matches again.
        return build(rules.get(i).result(), value.type(), bindings.clone());
      }
    }
    return null;
  }

  private boolean matches(Rule.Term term, Value value) {
    if (term instanceof Rule.Operation operation) {
      return operation.op() == value.op() && operandsMatch(operation.operands(), value);
    }
    if (!(term instanceof Rule.Variable variable)) {
      return value.isLiteral(((Rule.Number) term).bits());
    }
    if ((bound >> variable.index() & 1) != 0) {
      return bindings[variable.index()] == value;
    }
    bound |= 1 << variable.index();
    bindings[variable.index()] = value;
    return !variable.constant() || value.op() == Op.CONSTANT;
  }

  private boolean operandsMatch(List<Rule.Term> terms, Value value) {
    int before = bound;
    int matched = 0;
    while (matched < terms.size() && matches(terms.get(matched), value.operand(matched))) {
      matched++;
    }
    if (matched == terms.size()) {
      return true;
    }
    bound = before;
    return Algebra.isCommutative(value.op())
        && matches(terms.get(0), value.operand(1))
        && matches(terms.get(1), value.operand(0));
  }

  private Value build(Rule.Term term, Scalar type, Value[] values) {
    if (term instanceof Rule.Variable variable) {
      return values[variable.index()];
    }
    if (!(term instanceof Rule.Operation operation)) {
      return rewriter.literal(type, ((Rule.Number) term).bits());
    }
    Op op = operation.op();
    Value[] operands = new Value[operation.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      boolean ownType = Algebra.isComparison(op) || op == Op.POINTER_ADD && i == 1;
      Scalar wanted =
          ownType
              ? typeOf(op == Op.POINTER_ADD ? operation.operands().get(i) : term, values)
              : type;
      operands[i] = build(operation.operands().get(i), wanted, values);
    }
    return rewriter.make(op, Algebra.isComparison(op) ? Scalar.I8 : type, operands);
  }

  /** Returns the type of the first variable in a term, or VOID. */
  private static Scalar typeOf(Rule.Term term, Value[] values) {
    if (term instanceof Rule.Operation operation) {
      for (Rule.Term operand : operation.operands()) {
        if (typeOf(operand, values) != Scalar.VOID) {
          return typeOf(operand, values);
        }
      }
    }
    return term instanceof Rule.Variable variable ? values[variable.index()].type() : Scalar.VOID;
  }
}
