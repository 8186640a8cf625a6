package jgo.compile.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.types.Basic;
import jgo.compile.types.Function;
import jgo.compile.types.Signature;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.TypeSet;
import jgo.compile.types.Types;
import jgo.compile.types.Union;
import org.jspecify.annotations.Nullable;

/**
 * One problem of type inference: the generic functions of a call or assignment, and the equations
 * that their type parameters must solve. Each function gets fresh parameters, so that a recursive
 * call's unknowns are not confused with the caller's own.
 */
final class Inference extends Rules {
  /** A function whose type parameters are the unknowns from {@code offset} on. */
  private record Participant(Operand function, int offset, int count) {}

  private record UntypedArgument(TypeParameter parameter, Operand operand) {}

  private final int position;
  private final @Nullable Call call;
  private final Unifier unifier;
  private final List<Participant> participants = new ArrayList<>(1);
  private final List<UntypedArgument> untypedArguments = new ArrayList<>(0);
  private boolean failed;

  Inference(Checker checker, int position, @Nullable Call call) {
    super(checker);
    this.position = position;
    this.call = call;
    this.unifier = new Unifier(allows(position, 21));
  }

  /** Adds a generic function, and returns its signature in terms of the new unknowns. */
  Signature include(Operand function) {
    Signature generic = function.genericSignature();
    List<TypeParameter> declared = generic.typeParameters();
    List<TypeParameter> fresh = new ArrayList<>(declared.size());
    participants.add(new Participant(function, unifier.unknowns().size(), declared.size()));
    for (TypeParameter parameter : declared) {
      TypeName name = parameter.declaration();
      int index = fresh.size();
      fresh.add(
          unifier.addUnknown(
              new TypeName(name.name(), name.pkg(), name.position()),
              index < function.typeArguments.size() ? function.typeArguments.get(index) : null));
    }
    Substitution renaming = new Substitution(declared, fresh);
    for (int i = 0; i < fresh.size(); i++) {
      fresh.get(i).setConstraint(renaming.apply(declared.get(i).constraint()));
    }
    // Explicit arguments are not inferred, so their parameters need only be assignable.
    List<Type> arguments = new ArrayList<>(function.typeArguments);
    arguments.addAll(fresh.subList(arguments.size(), fresh.size()));
    return new Substitution(declared, arguments).instantiate(generic);
  }

  void relateArgument(Type parameter, Operand argument, Type argumentType) {
    if (argument.isUntyped()) {
      if (Types.unalias(parameter) instanceof TypeParameter unknown
          && unifier.isUnknown(unknown)
          && !argument.isNil()) {
        untypedArguments.add(new UntypedArgument(unknown, argument));
      }
    } else if (!failed
        && (hasUnknowns(parameter) || hasUnknowns(argumentType))
        && !unifier.unify(parameter, argumentType, Unifier.Match.ASSIGNABLE)) {
      reportMismatch(argument, parameter, argumentType);
    }
  }

  void relateAssigned(Operand function, Signature generic, Signature target) {
    if (!unifier.unify(generic, target, Unifier.Match.ASSIGNABLE)) {
      failAt(
          function.position(),
          "inferred type %s for %s does not match type %s",
          partlySolved(generic),
          generic,
          target);
    }
  }

  private boolean hasUnknowns(Type type) {
    return Types.mentions(type, unifier::isUnknown);
  }

  private Type partlySolved(Type type) {
    List<Type> known =
        unifier.unknowns().stream()
            .map(each -> unifier.solution(each) == null ? each : unifier.solution(each))
            .toList();
    return new Substitution(unifier.unknowns(), known).apply(type);
  }

  private void reportMismatch(Operand argument, Type parameter, Type argumentType) {
    List<TypeParameter> unknowns = unifier.unknowns();
    String mismatch = format("type %s of %s does not match", argumentType, argument.expression);
    Type inferred = partlySolved(parameter);
    if (unknowns.stream().allMatch(each -> unifier.solution(each) == null)) {
      List<String> names = unknowns.stream().map(TypeParameter::name).toList();
      String allButLast = String.join(", ", names.subList(0, names.size() - 1));
      String conjunction = names.size() == 1 ? "" : names.size() == 2 ? " and " : ", and ";
      failAt(
          argument.position(),
          "%s %s (cannot infer %s)",
          mismatch,
          parameter,
          allButLast + conjunction + names.getLast());
    } else if (inferred != parameter) {
      failAt(argument.position(), "%s inferred type %s for %s", mismatch, inferred, parameter);
    } else {
      failAt(argument.position(), "%s %s", mismatch, parameter);
    }
  }

