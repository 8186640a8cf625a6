package jgo.compile.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import jgo.arch.Target;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Environment;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.InstructionSet;
import jgo.compile.symbols.Shape;
import jgo.compile.symbols.Symbols;
import jgo.compile.symbols.TypeFunctions;
import jgo.compile.symbols.TypeNames;
import jgo.compile.syntax.Problems;
import jgo.compile.tree.Expression;
import jgo.compile.tree.ImportedCode;
import jgo.compile.tree.Linkage;
import jgo.compile.tree.PackageCode;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Trees;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Limits;
import jgo.compile.types.Member;
import jgo.compile.types.MethodSets;
import jgo.compile.types.Named;
import jgo.compile.types.Names;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Substitution;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Variable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.tool.GoRelease;
import org.jspecify.annotations.Nullable;

/**
 * Every function that a compilation refers to, one object for each. The code of those that are
 * demanded comes out of {@link #takeDemanded}.
 */
public final class Functions implements Environment, TypeFunctions {
  private record MethodKey(Shape receiver, @Nullable GoPackage pkg, String name) {}

  private static final Set<String> NEVER_RETURN = Set.of("runtime.throw", "runtime.fatal");

  /** These stand between a deferred call and the function that it names, so recover skips them. */
  private static final Set<String> REFLECT_FORWARDERS =
      Set.of("reflect.callReflect", "reflect.callMethod");

  /** Where no value is passed in registers, structs up to this many integers are still split. */
  private static final int MOST_PARTS_ON_STACK = 5;

  private final boolean twoConventions;
  private final PackageCode code;
  private final boolean followsRuntimeRules;
  private final ImportedCode imported;
  private final Problems problems;
  private final Debugging debugging;
  private final InstructionSet instructions;
  private final Symbols symbols;
  private final GeneratedFunctions generated;
  private final RuntimeFunctions runtime;
  private final Map<Function, PackageCode.FunctionCode> own = new IdentityHashMap<>();
  private final Map<Function, Integer> initNumbers = new IdentityHashMap<>();
  private final Map<Function, GoFunction> plain = new IdentityHashMap<>();
  private final Map<String, GoFunction> byName = new HashMap<>();
  private final Map<MethodKey, GoFunction> methods = new HashMap<>();
  private final Map<Function, Integer> instanceCounts = new IdentityHashMap<>();
  private List<Callee> demanded = new ArrayList<>();

  /** Prepares to compile a package. Generated code is given the position {@code nowhere}. */
  public Functions(
      PackageCode code,
      boolean followsRuntimeRules,
      ImportedCode imported,
      Target target,
      InstructionSet instructions,
      Debugging debugging,
      Problems problems,
      int nowhere) {
    this.instructions = instructions;
    this.code = code;
    this.followsRuntimeRules = followsRuntimeRules;
    this.imported = imported;
    this.problems = problems;
    this.debugging = debugging;
    this.twoConventions = target.convention().passesInRegisters();
    int registers =
        twoConventions ? target.convention().integerArguments().size() : MOST_PARTS_ON_STACK;
    this.symbols = new Symbols(code.pkg(), imported, target.wordSize(), registers, this);
    this.generated = new GeneratedFunctions(this, nowhere);
    this.runtime = new RuntimeFunctions(this);
    for (PackageCode.FunctionCode each : code.functions()) {
      own.put(each.function(), each);
      if (each.function().name().equals("init") && each.function().receiverBase() == null) {
        initNumbers.put(each.function(), initNumbers.size());
      }
    }
  }

  public Symbols symbols() {
    return symbols;
  }

  /** Tells whether ABI0 and ABIInternal differ. If not, both name the same function. */
  boolean hasTwoConventions() {
    return twoConventions;
  }

  @Override
  public InstructionSet instructions() {
    return instructions;
  }

  Debugging debugging() {
    return debugging;
  }

  /**
   * Returns a debuggable function that has the symbol of an instance, if one is wanted. The
   * instance itself must come out the same in every package, so it cannot be one.
   */
  public @Nullable Callee debuggableTwin(Callee function) {
    return function instanceof GoFunction instance
            && instance.has(Callee.Trait.DUPLICATE_OK)
            && mayBeDebuggable(instance)
        ? instance.copy().with(Callee.Trait.DEBUGGABLE)
        : null;
  }

  /** The runtime and the functions without a stack check have no room for larger frames. */
  private boolean mayBeDebuggable(GoFunction function) {
    return debugging == Debugging.KEEP_VARIABLES
        && !function.has(Callee.Trait.RUNTIME)
        && !function.has(Callee.Trait.NO_SPLIT)
        && !function.has(Callee.Trait.WRAPPER);
  }

  GeneratedFunctions generated() {
    return generated;
  }

  /** Returns the functions whose code has been demanded since the last call. */
  public List<Callee> takeDemanded() {
    symbols.definitions().defineDemanded();
    List<Callee> taken = demanded;
    demanded = new ArrayList<>();
    return taken;
  }

