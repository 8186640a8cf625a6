package jgo.compile.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Declaration.ConstSpec;
import jgo.compile.syntax.Declaration.FunctionDeclaration;
import jgo.compile.syntax.Declaration.ImportSpec;
import jgo.compile.syntax.Declaration.TypeSpec;
import jgo.compile.syntax.Declaration.VarSpec;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.SourceMap;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Alias;
import jgo.compile.types.Basic;
import jgo.compile.types.Const;
import jgo.compile.types.Deferred;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Constant, variable, type and function declarations, and the cycles among them. */
final class Declarations extends Rules {
  private final List<Definition> open = new ArrayList<>();
  private final List<Named> localTypes = new ArrayList<>();
  private int openValues;
  private int openAliases;

  /** How many array lengths are being evaluated: the only expressions inside types. */
  int lengthDepth;

  Declarations(Checker checker) {
    super(checker);
  }

  boolean isIdle() {
    return open.isEmpty();
  }

  /** Enters a name in a scope, and tells whether it is neither blank nor taken. */
  boolean declare(Scope scope, Binding binding) {
    Entity entity = binding.entity;
    if (entity.name().equals("_")) {
      return false;
    }
    Binding other = scope.add(binding);
    if (other != null) {
      String note = note(other.entity.position(), "other declaration of %s", entity);
      error(entity.position(), "%s redeclared in this block%s", entity, note);
    }
    return other == null;
  }

  /** Declares a name in the current scope. */
  Binding declare(Name name, Entity entity) {
    Binding binding = new Binding(entity);
    checker.result.definitions.put(name.id(), entity);
    binding.used = !declare(environment().scope, binding);
    return binding;
  }

  /** Notes that the current code mentions the definition, and makes its entity fit for use. */
  void mention(Definition definition) {
    boolean isType = definition.syntax instanceof TypeSpec;
    if (!isType && environment().owner != null) {
      environment().owner.dependencies.add(definition);
    }
    if (definition.state == Definition.State.RESOLVING) {
      List<Definition> cycle = cycleFrom(definition);
      long values = cycle.stream().filter(Definition::isValue).count();
      // Cycles of values alone are initialization cycles, and are reported as such.
      if (values < cycle.size() && (values > 0 || !isValid(definition.entity().type()))) {
        reportCycle(cycle);
      }
    } else if (!isType || definition.isAlias() || openValues > 0 && openAliases == 0) {
      // The name of a defined type is enough, except to learn whether a value depends on itself.
      resolve(definition);
    }
  }

  /** Called when something looks inside a defined type that has no definition yet. */
  private void demand(Definition definition) {
    if (definition.state == Definition.State.RESOLVING && lengthDepth > definition.lengthDepth) {
      reportCycle(cycleFrom(definition));
    }
    resolve(definition);
  }

  /** Whether the type can be looked into; if its own declaration is asking, that is an error. */
  boolean isComplete(Type type) {
    lengthDepth++;
    boolean complete = type.underlying() != Basic.INVALID;
    lengthDepth--;
    return complete;
  }

  private List<Definition> cycleFrom(Definition definition) {
    return open.subList(open.lastIndexOf(definition), open.size());
  }

  private void reportCycle(List<Definition> cycle) {
    if (!cycle.getFirst().cyclic) {
      cycle.forEach(member -> member.cyclic = true);
      reportCycleOf(cycle.stream().map(Definition::entity).toList(), _ -> true);
    }
  }

  /** Reports entities of which each refers to the next, at the first suspect in the source. */
  void reportCycleOf(List<? extends Entity> members, Predicate<Entity> suspect) {
    List<Entity> cycle = new ArrayList<>(members);
    Entity first =
        cycle.stream().filter(suspect).min(Comparator.comparingInt(Entity::position)).orElseThrow();
    Collections.rotate(cycle, -cycle.indexOf(first));
    boolean isType = first instanceof TypeName;
    if (cycle.size() == 1) {
      String what = isType ? "invalid recursive type" : "invalid cycle in declaration";
      error(first.position(), "%s: %s refers to itself", what, first);
    } else {
      String what = isType ? "invalid recursive type" : "invalid cycle in declaration of";
      error(first.position(), "%s %s%s", what, first, referenceNotes(cycle));
    }
  }

  String referenceNotes(List<Entity> cycle) {
    StringBuilder notes = new StringBuilder();
    for (int i = 0; i < cycle.size(); i++) {
      Entity from = cycle.get(i);
      notes.append(
          note(
              from.position(),
              "%s refers to %s",
              qualified(from),
              qualified(cycle.get((i + 1) % cycle.size()))));
    }
    return notes.toString();
  }

