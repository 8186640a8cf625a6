package jgo.testsuite.random;

import jgo.testsuite.random.GoType.Func;

/** Calls of generic code with known functions, for which a compiler may make a special version. */
final class Callbacks {
  private final Dice dice;
  private final Types types;
  private final Statements statements;

  Callbacks(Dice dice, Types types, Statements statements) {
    this.dice = dice;
    this.types = types;
    this.statements = statements;
  }

  Code statement(Scope scope) {
    GoType type = types.any();
    return Code.of(
        "if Spend() { r := $0($1, int($2&3)+1, $3, $4); Note($5) }",
        dice.word("Alternate Replace Delegate Postpone"),
        statements.values().of(scope, type, 0),
        statements.values().numbers().variable(scope),
        function(scope, type),
        function(scope, type),
        types.hash(type, "r"));
  }

  /** Only a literal that captures nothing is a constant. */
  private Code function(Scope scope, GoType type) {
    Code named = Code.of("$0[$1]", dice.word("Same Opaque"), type);
    return dice.oneIn(4)
        ? named
        : statements
            .functionValue(
                dice.oneIn(4) ? scope : Scope.EMPTY, new Func(type, type), dice.between(-1, 1))
            .or(named);
  }
}