  /** Tells whether a function has type parameters, its own or its receiver's. */
  public static boolean isGeneric(Function function) {
    Signature signature = function.signature();
    return !signature.typeParameters().isEmpty() || !signature.receiverTypeParameters().isEmpty();
  }

  /** Returns a function or method that is not generic. */
  public Callee declared(Function function) {
    return declared(function, List.of());
  }

  /** Returns the literals of one of this package's functions that is not generic, by suffix. */
  public Map<String, Callee> literalsOf(PackageCode.FunctionCode function) {
    Map<String, Callee> literals = new LinkedHashMap<>();
    collectLiterals(instance(function.function(), List.of()), function.body(), literals);
    return literals;
  }

  /** Returns the function that forwards to one of this package's from the other convention. */
  public Callee otherConvention(Function function) {
    return generated.otherConvention(declared(function, List.of()), true);
  }

  @Override
  public int wordSize() {
    return symbols.shapes().wordSize();
  }

  @Override
  public Callee runtimeFunction(String name) {
    return runtime.get(name);
  }

  @Override
  public Global runtimeVariable(String name) {
    return symbols.writable("runtime." + name);
  }

  @Override
  public void error(int position, String message) {
    problems.report(position, message);
  }

  @Override
  public GoFunction method(Shape receiver, @Nullable GoPackage pkg, String name) {
    MethodKey key = new MethodKey(receiver, Names.isExported(name) ? null : pkg, name);
    GoFunction function = methods.get(key);
    if (function == null) {
      function = findMethod(receiver, pkg, name);
      methods.put(key, function);
    }
    return function;
  }

  @Override
  public Callee equality(Shape shape) {
    return generated.equality(shape);
  }

  @Override
  public Callee hash(Shape shape) {
    return generated.hash(shape);
  }

  /** Returns a function as declared; for a generic method, the type arguments are its type's. */
  GoFunction declared(Function function, List<Type> typeArguments) {
    if (typeArguments.isEmpty()) {
      return plain.computeIfAbsent(function, _ -> declare(function, instance(function, List.of())));
    }
    Limits.checkArguments(function, typeArguments);
    Instance instance = instance(function, typeArguments);
    return named(
        instance.symbol(),
        () -> {
          Limits.checkInstances(function, instanceCounts.merge(function, 1, Integer::sum));
          return declare(function, instance);
        });
  }

  /** Returns the body of a function that is not generic, if it is at hand and may be inlined. */
  @Nullable Routine inlinableBody(Function function) {
    if (isGeneric(function)) {
      return null;
    }
    if (own.get(function) instanceof PackageCode.FunctionCode source) {
      return source.linkage().has(Linkage.Property.NO_INLINE) ? null : source.body();
    }
    FunctionSummary summary = imported.summaries(function).get("");
    return summary != null && summary.isInlinable() ? imported.body(function) : null;
  }

  /** Returns the body of a function, if it is at hand. */
  @Nullable Routine knownBody(Function function) {
    if (own.get(function) instanceof PackageCode.FunctionCode source) {
      return source.body();
    }
    return isGeneric(function) ? imported.body(function) : inlinableBody(function);
  }

  GoFunction literal(Instance instance, Routine routine) {
    String name = instance.symbol() + routine.suffix();
    return named(name, () -> declareLiteral(instance, routine, name));
  }

  /** Returns the function that initialises the package's variables. */
  GoFunction initializer(Routine routine) {
    return literal(initializerInstance(), routine)
        .with(Callee.Trait.PACKAGE_INIT, Callee.Trait.NO_INLINE);
  }

  Instance initializerInstance() {
    String symbol = Symbols.qualified(code.pkg(), "init");
    return new Instance(code.pkg(), symbol, "init", Substitution.NONE, null);
  }

  /** Returns the func value of a function that captures nothing. */
  Global valueOf(GoFunction function) {
    boolean internal = function.symbol().abi() == Abi.INTERNAL;
    return symbols.functionValue(internal ? function : generated.otherConvention(function, false));
  }

  GoFunction named(String key, Supplier<GoFunction> declare) {
    GoFunction function = byName.get(key);
    if (function == null) {
      function = declare.get();
      byName.put(key, function);
    }
    return function;
  }

  /** Has a function compiled if anything refers to it. */
  GoFunction offer(GoFunction function, boolean instance) {
    Runnable define = () -> demanded.add(function);
    if (instance) {
      symbols.offerInstance(function.symbol(), define);
    } else {
      symbols.definitions().offer(function.symbol(), define);
    }
    return function;
  }

  private void collectLiterals(Instance instance, Routine routine, Map<String, Callee> literals) {
    Trees.forEachExpression(
        routine.body(),
        expression -> {
          if (expression instanceof Expression.FunctionLiteral(_, _, Routine inner)) {
            literals.put(inner.suffix(), literal(instance, inner));
            collectLiterals(instance, inner, literals);
          }
        });
  }