  private String qualified(Entity entity) {
    return entity.pkg() == checker.pkg ? entity.name() : entity.pkg().name() + "." + entity.name();
  }

  void resolve(Definition definition) {
    if (definition.state == Definition.State.UNRESOLVED) {
      resolveIn(definition, new Environment(definition.scope, definition));
    }
  }

  private void resolveIn(Definition definition, Environment surroundings) {
    Environment outer = checker.environment;
    checker.environment = surroundings;
    definition.state = Definition.State.RESOLVING;
    definition.lengthDepth = lengthDepth;
    open.add(definition);
    openValues += definition.isValue() ? 1 : 0;
    openAliases += definition.isAlias() ? 1 : 0;
    switch (definition.syntax) {
      case ConstSpec spec -> constant((Const) definition.entity(), spec, definition.value);
      case VarSpec spec -> packageVariables(definition, spec);
      case TypeSpec spec -> type(definition, spec);
      case FunctionDeclaration syntax -> function((Function) definition.entity(), syntax);
      case ImportSpec _ -> throw new IllegalArgumentException("an import has no definition");
    }
    openAliases -= definition.isAlias() ? 1 : 0;
    openValues -= definition.isValue() ? 1 : 0;
    open.removeLast();
    definition.state = Definition.State.RESOLVED;
    checker.environment = outer;
  }

  void checkCounts(ConstSpec spec) {
    int names = spec.names().size();
    if (names > spec.values().size()) {
      Name name = spec.names().get(spec.values().size());
      error(name, "missing init expr for %s", name);
    } else if (names < spec.values().size()) {
      Expression extra = spec.values().get(names);
      if (spec.repeated()) {
        error(spec.position(), "extra init expr at %s", place(extra.position()));
      } else {
        error(extra, "extra init expr %s", extra);
      }
    }
  }

  private void constant(Const constant, ConstSpec spec, @Nullable Expression value) {
    Environment surroundings = environment();
    IntConstant outerIota = surroundings.iota;
    surroundings.iota = IntConstant.of(spec.iota());
    surroundings.repeatedAt = spec.repeated() ? constant.position() : SourceMap.NONE;
    Type type = spec.type() == null ? null : checker.types.type(spec.type());
    if (type != null && !Types.basic(type).isConstantType()) {
      if (type.underlying() != Basic.INVALID) {
        error(spec.type(), "invalid constant type %s", type);
      }
    } else if (value != null) {
      Operand operand = value(value);
      if (!operand.isInvalid() && !operand.isConstant()) {
        reject(operand, "%s is not constant", operand);
      }
      if (!operand.isInvalid()
          && (type == null
              || checker.assignability.assign(operand, type, "constant declaration"))) {
        constant.define(type != null ? type : operand.type, operand.value);
      }
    }
    surroundings.repeatedAt = SourceMap.NONE;
    surroundings.iota = outerIota;
  }

  private void packageVariables(Definition definition, VarSpec spec) {
    List<Variable> variables = new ArrayList<>(definition.entities.size());
    for (Entity entity : definition.entities) {
      variables.add((Variable) entity);
    }
    List<Expression> values =
        spec.names().size() == spec.values().size() ? List.of(definition.value) : spec.values();
    if (spec.type() == null) {
      checker.assignments.initialize(variables, false, values);
      return;
    }
    Type type = checker.types.valueType(spec.type());
    variables.forEach(variable -> variable.setType(type));
    if (!values.isEmpty()) {
      checker.afterDeclarations(
          environment(), () -> checker.assignments.initialize(variables, true, values));
    }
  }

  /** Makes the type's name and, unless it is an alias, the type itself, with nothing inside yet. */
  Definition typeDefinition(TypeSpec spec, Scope scope) {
    TypeName name = new TypeName(spec.name().text(), checker.pkg, spec.name().position());
    Definition definition = new Definition(List.of(name), spec, null, scope);
    if (!spec.alias()) {
      Named named = new Named(name);
      named.setDefiner(() -> demand(definition));
      named.setTypeParameters(checker.signatures.newTypeParameters(spec.typeParameters()));
      for (TypeParameter parameter : named.typeParameters()) {
        parameter.setLoader(new Deferred(this, () -> resolve(definition)));
      }
    }
    return definition;
  }

