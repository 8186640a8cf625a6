package jgo.testsuite.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import jgo.testsuite.random.GoType.Field;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.Pointer;
import jgo.testsuite.random.GoType.Struct;
import jgo.testsuite.random.Scope.Variable;

/**
 * Writes a valid Go program whose output the language fixes: some types, variables and functions,
 * each of which uses only those before it.
 */
final class RandomProgram {
  private static final Pattern LABEL = Pattern.compile("\\b(L\\d+): ");

  private final Dice dice;
  private final Types types;
  private final Statements statements;
  private final Values values;
  private final List<Code> declarations = new ArrayList<>();
  private Scope globals = Scope.EMPTY;

  private RandomProgram(long seed) {
    dice = new Dice(seed);
    types = new Types(dice);
    statements = new Statements(dice, types);
    values = statements.values();
  }

  /** Returns declarations, among them that of {@code run_@}. */
  static Code generate(long seed) {
    return new RandomProgram(seed).program();
  }

  /** Returns a main package that runs the programs, given as text, in turn. */
  static String source(List<String> programs) {
    StringBuilder text =
        new StringBuilder(
            """
            package main

            import ("math"; "math/bits"; . "random/lib")

            var _, _ = math.Abs, bits.Len

            """);
    List<String> entries = new ArrayList<>();
    for (String program : programs) {
      text.append(withoutUnusedLabels(program).replace("@", "" + entries.size()));
      entries.add("run_" + entries.size());
    }
    return text.append("func main() { Run(")
        .append(String.join(", ", entries))
        .append(") }\n")
        .toString();
  }

  private static String withoutUnusedLabels(String program) {
    return LABEL
        .matcher(program)
        .replaceAll(label -> program.contains(" " + label.group(1) + " }") ? "$0" : "");
  }

  private Code program() {
    for (int count = dice.between(0, 6); count > 0; count--) {
      types.addComposite(this::methods);
    }
    for (int count = dice.between(0, 3); count > 0; count--) {
      global();
    }
    List<Statements.Callee> functions = dice.several(1, 3, this::function);
    Scope scope = globals;
    List<Code> entry = new ArrayList<>();
    for (GoType type : dice.several(3, 5, types::scalar)) {
      String name = dice.name("v");
      entry.add(
          Code.of(
                  "$0 := Input[$1](round, $2); _ = $0\n",
                  name,
                  type,
                  Code.join(", ", dice.several(4, 6, () -> values.constant(type))))
              .declaring(name));
      scope = scope.with(name, type);
    }
    for (Statements.Callee function : functions) {
      entry.add(Statements.line(statements.call(scope, function)));
    }
    entry.add(
        Code.of(
            "{\n$0}\n$1",
            statements.body(scope, dice.between(2, 8)),
            statements.notes(scope.variables())));
    return Code.of(
        "$0$1func run_@(round int) {\n$2}\n",
        Code.join("", types.declarations()),
        Code.join("", declarations),
        Code.join("", entry));
  }

  private Code methods(Struct struct) {
    Scope get = Scope.EMPTY.with("receiver", struct).with("argument", Int.UINT32);
    Scope set = Scope.EMPTY.with("argument", Int.BYTE).with("receiver", new Pointer(struct));
    Field field = dice.any(struct.fields());
    return Code.of(
        "func (receiver $0) Get(argument uint32) uint32 { return $1 }\n"
            + "func (receiver *$0) Set(argument uint8) { $2 }\n",
        struct,
        Code.of(
            "$0 + uint32($1)",
            values.of(get, Int.UINT32, 1),
            types.hash(field.type(), "receiver." + field.name())),
        Code.of("receiver.$0 = $1", field.name(), values.of(set, field.type(), 1))
            .or(Code.NOTHING));
  }

  private void global() {
    String name = dice.globalName("g");
    GoType type = types.any();
    declarations.add(
        Code.of("var $0 $1 = $2\n", name, type, values.assignable(globals, type, 1))
            .declaring(name));
    globals = globals.with(name, type);
  }

  private Statements.Callee function() {
    String name = dice.globalName("f");
    boolean generic = dice.oneIn(4);
    Supplier<GoType> anyType = () -> generic && dice.oneIn(3) ? Int.GENERIC : types.any();
    // Some have more live values than any target has registers.
    List<Variable> parameters =
        variables(
            dice.oneIn(8) ? dice.several(12, 22, types::scalar) : dice.several(2, 6, anyType));
    List<Variable> results = variables(dice.several(1, 3, anyType));
    Scope scope = globals.inFunction(typesOf(results));
    for (Variable parameter : parameters) {
      scope = scope.with(parameter);
    }
    Code start = Code.of("$0 = $1\n", Code.join(", ", results), valuesFor(scope, results, 0));
    for (Variable result : results) {
      scope = scope.with(result);
    }
    if (dice.oneIn(4)) {
      start =
          Code.of(
              "$0$1",
              start,
              Statements.line(new Control(dice, types, values, statements).recovery(scope)));
      scope = scope.recovering();
    }
    Code body =
        Code.of(
            "$0$1$2return $3",
            start,
            statements.body(scope, dice.between(2, 18)),
            statements.notes(parameters),
            dice.oneIn(2) ? "" : valuesFor(scope, results, 2));
    declarations.add(
        Code.of(
                "$0func $1$2($3) ($4) {\n$5\n}\n",
                dice.oneIn(2) ? "//go:noinline\n" : "",
                name,
                generic ? "[T Integer]" : "",
                signature(parameters),
                signature(results),
                body)
            .declaring(name));
    Statements.Callee callee =
        new Statements.Callee(name, generic, typesOf(parameters), typesOf(results));
    statements.offer(callee);
    return callee;
  }

  private Code valuesFor(Scope scope, List<Variable> variables, int depth) {
    return Code.join(
        ", ",
        variables.stream().map(each -> values.assignable(scope, each.type(), depth)).toList());
  }

  private List<Variable> variables(List<GoType> variableTypes) {
    return variableTypes.stream().map(type -> new Variable(dice.name("v"), type, true)).toList();
  }

  private static List<GoType> typesOf(List<Variable> variables) {
    return variables.stream().map(Variable::type).toList();
  }

  private static Code signature(List<Variable> variables) {
    return Code.join(", ", variables.stream().map(each -> each + " " + each.type()).toList());
  }
}