  private GoFunction findMethod(Shape receiver, @Nullable GoPackage pkg, String name) {
    Member member = MethodSets.lookup(receiver.type(), pkg, name);
    if (member != null
        && member.path().length == 0
        && member.method().receiverBase() instanceof Named base
        && member.method().hasPointerReceiver() == receiver.type() instanceof Pointer) {
      return declared(member.method().origin(), base.typeArguments());
    }
    return generated.forwarder(receiver, pkg, name);
  }

  private Instance instance(Function function, List<Type> typeArguments) {
    String arguments = TypeNames.arguments(typeArguments);
    String name = function.name() + arguments;
    if (function.receiverBase() instanceof Named base) {
      String type = base.name() + arguments;
      name = (function.hasPointerReceiver() ? "(*" + type + ")." : type + ".") + function.name();
    } else if (initNumbers.get(function) instanceof Integer number) {
      name = "init." + number;
    }
    GoPackage pkg = function.pkg();
    boolean isOwn = own.containsKey(function);
    String symbol = Symbols.qualified(pkg, name);
    String displayName = isOwn ? name : pkg.name() + "." + name;
    if (typeArguments.isEmpty()) {
      var summaries = isOwn ? null : imported.summaries(function);
      return new Instance(pkg, symbol, displayName, Substitution.NONE, summaries);
    }
    Signature signature = function.signature();
    List<TypeParameter> parameters =
        signature.receiver() == null
            ? signature.typeParameters()
            : signature.receiverTypeParameters();
    return new Instance(
        pkg, symbol, displayName, new Substitution(parameters, typeArguments), null);
  }

  private GoFunction declare(Function declaration, Instance instance) {
    PackageCode.FunctionCode source = own.get(declaration);
    Linkage linkage = source != null ? source.linkage() : imported.linkage(declaration);
    String name = Objects.requireNonNullElse(linkage.linkname(), instance.symbol());
    Abi abi = linkage.has(Linkage.Property.ABI0) ? Abi.ABI0 : Abi.INTERNAL;
    GoFunction function =
        new GoFunction(
                this,
                new SymbolName(name, abi),
                instance.displayName(),
                declaration.position(),
                () -> signatureOf(declaration, instance))
            .withLinkage(linkage);
    if (GoRelease.funcId(name) != GoRelease.FUNC_ID_NORMAL) {
      function.with(Callee.Trait.NO_INLINE);
    }
    if (REFLECT_FORWARDERS.contains(name)) {
      function.with(Callee.Trait.WRAPPER);
    }
    if (NEVER_RETURN.contains(name)) {
      function.with(Callee.Trait.NO_RETURN);
    }
    if (linkage.has(Linkage.Property.EXTERNAL)) {
      return function.withSummary(
          () ->
              linkage.has(Linkage.Property.NO_ESCAPE)
                  ? FunctionSummary.writing(function.signature())
                  : FunctionSummary.leaking(function.signature()));
    }
    Supplier<Routine> body = () -> source != null ? source.body() : imported.body(declaration);
    return define(function, instance, "", body);
  }

  private CallSignature signatureOf(Function declaration, Instance instance) {
    Signature signature =
        instance.isGeneric()
            ? instance.substitution().instantiate(declaration.signature())
            : declaration.signature();
    Variable receiver = signature.receiver();
    return symbols.shapes().signature(receiver == null ? null : receiver.type(), signature);
  }

  private GoFunction declareLiteral(Instance instance, Routine routine, String name) {
    Locals locals = new Locals(symbols.shapes(), instance.substitution());
    GoFunction function =
        new GoFunction(
                this,
                SymbolName.internal(name),
                instance.displayName() + routine.suffix(),
                routine.position(),
                () -> locals.signatureOf(routine))
            .withCaptures(locals.capturesOf(routine));
    switch (routine.kind()) {
      case RANGE_BODY -> function.with(Callee.Trait.RANGE_BODY);
      case CALL_WRAPPER -> function.with(Callee.Trait.WRAPPER);
      case DECLARED, LITERAL -> {}
    }
    return define(function, instance, routine.suffix(), () -> routine);
  }

  private GoFunction define(
      GoFunction function, Instance instance, String suffix, Supplier<Routine> routine) {
    function.withBody(emitter -> new Lowering(emitter, instance, routine.get()).run());
    if (GoRelease.isRuntimePackage(instance.pkg().path())
        || followsRuntimeRules && instance.pkg() == code.pkg()) {
      function.with(Callee.Trait.RUNTIME);
    }
    if (instance.summaries() != null) {
      return function.withSummary(
          () -> Objects.requireNonNull(instance.summaries().get(suffix), function.displayName()));
    }
    if (instance.isGeneric()) {
      function.with(Callee.Trait.DUPLICATE_OK);
    } else if (mayBeDebuggable(function)) {
      function.with(Callee.Trait.DEBUGGABLE);
    }
    return offer(function, instance.isGeneric());
  }
}