  private void type(Definition definition, TypeSpec spec) {
    TypeName name = (TypeName) definition.entity();
    List<TypeParameter> parameters =
        spec.alias()
            ? checker.signatures.newTypeParameters(spec.typeParameters())
            : ((Named) name.type()).typeParameters();
    environment().openScope(spec.position());
    checker.signatures.declareTypeParameters(parameters, spec.typeParameters());
    // First in the queue, since the other checks are clearer once a cycle is cut.
    checker.later(() -> checker.recursiveTypes.isFinite(name.type()));
    Type type = checker.types.type(spec.type());
    if (spec.alias()) {
      if (parameters.isEmpty()) {
        require(spec.position(), 9, "type alias");
      } else {
        require(spec.position(), 23, "generic type alias");
      }
      if (type instanceof TypeParameter parameter && parameters.contains(parameter)) {
        error(spec.type(), "cannot use type parameter declared in alias declaration as RHS");
        type = Basic.INVALID;
      }
      new Alias(name, parameters, definition.cyclic ? Basic.INVALID : type);
      return;
    }
    if (Types.isTypeParameter(type)) {
      error(spec.type(), "cannot use a type parameter as RHS in type declaration");
      type = Basic.INVALID;
    }
    Named named = (Named) name.type();
    named.setDefinition(definition.cyclic ? Basic.INVALID : type);

    if (!allows(spec.position(), 18)
        && Types.unalias(type) instanceof Named used
        && used.pkg() != checker.pkg
        && used.underlying() instanceof Interface constraint
        && !constraint.typeSet().isBasic()) {
      require(Syntax.start(spec.type()), 18, "using type constraint %s", type);
    }
  }

  private void function(Function function, FunctionDeclaration syntax) {
    environment().openScope(syntax.position());
    Signature signature = checker.signatures.declared(function, syntax);
    function.setSignature(signature);
    environment().typeParameters =
        signature.typeParameters().isEmpty()
            ? signature.receiverTypeParameters()
            : signature.typeParameters();
    if (syntax.body() != null) {
      checker.afterDeclarations(
          environment(), () -> checker.statements.functionBody(signature, syntax.body()));
    } else if (!syntax.typeParameters().isEmpty()) {
      error(syntax.position(), "generic function is missing function body");
    }
  }

  /** Checks a declaration inside a function, and brings its names into scope. */
  void local(Declaration declaration) {
    switch (declaration) {
      case ConstSpec spec -> localConstants(spec);
      case VarSpec spec -> localVariables(spec);
      case TypeSpec spec -> localType(spec);
      case ImportSpec _, FunctionDeclaration _ ->
          throw new IllegalArgumentException("not a statement");
    }
  }

  private void localConstants(ConstSpec spec) {
    checkCounts(spec);
    List<Const> constants = new ArrayList<>();
    for (Name name : spec.names()) {
      int i = constants.size();
      constants.add(new Const(name.text(), checker.pkg, name.position()));
      constant(constants.get(i), spec, i < spec.values().size() ? spec.values().get(i) : null);
    }
    for (int i = 0; i < constants.size(); i++) {
      declare(spec.names().get(i), constants.get(i));
    }
  }

  private void localVariables(VarSpec spec) {
    Type type = spec.type() == null ? Basic.INVALID : checker.types.valueType(spec.type());
    List<Variable> variables = new ArrayList<>(spec.names().size());
    for (Name name : spec.names()) {
      variables.add(newLocal(name, type));
    }
    boolean valid =
        spec.values().isEmpty()
            || checker.assignments.initialize(variables, spec.type() != null, spec.values());
    for (int i = 0; i < variables.size(); i++) {
      declareLocal(spec.names().get(i), variables.get(i)).used |= !valid;
    }
  }

  Variable newLocal(Name name, Type type) {
    return new Variable(name.text(), checker.pkg, name.position(), Variable.Kind.LOCAL, type);
  }

  /** Declares a variable that the function must go on to use. */
  Binding declareLocal(Name name, Variable variable) {
    Binding binding = declare(name, variable);
    environment().function.variables.add(binding);
    return binding;
  }

  private void localType(TypeSpec spec) {
    Definition definition = typeDefinition(spec, environment().scope);
    declare(spec.name(), definition.entity()).definition = definition;
    if (definition.entity().type() instanceof Named named) {
      named.setLocal(0, environment().typeParameters);
      localTypes.add(named);
    }
    resolveIn(definition, environment().in(environment().scope));
    checker.runPostponed();
  }

  /** Numbers the local types as gc does: in source order, which is not the order of checking. */
  void numberLocalTypes() {
    localTypes.sort(Comparator.comparingInt(named -> named.declaration().position()));
    for (int i = 0; i < localTypes.size(); i++) {
      localTypes.get(i).setLocal(i + 1, localTypes.get(i).implicitTypeParameters());
    }
  }
}