  private void failAt(int at, String format, Object... arguments) {
    if (!failed) {
      error(
          at,
          "%s%s",
          call == null ? "" : format("in call to %s, ", call.function()),
          format(format, arguments));
    }
    failed = true;
  }

  /** Finishes the inference and instantiates the functions; false after an error. */
  boolean solve() {
    int before;
    do {
      before = unifier.solvedCount();
      for (TypeParameter unknown : unifier.unknowns()) {
        if (!failed) {
          useConstraint(unknown);
        }
      }
    } while (unifier.solvedCount() > before);
    useUntypedArguments();
    List<Type> solution = new ArrayList<>();
    for (TypeParameter unknown : unifier.unknowns()) {
      Type type = failed ? null : resolve(unknown, new ArrayList<>());
      if (type == null) {
        failAt(
            position,
            "cannot infer %s (declared at %s)",
            unknown,
            place(unknown.declaration().position()));
        return false;
      }
      solution.add(type);
    }
    for (Participant each : participants) {
      Operand function = each.function();
      int at =
          call != null && function.expression == call.function() ? position : function.position();
      checker.generics.instantiate(
          function, List.copyOf(solution.subList(each.offset(), each.offset() + each.count())), at);
    }
    return true;
  }

  private void useConstraint(TypeParameter unknown) {
    TypeSet set = unknown.typeSet();
    Type known = unifier.solution(unknown);
    Union.Term only = set.hasTerms() && set.terms().size() == 1 ? set.terms().getFirst() : null;
    if (known == null) {
      if (only != null && !only.tilde()) {
        unifier.solve(unknown, only.type());
      }
      return;
    }
    Type core = only != null ? only.type() : Types.coreType(unknown);
    if (core != null && !unifier.unify(known, core, Unifier.Match.LOOSE)) {
      failAt(position, "%s (type %s) does not satisfy %s", unknown, known, unknown.constraint());
      return;
    }
    Type candidate = set.methods().isEmpty() ? known : partlySolved(known);
    if (unifier.isUnknown(Types.dereference(candidate))) {
      return;
    }
    Function missing =
        Implementations.missingMethod(
            candidate, set, (have, want) -> unifier.unify(have, want, Unifier.Match.EXACT));
    if (missing != null) {
      failAt(
          position,
          "%s (type %s) does not satisfy %s %s",
          unknown,
          known,
          unknown.constraint(),
          checker.implementations.whyMissing(candidate, missing));
    }
  }

  /**
   * An unknown that only untyped constants bear on takes the default type of the widest of them.
   */
  private void useUntypedArguments() {
    Map<TypeParameter, Basic> widest = new LinkedHashMap<>();
    for (UntypedArgument argument : untypedArguments) {
      TypeParameter unknown = argument.parameter();
      Operand operand = argument.operand();
      if (unifier.solution(unknown) == null) {
        Basic kind = (Basic) operand.type;
        Basic earlier = widest.getOrDefault(unknown, kind);
        Basic wider = UntypedValues.wider(earlier, kind);
        if (wider == null) {
          failAt(
              operand.position(),
              "mismatched types %s and %s (cannot infer %s)",
              earlier,
              kind,
              unknown);
          return;
        }
        widest.put(unknown, wider);
      }
    }
    widest.forEach((unknown, kind) -> unifier.solve(unknown, Types.defaultType(kind)));
  }

  /** The solution with other unknowns substituted away; null if one is unsolved or circular. */
  private @Nullable Type resolve(TypeParameter unknown, List<TypeParameter> path) {
    Type type = unifier.solution(unknown);
    if (type == null || path.contains(unknown)) {
      return null;
    }
    if (!hasUnknowns(type)) {
      return type;
    }
    path.add(unknown);
    List<Type> resolved = new ArrayList<>();
    for (TypeParameter other : unifier.unknowns()) {
      resolved.add(Types.mentions(type, each -> each == other) ? resolve(other, path) : other);
    }
    path.removeLast();
    return resolved.contains(null)
        ? null
        : new Substitution(unifier.unknowns(), resolved).apply(type);
  }
}
